// dict: one pool for every kind, keyed by name; a miss makes a batch of 10
//
// A key is erased when its last idle object is taken.
//
//     var pool = new DictPool<Entity>(item => item.Reset());
//     pool.Register("enemies/slime", () => new Slime());
//     pool.Prewarm("enemies/slime", 100);
//     Entity slime = pool.Acquire("enemies/slime");
//     pool.Release("enemies/slime", slime);
using System;
using System.Collections.Generic;

public sealed class DictPool<T> where T : class
{
    const int Batch = 10;

    readonly Dictionary<string, Func<T>> creators = new Dictionary<string, Func<T>>();
    readonly Dictionary<string, Stack<T>> idle = new Dictionary<string, Stack<T>>();
    readonly Action<T> reset;

    public DictPool(Action<T> reset) { this.reset = reset; }

    public void Register(string key, Func<T> create) { creators[key] = create; }

    public void Prewarm(string key, int count)
    {
        for (int i = 0; i < count; i++)
            Release(key, creators[key]());
    }

    public T Acquire(string key)
    {
        Stack<T> items;
        if (!idle.TryGetValue(key, out items))
        {
            Prewarm(key, Batch);
            items = idle[key];
        }
        T item = items.Pop();
        if (items.Count == 0)
            idle.Remove(key);
        reset(item);
        return item;
    }

    public void Release(string key, T item)
    {
        Stack<T> items;
        if (!idle.TryGetValue(key, out items))
            idle[key] = items = new Stack<T>();
        items.Push(item);
    }
}
