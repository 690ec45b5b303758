// template: objects are cloned from a template with their components, and pooled together
//
// A reused object gets the template's fields again, so there is no reset to keep up to date.
//
//     var slimes = new TemplatePool<Slime>(slimeTemplate, from => from.Clone(),
//                                          (to, from) => to.CopyFrom(from));
//     slimes.Prewarm(100);
//     Slime slime = slimes.Acquire();
//     slimes.Release(slime);
using System;
using System.Collections.Generic;

public sealed class TemplatePool<T> where T : class
{
    readonly Stack<T> idle = new Stack<T>();
    readonly T template;
    readonly Func<T, T> clone;
    readonly Action<T, T> copy;

    public TemplatePool(T template, Func<T, T> clone, Action<T, T> copy)
    {
        this.template = template;
        this.clone = clone;
        this.copy = copy;
    }

    public void Prewarm(int count)
    {
        for (int i = 0; i < count; i++)
            idle.Push(clone(template));
    }

    public T Acquire()
    {
        if (idle.Count == 0)
            return clone(template);
        T item = idle.Pop();
        copy(item, template);
        return item;
    }

    public void Release(T item) { idle.Push(item); }
}
