// What a pool holds. It is in no namespace, so that a pool written for one type can name it, and
// partial, so that an adapter can give it the interface or the base class that a pool asks for.
public sealed partial class Entity
{
    internal static long PartsMade;
    internal static Poolbench.Kind KindOfNew; // for a pool that makes its objects with `new T()`

    internal Poolbench.Body Body;
    internal readonly Poolbench.Component[] Components;
    internal readonly byte[][] Buffers;
    internal readonly byte[] Rest;

    static readonly Poolbench.Component[] NoComponents = new Poolbench.Component[0];

    public Entity() : this(KindOfNew) { }

    internal Entity(Poolbench.Kind kind)
    {
        PartsMade++;
        Body.Kind = kind.Id;
        Rest = RestOf(kind.Size);
        int count = kind.ComponentSizes.Length;
        Components = count == 0 ? NoComponents : new Poolbench.Component[count];
        for (int i = 0; i < count; i++)
            Components[i] = new Poolbench.Component(kind.ComponentSizes[i]);
        Buffers = kind.Buffers == 0 ? null : new byte[kind.Buffers][];
        for (int i = 0; i < kind.Buffers; i++)
            Buffers[i] = NewBuffer(kind.BufferSize);
    }

    public void Reset()
    {
        Body.Age = 0;
        foreach (var component in Components)
            component.Ticks = 0;
    }

    public void CopyFrom(Entity other)
    {
        Body = other.Body;
        for (int i = 0; i < Components.Length; i++)
            Components[i].Ticks = other.Components[i].Ticks;
    }

    // The fields stand for a part's first 64 bytes.
    internal static byte[] RestOf(int size) { return size > 64 ? NewBuffer(size - 64) : null; }

    static byte[] NewBuffer(int size)
    {
        PartsMade++;
        return new byte[size];
    }
}

namespace Poolbench
{
    sealed class Component
    {
        public int Ticks;
        public readonly byte[] Rest;

        public Component(int size)
        {
            Entity.PartsMade++;
            Rest = Entity.RestOf(size);
        }
    }

    struct Body
    {
        const int WorldSize = 8192;

        public int Kind, X, Y, Dx, Dy, Age;

        public void Launch(long earlierSpawns)
        {
            X = (int)(earlierSpawns * 1237 % WorldSize);
            Y = (int)(earlierSpawns * 2731 % (WorldSize - 1));
            Dx = (int)(earlierSpawns % 7 + 1);
            Dy = (int)(earlierSpawns % 5 + 1);
        }

        public void Step()
        {
            X = (X + Dx) & (WorldSize - 1);
            Y = (Y + Dy) & (WorldSize - 1);
            Age++;
        }

        public uint FoldInto(uint digest)
        {
            return Fold(Fold(Fold(Fold(digest, Kind), X), Y), Age);
        }

        public static uint Fold(uint digest, int value)
        {
            return unchecked(digest * 31 + (uint)value);
        }
    }
}
