// generic: a stack for any type, as Pool<T>; the object reused is the one released last
// poolbench: order=5 rank=1
//
//     var shots = new Pool<Shot>(() => new Shot(), item => item.Reset());
//     shots.Prewarm(100);
//
// Then, on one thread:
//
//     Shot shot = shots.Acquire();
//     shots.Release(shot); // null, or an object that is idle already, is ignored
//     shots.Trim();        // lets go of the idle objects
using System;
using System.Runtime.CompilerServices;

public sealed class Pool<T> where T : class
{
    // A release beyond it lets go of the object. Prewarm raises it to fit.
    public int MaxIdle = 10000;
    // For objects that need more than the collector: called on each that the pool lets go of.
    public Action<T> Discard;

    readonly Func<T> create;
    readonly Action<T> reset;

    // To spot a second release, the stack is a hash table too. Each bucket has a chain of slots,
    // from the top down, so the object on top is always first in its chain: unlike a HashSet, it is
    // taken out with no search. A link is a place plus 1, and 0 ends a chain.
    struct Slot { public T Item; public int Bucket, LinkBelow; }
    Slot[] stack = new Slot[16];
    int[] topLinks = new int[16];

    public Pool(Func<T> create, Action<T> reset)
    {
        this.create = create;
        this.reset = reset;
    }

    public int IdleCount { get; private set; }

    public void Prewarm(int count)
    {
        MaxIdle = Math.Max(MaxIdle, IdleCount + count);
        for (int i = 0; i < count; i++)
            Release(create());
    }

    public T Acquire()
    {
        if (IdleCount == 0)
            return create();
        T item = Pop();
        reset(item);
        return item;
    }

    public void Release(T item)
    {
        if (item == null)
            return;
        int bucket = BucketOf(item);
        for (int link = topLinks[bucket]; link > 0; link = stack[link - 1].LinkBelow)
        {
            if (stack[link - 1].Item == item)
                return;
        }
        if (IdleCount >= MaxIdle)
        {
            Discard?.Invoke(item);
            return;
        }
        if (IdleCount == stack.Length)
        {
            Resize(IdleCount + 1);
            bucket = BucketOf(item);
        }
        Push(item, bucket);
    }

    public void Trim(int keep = 0)
    {
        while (IdleCount > keep)
        {
            T item = Pop();
            Discard?.Invoke(item);
        }
        Resize(IdleCount);
    }

    // By identity, whatever T's own Equals says. The golden ratio spreads Mono's regular hashes.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    int BucketOf(T item) =>
        (int)(RuntimeHelpers.GetHashCode(item) * 0x9E3779B9L >> 24 & (topLinks.Length - 1));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    T Pop()
    {
        ref Slot slot = ref stack[--IdleCount];
        T item = slot.Item;
        slot.Item = null;
        topLinks[slot.Bucket] = slot.LinkBelow;
        return item;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void Push(T item, int bucket)
    {
        ref Slot slot = ref stack[IdleCount];
        slot.Item = item;
        slot.Bucket = bucket;
        slot.LinkBelow = topLinks[bucket];
        topLinks[bucket] = ++IdleCount;
    }

    void Resize(int room)
    {
        Slot[] old = stack;
        int length = 16, count = IdleCount;
        while (length < room)
            length *= 2;
        stack = new Slot[length];
        topLinks = new int[length];
        IdleCount = 0;
        for (int i = 0; i < count; i++)
            Push(old[i].Item, BucketOf(old[i].Item));
    }
}
