// microsoft: Microsoft.Extensions.ObjectPool, which is safe across threads; it has no guards
// poolbench: order=7 rank=7 colour=#6b7a1e,#b5c95a
//
// Add the package Microsoft.Extensions.ObjectPool to your project. Its DefaultObjectPool does all
// the work, and this file gives it a policy. A second release lends one object to two owners.
//
//     var shots = new MicrosoftPool<Shot>(() => new Shot(), item => item.Reset(), 100);
//     shots.Prewarm(100);
//
// Then:
//
//     Shot shot = shots.Get();
//     shots.Return(shot);
using System;
using Microsoft.Extensions.ObjectPool;

// Without `maximumRetained`, it would keep only two objects for each processor.
public sealed class MicrosoftPool<T>(Func<T> create, Action<T> reset, int maximumRetained)
    : DefaultObjectPool<T>(new MicrosoftPool<T>.Policy(create, reset), maximumRetained)
    where T : class
{
    public void Prewarm(int count)
    {
        for (int i = 0; i < count; i++)
            Return(create());
    }

    sealed class Policy(Func<T> create, Action<T> reset) : PooledObjectPolicy<T>
    {
        public override T Create() => create();

        public override bool Return(T item)
        {
            reset(item);
            return true;
        }
    }
}
