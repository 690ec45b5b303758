// list: takes the first idle object with RemoveAt(0), which shifts the rest down
//
//     var shots = new ListPool<Shot>(() => new Shot(), item => item.Reset());
//     shots.Prewarm(100);
//     Shot shot = shots.Acquire();
//     shots.Release(shot);
using System;
using System.Collections.Generic;

public sealed class ListPool<T> where T : class
{
    readonly List<T> idle = new List<T>();
    readonly Func<T> create;
    readonly Action<T> reset;

    public ListPool(Func<T> create, Action<T> reset)
    {
        this.create = create;
        this.reset = reset;
    }

    public void Prewarm(int count)
    {
        for (int i = 0; i < count; i++)
            idle.Add(create());
    }

    public T Acquire()
    {
        if (idle.Count == 0)
            return create();
        T item = idle[0];
        idle.RemoveAt(0);
        reset(item);
        return item;
    }

    public void Release(T item) { idle.Add(item); }
}
