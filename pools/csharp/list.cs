// list: takes the first idle object with RemoveAt(0), which shifts the rest down
// poolbench: order=3 rank=5
//
//     var shots = new ListPool<Shot>(() => new Shot(), item => item.Reset());
//     shots.Prewarm(100);
//
// Then, on one thread:
//
//     Shot shot = shots.Acquire();
//     shots.Release(shot); // null, or an object that is idle already, is ignored
//     shots.Trim();        // lets go of the idle objects
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

public sealed class ListPool<T> where T : class
{
    // A release beyond it lets go of the object. Prewarm raises it to fit.
    public int MaxIdle = 10000;
    // For objects that need more than the collector: called on each that the pool lets go of.
    public Action<T> Discard;

    readonly List<T> idle = new List<T>();
    readonly HashSet<T> isIdle = new HashSet<T>(new ByIdentity());
    readonly Func<T> create;
    readonly Action<T> reset;

    public ListPool(Func<T> create, Action<T> reset)
    {
        this.create = create;
        this.reset = reset;
    }

    public int IdleCount => idle.Count;

    public void Prewarm(int count)
    {
        MaxIdle = Math.Max(MaxIdle, idle.Count + count);
        for (int i = 0; i < count; i++)
            Release(create());
    }

    public T Acquire()
    {
        if (idle.Count == 0)
            return create();
        T item = idle[0];
        idle.RemoveAt(0);
        isIdle.Remove(item);
        reset(item);
        return item;
    }

    public void Release(T item)
    {
        if (item == null) { return; }
        if (idle.Count >= MaxIdle && !isIdle.Contains(item)) { Discard?.Invoke(item); }
        else if (isIdle.Add(item)) { idle.Add(item); }
    }

    public void Trim(int keep = 0)
    {
        while (idle.Count > keep)
        {
            T item = idle[idle.Count - 1];
            idle.RemoveAt(idle.Count - 1);
            isIdle.Remove(item);
            Discard?.Invoke(item);
        }
        idle.TrimExcess();
        isIdle.TrimExcess();
    }

    // Two objects that Equals calls equal, as records are, are still two.
    sealed class ByIdentity : IEqualityComparer<T>
    {
        public bool Equals(T a, T b) => ReferenceEquals(a, b);
        public int GetHashCode(T item) => RuntimeHelpers.GetHashCode(item);
    }
}
