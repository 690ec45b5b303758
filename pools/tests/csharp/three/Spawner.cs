// A pool in three files, which makes its own objects and wants them to have its interface.
namespace Game.Pooling
{
    public sealed class Spawner<T> where T : class, IPooled, new()
    {
        readonly IdleStack<T> idle = new IdleStack<T>();

        public T Spawn()
        {
            T item = idle.PopOrNew();
            item.IsIdle = false;
            item.OnSpawn();
            return item;
        }

        public void Despawn(T item)
        {
            if (item.IsIdle)
                return;
            item.IsIdle = true;
            item.OnDespawn();
            idle.Push(item);
        }
    }
}
