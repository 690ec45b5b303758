// Our C# pools under random calls, right and wrong, against a set of the objects that are idle.
using System;
using System.Collections.Generic;
using System.Linq;

// All are equal, as records with the same fields are. A pool must tell them apart all the same.
public sealed class Entity
{
    static int made;

    public readonly int Id = made++;
    public bool Dirty;

    public void Reset() { Dirty = false; }
    public override bool Equals(object other) => true;
    public override int GetHashCode() => 0;
}

sealed class ModelTest
{
    readonly HashSet<int> idle = new HashSet<int>();
    readonly List<Entity> lent = new List<Entity>(), seen = new List<Entity>();
    readonly Random random = new Random(1);
    object pool;
    object[] key;
    int discards;

    object Call(string name, params object[] arguments) =>
        pool.GetType().GetMethod(name).Invoke(pool, arguments);

    object CallWithKey(string name, params object[] arguments) =>
        Call(name, key.Concat(arguments).ToArray());

    int MaxIdle
    {
        get { return (int)pool.GetType().GetField("MaxIdle").GetValue(pool); }
        set { pool.GetType().GetField("MaxIdle").SetValue(pool, value); }
    }

    void Require(bool holds, string what)
    {
        if (!holds)
            throw new InvalidOperationException(pool.GetType().Name + ": " + what);
    }

    Entity Create()
    {
        var item = new Entity();
        idle.Add(item.Id);
        return item;
    }

    void Acquire()
    {
        var before = new HashSet<int>(idle);
        var item = (Entity)CallWithKey("Acquire");
        Require(idle.Remove(item.Id), "it lent an object that was not idle");
        Require(before.Count == 0 || before.Contains(item.Id), "it made one while others were idle");
        Require(!item.Dirty, "it did not reset");
        item.Dirty = true;
        lent.Add(item);
        seen.Add(item);
    }

    void Release(Entity item)
    {
        int expected = discards;
        if (item != null && idle.Add(item.Id) && idle.Count > MaxIdle)
            expected++;
        lent.RemoveAll(each => ReferenceEquals(each, item));
        CallWithKey("Release", new object[] { item });
        Require(discards == expected, "it did not keep to its limit");
    }

    void Step(bool rising)
    {
        int choice = random.Next(100), count = random.Next(40), before = idle.Count;
        if (choice == 0)
        {
            Call("Trim", count);
            Require(idle.Count == Math.Min(before, count), "it trimmed wrongly");
        }
        else if (choice == 1)
        {
            CallWithKey("Prewarm", count);
            Require(idle.Count == before + count, "it pre-warmed too few");
        }
        else if (choice == 2)
            MaxIdle = count * 5;
        else if (choice < 6)
            Release(choice == 3 ? null : new Entity { Dirty = true });
        else if (choice < 20 && seen.Any())
            Release(seen[Math.Max(0, seen.Count - 1 - count)]);
        else if (choice < (rising ? 85 : 35) || !lent.Any())
            Acquire();
        else
            Release(lent[random.Next(lent.Count)]);
        Require(Call("get_IdleCount").Equals(idle.Count), "its idle count is wrong");
    }

    static void Play(Func<Func<Entity>, object> open, params object[] key)
    {
        var test = new ModelTest { key = key };
        test.pool = open(test.Create);
        test.pool.GetType().GetField("Discard").SetValue(test.pool, new Action<Entity>(item =>
        {
            test.discards++;
            test.Require(test.idle.Remove(item.Id), "it discarded an object that was not idle");
        }));
        for (int step = 0; step < 20000; step++)
            test.Step(step / 500 % 2 == 0);
        Console.WriteLine(test.pool.GetType().Name);
    }

    static void Main()
    {
        Action<Entity> reset = item => item.Reset();
        Play(create => new QueuePool(create));
        Play(create => new Pool<Entity>(create, reset));
        Play(create => new ListPool<Entity>(create, reset));
        Play(create => new SearchPool<Entity>(create, reset));
        Play(create => new TemplatePool<Entity>(
            new Entity(), from => create(), (to, from) => to.Dirty = from.Dirty));
        Play(create =>
        {
            var pool = new DictPool<Entity>(reset);
            pool.Register("shot", create);
            return pool;
        }, "shot");
    }
}
