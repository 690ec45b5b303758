// template: objects are cloned from a template with their components, and pooled together
// poolbench: order=6 rank=3
//
// A reused object gets the template's fields again, so there is no reset to keep up to date.
//
//     var shots = new TemplatePool<Shot>(
//         shotTemplate, from => from.Clone(), (to, from) => to.CopyFrom(from));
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

public sealed class TemplatePool<T> where T : class
{
    // A release beyond it lets go of the object. Prewarm raises it to fit.
    public int MaxIdle = 10000;
    // For objects that need more than the collector: called on each that the pool lets go of.
    public Action<T> Discard;

    readonly Stack<T> idle = new Stack<T>();
    readonly HashSet<T> isIdle = new HashSet<T>(new ByIdentity());
    readonly T template;
    readonly Func<T, T> clone;
    readonly Action<T, T> copy;

    public TemplatePool(T template, Func<T, T> clone, Action<T, T> copy)
    {
        this.template = template;
        this.clone = clone;
        this.copy = copy;
    }

    public int IdleCount => idle.Count;

    public void Prewarm(int count)
    {
        MaxIdle = Math.Max(MaxIdle, idle.Count + count);
        for (int i = 0; i < count; i++)
            Release(clone(template));
    }

    public T Acquire()
    {
        if (idle.Count == 0)
            return clone(template);
        T item = idle.Pop();
        isIdle.Remove(item);
        copy(item, template);
        return item;
    }

    public void Release(T item)
    {
        if (item == null) { return; }
        if (idle.Count >= MaxIdle && !isIdle.Contains(item)) { Discard?.Invoke(item); }
        else if (isIdle.Add(item)) { idle.Push(item); }
    }

    public void Trim(int keep = 0)
    {
        while (idle.Count > keep)
        {
            T item = idle.Pop();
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
