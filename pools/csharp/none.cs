// none: no pool; a new object for each spawn, left to the collector
// poolbench: order=1
using System;

public sealed class NoPool<T> where T : class
{
    readonly Func<T> create;

    public NoPool(Func<T> create) { this.create = create; }

    public void Prewarm(int count) { }

    public T Acquire() { return create(); }

    public void Release(T item) { }
}
