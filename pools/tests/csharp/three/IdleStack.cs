using System.Collections.Generic;

namespace Game.Pooling
{
    sealed class IdleStack<T> : Stack<T> where T : IPooled, new()
    {
        public T PopOrNew() => Count > 0 ? Pop() : new T();
    }
}
