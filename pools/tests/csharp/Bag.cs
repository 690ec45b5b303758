// A pool that leaves resetting to the game.
using System;
using System.Collections.Concurrent;

public sealed class Bag<T>
{
    readonly ConcurrentQueue<T> idle = new ConcurrentQueue<T>();
    readonly Func<T> create;

    public Bag(Func<T> create) { this.create = create; }

    public T GetObject()
    {
        T item;
        return idle.TryDequeue(out item) ? item : create();
    }

    public void PutObject(T item) => idle.Enqueue(item);
}
