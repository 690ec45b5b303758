using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;

namespace Poolbench
{
    // One kind's calls into the pool that was compiled with the player.
    sealed class KindPool
    {
        public object Instance;
        public Action<int> Prewarm;
        public Func<Entity> Acquire;
        public Action<Entity> Release;
        public long ConstructorNs; // part of the load, as a pool may fill itself there

        // `reuses` is false for the baseline, whose objects are all new.
        public static KindPool[] Open(PoolClass found, List<Kind> kinds, bool reuses)
        {
            if (found.Register == null)
                return kinds.Select(kind => OfOneKind(found, kind, reuses)).ToArray();
            var arguments = new PoolArguments(found.Constructor, new Kind());
            object shared = found.Constructor.Invoke(arguments.Values);
            return kinds.Select(kind => OfKey(found, shared, kind)).ToArray();
        }

        static KindPool OfOneKind(PoolClass found, Kind kind, bool reuses)
        {
            var arguments = new PoolArguments(found.Constructor, kind);
            Entity.KindOfNew = kind;
            long start = Collector.NowNs();
            object instance = found.Constructor.Invoke(arguments.Values);
            var pool = new KindPool { Instance = instance, ConstructorNs = Collector.NowNs() - start };
            pool.Acquire = Bind<Func<Entity>>(instance, found.Acquire);
            pool.Release = Bind<Action<Entity>>(instance, found.Release);
            pool.Prewarm = found.Prewarm == null ? pool.AcquireAndRelease
                                                 : Bind<Action<int>>(instance, found.Prewarm);
            if (!arguments.GivesCreate)
                pool.SayKindOfNew(kind);
            if (reuses && found.KnowsNothingOfItems && !arguments.GivesReset)
                pool.ResetAfterAcquire();
            return pool;
        }

        static KindPool OfKey(PoolClass found, object instance, Kind kind)
        {
            string key = kind.Name;
            Bind<Action<string, Func<Entity>>>(instance, found.Register)(key, () => new Entity(kind));
            var acquire = Bind<Func<string, Entity>>(instance, found.Acquire);
            var release = Bind<Action<string, Entity>>(instance, found.Release);
            var pool = new KindPool
            {
                Instance = instance,
                Acquire = () => acquire(key),
                Release = entity => release(key, entity)
            };
            pool.Prewarm = pool.AcquireAndRelease;
            if (found.Prewarm != null)
            {
                var prewarm = Bind<Action<string, int>>(instance, found.Prewarm);
                pool.Prewarm = count => prewarm(key, count);
            }
            return pool;
        }

        void AcquireAndRelease(int count)
        {
            var held = new Entity[count];
            for (int i = 0; i < count; i++)
                held[i] = Acquire();
            foreach (Entity entity in held)
                Release(entity);
        }

        void SayKindOfNew(Kind kind)
        {
            Func<Entity> acquire = Acquire;
            Action<int> prewarm = Prewarm;
            Acquire = () => { Entity.KindOfNew = kind; return acquire(); };
            Prewarm = count => { Entity.KindOfNew = kind; prewarm(count); };
        }

        void ResetAfterAcquire()
        {
            Func<Entity> acquire = Acquire;
            Acquire = () =>
            {
                Entity entity = acquire();
                entity?.Reset();
                return entity;
            };
        }

        // Directly where the types match. Otherwise through code that casts, passes the optional
        // arguments and drops a result.
        static T Bind<T>(object instance, MethodInfo method) where T : class
        {
            T direct = Delegate.CreateDelegate(typeof(T), instance, method, false) as T;
            return direct ?? Adapt<T>(instance, method);
        }

        static T Adapt<T>(object instance, MethodInfo method)
        {
            MethodInfo shape = typeof(T).GetMethod("Invoke");
            ParameterExpression[] given =
                shape.GetParameters().Select(each => Expression.Parameter(each.ParameterType)).ToArray();
            Expression call = Expression.Call(
                Expression.Constant(instance), method, method.GetParameters().Select(each =>
                    each.Position < given.Length ? (Expression)given[each.Position]
                    : each.DefaultValue == null ? (Expression)Expression.Default(each.ParameterType)
                    : Expression.Convert(Expression.Constant(each.DefaultValue), each.ParameterType)));
            if (shape.ReturnType != typeof(void))
                call = Expression.Convert(call, shape.ReturnType);
            return Expression.Lambda<T>(call, given).Compile();
        }
    }
}
