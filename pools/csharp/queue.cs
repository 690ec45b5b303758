// queue: written by hand for one type; first in, first out; grows by one object when it is empty
//
// Put your own class in place of Entity.
//
//     var shots = new QueuePool(() => new Entity());
//     shots.Prewarm(100);
//     Entity shot = shots.Acquire();
//     shots.Release(shot);
using System;
using System.Collections.Generic;

public sealed class QueuePool
{
    readonly Queue<Entity> idle = new Queue<Entity>();
    readonly Func<Entity> create;

    public QueuePool(Func<Entity> create) { this.create = create; }

    public void Prewarm(int count)
    {
        for (int i = 0; i < count; i++)
            idle.Enqueue(create());
    }

    public Entity Acquire()
    {
        if (idle.Count == 0)
            return create();
        Entity item = idle.Dequeue();
        item.Reset();
        return item;
    }

    public void Release(Entity item) { idle.Enqueue(item); }
}
