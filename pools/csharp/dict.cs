// dict: one pool for every kind, keyed by name; a miss makes a batch of 10
// poolbench: order=4 rank=4
//
// Make T the class that your kinds derive from. A key is erased when its last idle object is taken.
//
//     var shots = new DictPool<Shot>(item => item.Reset());
//     shots.Register("shot", () => new Shot());
//     shots.Prewarm("shot", 100);
//
// Then, on one thread:
//
//     Shot shot = shots.Acquire("shot");
//     shots.Release("shot", shot); // null, or an object that is idle already, is ignored
//     shots.Trim();                // lets go of the idle objects
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

public sealed class DictPool<T> where T : class
{
    const int Batch = 10;

    // Of each key. A release beyond it lets go of the object. Prewarm raises it to fit.
    public int MaxIdle = 10000;
    // For objects that need more than the collector: called on each that the pool lets go of.
    public Action<T> Discard;

    readonly Dictionary<string, Func<T>> creators = new Dictionary<string, Func<T>>();
    readonly Dictionary<string, Stack<T>> idle = new Dictionary<string, Stack<T>>();
    readonly HashSet<T> isIdle = new HashSet<T>(new ByIdentity());
    readonly Action<T> reset;

    public DictPool(Action<T> reset) { this.reset = reset; }

    public int IdleCount => isIdle.Count;

    public void Register(string key, Func<T> create) { creators[key] = create; }

    public void Prewarm(string key, int count)
    {
        Stack<T> items;
        MaxIdle = Math.Max(MaxIdle, count + (idle.TryGetValue(key, out items) ? items.Count : 0));
        for (int i = 0; i < count; i++)
            Release(key, creators[key]());
    }

    public T Acquire(string key)
    {
        Stack<T> items;
        if (!idle.TryGetValue(key, out items))
        {
            Prewarm(key, Math.Min(Batch - 1, MaxIdle));
            return creators[key]();
        }
        T item = Take(key, items);
        reset(item);
        return item;
    }

    public void Release(string key, T item)
    {
        if (item == null)
            return;
        Stack<T> items;
        int count = idle.TryGetValue(key, out items) ? items.Count : 0;
        if (count >= MaxIdle && !isIdle.Contains(item))
            Discard?.Invoke(item);
        else if (isIdle.Add(item))
            (items ?? (idle[key] = new Stack<T>())).Push(item);
    }

    // Keeps `keep` of each key.
    public void Trim(int keep = 0)
    {
        foreach (string key in new List<string>(idle.Keys))
        {
            for (Stack<T> items = idle[key]; items.Count > keep;)
            {
                T item = Take(key, items);
                Discard?.Invoke(item);
            }
        }
        isIdle.TrimExcess();
    }

    T Take(string key, Stack<T> items)
    {
        T item = items.Pop();
        if (items.Count == 0)
            idle.Remove(key);
        isIdle.Remove(item);
        return item;
    }

    // Two objects that Equals calls equal, as records are, are still two.
    sealed class ByIdentity : IEqualityComparer<T>
    {
        public bool Equals(T a, T b) => ReferenceEquals(a, b);
        public int GetHashCode(T item) => RuntimeHelpers.GetHashCode(item);
    }
}
