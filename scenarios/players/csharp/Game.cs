using System.Linq;

namespace Poolbench
{
    // The live objects of one play of a tape. Its arrays never grow, so only a pool allocates.
    abstract class Game
    {
        protected readonly Tape Tape;
        protected long Spawns;
        public int Count { get; protected set; }
        public long ConstructorsNs { get; protected set; }

        protected Game(Tape tape) { Tape = tape; }

        public void Load()
        {
            Prewarm();
            PlayEvents(0);
        }

        public void PlayFrame(int frame)
        {
            PlayEvents(frame);
            Step();
        }

        void PlayEvents(int frame)
        {
            int[] events = Tape.Events;
            for (int i = Tape.Starts[frame], end = Tape.Starts[frame + 1]; i < end; i++)
            {
                if (events[i] > 0)
                    Spawn(events[i]);
                else
                    Despawn(-events[i] - 1);
            }
        }

        public virtual void OpenPools() { }
        public abstract uint Digest();
        protected abstract void Prewarm();
        protected abstract void Spawn(int kind);
        protected abstract void Despawn(int index);
        protected abstract void Step();
    }

    sealed class EntityGame : Game
    {
        readonly Entity[] live;
        readonly PoolClass poolClass;
        readonly bool reuses;
        KindPool[] pools;

        public EntityGame(Tape tape, PoolClass poolClass, bool reuses) : base(tape)
        {
            live = new Entity[tape.PeakLive];
            this.poolClass = poolClass;
            this.reuses = reuses;
        }

        public override void OpenPools()
        {
            pools = KindPool.Open(poolClass, Tape.Kinds, reuses);
            ConstructorsNs = pools.Sum(pool => pool.ConstructorNs);
        }

        protected override void Prewarm()
        {
            foreach (Kind kind in Tape.Kinds)
                pools[kind.Id - 1].Prewarm(kind.Prewarm);
        }

        protected override void Spawn(int kind)
        {
            Entity entity = pools[kind - 1].Acquire();
            entity.Body.Launch(Spawns++);
            live[Count++] = entity;
        }

        protected override void Despawn(int index)
        {
            Entity entity = live[index];
            live[index] = live[--Count];
            live[Count] = null;
            pools[entity.Body.Kind - 1].Release(entity);
        }

        protected override void Step()
        {
            for (int i = 0, count = Count; i < count; i++)
            {
                Entity entity = live[i];
                entity.Body.Step();
                foreach (Component component in entity.Components)
                    component.Ticks++;
            }
        }

        public override uint Digest()
        {
            uint digest = 0;
            for (int i = 0; i < Count; i++)
            {
                digest = live[i].Body.FoldInto(digest);
                foreach (Component component in live[i].Components)
                    digest = Body.Fold(digest, component.Ticks);
            }
            return digest;
        }
    }

    // No objects at all: structs in one array, and their components' ticks in another.
    sealed class FloorGame : Game
    {
        readonly int[] componentCounts;
        readonly int stride;
        Body[] bodies;
        int[] ticks;

        public FloorGame(Tape tape) : base(tape)
        {
            componentCounts = tape.Kinds.Select(kind => kind.ComponentSizes.Length).ToArray();
            stride = componentCounts.DefaultIfEmpty().Max();
        }

        protected override void Prewarm()
        {
            bodies = new Body[Tape.PeakLive];
            ticks = new int[Tape.PeakLive * stride];
        }

        protected override void Spawn(int kind)
        {
            bodies[Count] = new Body { Kind = kind };
            bodies[Count].Launch(Spawns++);
            for (int i = 0; i < stride; i++)
                ticks[Count * stride + i] = 0;
            Count++;
        }

        protected override void Despawn(int index)
        {
            bodies[index] = bodies[--Count];
            for (int i = 0; i < stride; i++)
                ticks[index * stride + i] = ticks[Count * stride + i];
        }

        protected override void Step()
        {
            Body[] all = bodies;
            for (int i = 0, count = Count; i < count; i++)
                all[i].Step();
            int[] allTicks = ticks;
            for (int i = 0, count = Count * stride; i < count; i++)
                allTicks[i]++;
        }

        public override uint Digest()
        {
            uint digest = 0;
            for (int i = 0; i < Count; i++)
            {
                digest = bodies[i].FoldInto(digest);
                for (int part = 0; part < componentCounts[bodies[i].Kind - 1]; part++)
                    digest = Body.Fold(digest, ticks[i * stride + part]);
            }
            return digest;
        }
    }
}
