// queue: written by hand for one type; first in, first out; grows by one object when it is empty
// poolbench: order=2 rank=2
//
//     // Put your own class in place of Entity, here and in queue.cs.
//     var shots = new QueuePool(() => new Entity());
//     shots.Prewarm(100);
//
// Then, on one thread:
//
//     Entity shot = shots.Acquire();
//     shots.Release(shot); // null, or an object that is idle already, is ignored
//     shots.Trim();        // lets go of the idle objects
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

public sealed class QueuePool
{
    // A release beyond it lets go of the object. Prewarm raises it to fit.
    public int MaxIdle = 10000;
    // For objects that need more than the collector: called on each that the pool lets go of.
    public Action<Entity> Discard;

    readonly Queue<Entity> idle = new Queue<Entity>();
    readonly HashSet<Entity> isIdle = new HashSet<Entity>(new ByIdentity());
    readonly Func<Entity> create;

    public QueuePool(Func<Entity> create) { this.create = create; }

    public int IdleCount => idle.Count;

    public void Prewarm(int count)
    {
        MaxIdle = Math.Max(MaxIdle, idle.Count + count);
        for (int i = 0; i < count; i++)
            Release(create());
    }

    public Entity Acquire()
    {
        if (idle.Count == 0)
            return create();
        Entity item = idle.Dequeue();
        isIdle.Remove(item);
        item.Reset();
        return item;
    }

    public void Release(Entity item)
    {
        if (item == null) { return; }
        if (idle.Count >= MaxIdle && !isIdle.Contains(item)) { Discard?.Invoke(item); }
        else if (isIdle.Add(item)) { idle.Enqueue(item); }
    }

    public void Trim(int keep = 0)
    {
        while (idle.Count > keep)
        {
            Entity item = idle.Dequeue();
            isIdle.Remove(item);
            Discard?.Invoke(item);
        }
        idle.TrimExcess();
        isIdle.TrimExcess();
    }

    // Two objects that Equals calls equal, as records are, are still two.
    sealed class ByIdentity : IEqualityComparer<Entity>
    {
        public bool Equals(Entity a, Entity b) => ReferenceEquals(a, b);
        public int GetHashCode(Entity item) => RuntimeHelpers.GetHashCode(item);
    }
}
