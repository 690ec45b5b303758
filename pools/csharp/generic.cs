// generic: the same queue for any type, as Pool<T>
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

    // Releases are numbered, and those from `first` up to `next` are idle, in a ring. To spot a
    // second release, each bucket of a hash table has a chain of them, from the latest back. A
    // chain ends at a number below `first`, so Acquire has nothing to unlink, as a HashSet would.
    struct Slot { public T Item; public long EarlierInBucket; }
    Slot[] ring = new Slot[0];
    long[] latestInBucket = new long[1];
    long first = 1, next = 1;

    public Pool(Func<T> create, Action<T> reset)
    {
        this.create = create;
        this.reset = reset;
    }

    public int IdleCount => (int)(next - first);

    public void Prewarm(int count)
    {
        MaxIdle = Math.Max(MaxIdle, IdleCount + count);
        for (int i = 0; i < count; i++)
            Release(create());
    }

    public T Acquire()
    {
        if (first == next)
            return create();
        T item = Dequeue();
        reset(item);
        return item;
    }

    public void Release(T item)
    {
        if (item == null)
            return;
        int bucket = BucketOf(item);
        for (long n = latestInBucket[bucket]; n >= first; n = ring[PlaceOf(n)].EarlierInBucket)
        {
            if (ring[PlaceOf(n)].Item == item)
                return;
        }
        if (IdleCount >= MaxIdle)
        {
            Discard?.Invoke(item);
            return;
        }
        if (IdleCount == ring.Length)
        {
            Resize(IdleCount + 1);
            bucket = BucketOf(item);
        }
        Enqueue(item, bucket);
    }

    public void Trim(int keep = 0)
    {
        while (IdleCount > keep)
        {
            T item = Dequeue();
            Discard?.Invoke(item);
        }
        Resize(IdleCount);
    }

    int PlaceOf(long number) => (int)(number & (ring.Length - 1));

    // By identity, whatever T's own Equals says. The golden ratio spreads Mono's regular hashes.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    int BucketOf(T item) =>
        (int)(RuntimeHelpers.GetHashCode(item) * 0x9E3779B9L >> 24 & (latestInBucket.Length - 1));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    T Dequeue()
    {
        int place = PlaceOf(first++);
        T item = ring[place].Item;
        ring[place].Item = null;
        return item;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    void Enqueue(T item, int bucket)
    {
        int place = PlaceOf(next);
        ring[place].Item = item;
        ring[place].EarlierInBucket = latestInBucket[bucket];
        latestInBucket[bucket] = next++;
    }

    void Resize(int room)
    {
        Slot[] old = ring;
        int length = 16;
        while (length < room)
            length *= 2;
        ring = new Slot[length];
        latestInBucket = new long[2 * length];
        long end = next;
        for (next = first; next < end;)
        {
            T item = old[next & (old.Length - 1)].Item;
            Enqueue(item, BucketOf(item));
        }
    }
}
