// search: a stack that looks through all its idle objects on each release, to spot a second one
// poolbench: order=8 rank=8 colour=#8a5a44,#c9a08c
//
// It is here as a rival: a release takes time in step with the idle count. Take generic.cs instead.
//
//     var shots = new SearchPool<Shot>(() => new Shot(), item => item.Reset());
//     shots.Prewarm(100);
//
// Then, on one thread:
//
//     Shot shot = shots.Acquire();
//     shots.Release(shot); // null, or an object that is idle already, is ignored
//     shots.Trim();        // lets go of the idle objects
using System;
using System.Collections.Generic;

public sealed class SearchPool<T> where T : class
{
    // A release beyond it lets go of the object. Prewarm raises it to fit.
    public int MaxIdle = 10000;
    // For objects that need more than the collector: called on each that the pool lets go of.
    public Action<T> Discard;

    readonly List<T> idle = new List<T>();
    readonly Func<T> create;
    readonly Action<T> reset;

    public SearchPool(Func<T> create, Action<T> reset)
    {
        this.create = create;
        this.reset = reset;
    }

    public int IdleCount => idle.Count;

    public void Prewarm(int count)
    {
        MaxIdle = Math.Max(MaxIdle, idle.Count + count);
        for (int i = 0; i < count; i++)
            idle.Add(create());
    }

    public T Acquire()
    {
        if (idle.Count == 0)
            return create();
        T item = Pop();
        reset(item);
        return item;
    }

    public void Release(T item)
    {
        if (item == null)
            return;
        for (int i = 0; i < idle.Count; i++)
        {
            if (ReferenceEquals(idle[i], item))
                return;
        }
        if (idle.Count < MaxIdle)
            idle.Add(item);
        else
            Discard?.Invoke(item);
    }

    public void Trim(int keep = 0)
    {
        while (idle.Count > keep)
        {
            T item = Pop();
            Discard?.Invoke(item);
        }
        idle.TrimExcess();
    }

    T Pop()
    {
        T item = idle[idle.Count - 1];
        idle.RemoveAt(idle.Count - 1);
        return item;
    }
}
