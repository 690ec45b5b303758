// A pool that throws once 64 objects are out.
using System;
using System.Collections.Generic;

public sealed class Full
{
    readonly Stack<Entity> idle = new Stack<Entity>();

    public Full(Func<Entity> create)
    {
        while (idle.Count < 64)
            idle.Push(create());
    }

    public Entity Acquire() => idle.Pop();

    public void Release(Entity item)
    {
        item.Reset();
        idle.Push(item);
    }
}
