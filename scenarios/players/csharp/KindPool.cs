using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Poolbench
{
    // One kind's calls into the pool that was compiled with the player. The pool's class is found
    // by its methods, so that its file needs to know nothing of the player.
    sealed class KindPool
    {
        public Action<int> Prewarm;
        public Func<Entity> Acquire;
        public Action<Entity> Release;

        public static KindPool[] Open(List<Kind> kinds)
        {
            Type type = typeof(KindPool).Assembly.GetTypes().FirstOrDefault(
                found => !found.IsAbstract && found.GetMember("Acquire").Any(m => m is MethodInfo));
            if (type == null)
                throw new ArgumentException("the pool's file has no class with a public Acquire");
            if (type.IsGenericTypeDefinition)
                type = type.MakeGenericType(typeof(Entity));
            if (type.GetMethod("Register") == null)
                return kinds.Select(kind => OfOneKind(Construct(type, kind))).ToArray();
            object shared = Construct(type, new Kind());
            return kinds.Select(kind => OfKey(shared, kind)).ToArray();
        }

        static KindPool OfOneKind(object pool)
        {
            return new KindPool
            {
                Prewarm = Bind<Action<int>>(pool, "Prewarm", "void Prewarm(int count)"),
                Acquire = Bind<Func<Entity>>(pool, "Acquire", "T Acquire()"),
                Release = Bind<Action<Entity>>(pool, "Release", "void Release(T item)")
            };
        }

        static KindPool OfKey(object pool, Kind kind)
        {
            string key = kind.Name;
            Bind<Action<string, Func<Entity>>>(pool, "Register", "void Register(string, Func<T>)")(
                key, () => new Entity(kind));
            var prewarm = Bind<Action<string, int>>(pool, "Prewarm", "void Prewarm(string, int)");
            var acquire = Bind<Func<string, Entity>>(pool, "Acquire", "T Acquire(string)");
            var release = Bind<Action<string, Entity>>(pool, "Release", "void Release(string, T)");
            return new KindPool
            {
                Prewarm = count => prewarm(key, count),
                Acquire = () => acquire(key),
                Release = entity => release(key, entity)
            };
        }

        // Each parameter of the constructor gets the argument that has its type.
        static object Construct(Type type, Kind kind)
        {
            object[] offered =
            {
                new Func<Entity>(() => new Entity(kind)),
                new Action<Entity>(entity => entity.Reset()),
                new Entity(kind),
                new Func<Entity, Entity>(template =>
                {
                    var clone = new Entity(kind);
                    clone.CopyFrom(template);
                    return clone;
                }),
                new Action<Entity, Entity>((to, from) => to.CopyFrom(from))
            };
            foreach (ConstructorInfo constructor in type.GetConstructors())
            {
                object[] arguments = constructor.GetParameters().Select(parameter =>
                    offered.FirstOrDefault(parameter.ParameterType.IsInstanceOfType) ??
                    (parameter.IsOptional ? parameter.DefaultValue : Missing.Value)).ToArray();
                if (!arguments.Contains(Missing.Value))
                    return constructor.Invoke(arguments);
            }
            throw new ArgumentException(
                type.Name + " needs a public constructor such as (Func<T> create, Action<T> reset)");
        }

        static T Bind<T>(object pool, string name, string signature) where T : class
        {
            T method = Delegate.CreateDelegate(typeof(T), pool, name, false, false) as T;
            if (method == null)
                throw new ArgumentException(pool.GetType().Name + " needs " + signature);
            return method;
        }
    }
}
