// generic: the same queue for any type, as Pool<T>
//
//     var shots = new Pool<Shot>(() => new Shot(), item => item.Reset());
//     shots.Prewarm(100);
//     Shot shot = shots.Acquire();
//     shots.Release(shot);
using System;
using System.Collections.Generic;

public sealed class Pool<T> where T : class
{
    readonly Queue<T> idle = new Queue<T>();
    readonly Func<T> create;
    readonly Action<T> reset;

    public Pool(Func<T> create, Action<T> reset)
    {
        this.create = create;
        this.reset = reset;
    }

    public void Prewarm(int count)
    {
        for (int i = 0; i < count; i++)
            idle.Enqueue(create());
    }

    public T Acquire()
    {
        if (idle.Count == 0)
            return create();
        T item = idle.Dequeue();
        reset(item);
        return item;
    }

    public void Release(T item) { idle.Enqueue(item); }
}
