using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Poolbench
{
    // What a pool's constructor is given for one kind: callbacks by their shape, counts by their name.
    sealed class PoolArguments
    {
        public readonly object[] Values;
        public bool GivesCreate { get; private set; }
        public bool GivesReset { get; private set; }

        readonly Kind kind;
        readonly string resetHook; // of several that take an object, the name of the one that resets

        public PoolArguments(ConstructorInfo constructor, Kind kind)
        {
            this.kind = kind;
            ParameterInfo[] parameters = constructor.GetParameters();
            resetHook = parameters.SelectMany(HooksOf)
                .Where(hook => Bind(hook.Value, "Reset") != null &&
                               !Mentions(hook.Key, "destroy dispose discard creat valid"))
                .Select(hook => hook.Key).OrderBy(name => !Mentions(name, "reset clear clean"))
                .FirstOrDefault();
            Values = parameters.Select(ValueOf).ToArray();
        }

        public static bool CanFill(ParameterInfo parameter)
        {
            Type type = parameter.ParameterType;
            var hooks = HooksOf(parameter).ToList();
            return parameter.IsOptional || IsTemplate(type) || type == typeof(int) ||
                   type == typeof(bool) || (hooks.Any() && hooks.All(hook => Fits(hook.Value)));
        }

        object ValueOf(ParameterInfo parameter)
        {
            Type type = parameter.ParameterType;
            var hooks = HooksOf(parameter).ToList();
            if (hooks.Any() && hooks.All(hook => Fits(hook.Value)))
            {
                Delegate[] callbacks = hooks.Select(hook => Callback(hook.Key, hook.Value)).ToArray();
                if (type.IsInterface)
                    return Policy.Implement(type, callbacks);
                if (!parameter.IsOptional || callbacks[0].Method.Name != "Ignore")
                    return callbacks[0];
            }
            if (type == typeof(Entity) || (IsTemplate(type) && !parameter.IsOptional))
                return new Entity(kind);
            if (parameter.IsOptional)
                return parameter.DefaultValue;
            if (type == typeof(bool))
                return Mentions(parameter.Name, "grow expand");
            // Room for all that the game needs, as its programmer would give it.
            bool isStart = Mentions(parameter.Name, "init start pre warm min default") &&
                           !Mentions(parameter.Name, "max limit");
            return Math.Max(1, isStart ? kind.Prewarm : Math.Max(kind.Prewarm, kind.PeakLive));
        }

        Delegate Callback(string name, Type type)
        {
            Delegate create = Bind(type, "Create"), copy = Bind(type, "Copy");
            GivesCreate |= create != null;
            GivesReset |= copy != null || name == resetHook;
            return create ?? copy ?? Bind(type, name == resetHook ? "Reset" : "Ignore");
        }

        // The name and the delegate type of a callback, or of each method of a policy.
        static IEnumerable<KeyValuePair<string, Type>> HooksOf(ParameterInfo parameter)
        {
            Type type = parameter.ParameterType;
            if (type.IsSubclassOf(typeof(MulticastDelegate)))
                return new[] { new KeyValuePair<string, Type>(parameter.Name, type) };
            return Policy.MethodsOf(type).Select(
                method => new KeyValuePair<string, Type>(method.Name, Policy.DelegateType(method)));
        }

        static bool IsTemplate(Type type) =>
            type != typeof(object) && type.IsAssignableFrom(typeof(Entity));

        static bool Mentions(string name, string words) =>
            words.Split(' ').Any(name.ToLowerInvariant().Contains);

        static bool Fits(Type hook) =>
            new[] { "Create", "Copy", "Reset" }.Any(role => Bind(hook, role, null) != null);

        Delegate Bind(Type hook, string role) => Bind(hook, role, kind);

        static Delegate Bind(Type hook, string role, Kind kind) =>
            typeof(Callbacks).GetMethods().Where(method => method.Name.StartsWith(role))
                .OrderBy(method => method.Name.EndsWith("Any")) // those need a cast
                .Select(method => Delegate.CreateDelegate(hook, new Callbacks(kind), method, false))
                .FirstOrDefault(callback => callback != null);

        sealed class Callbacks
        {
            readonly Kind kind;

            public Callbacks(Kind kind) { this.kind = kind; }

            public Entity Create() => new Entity(kind);
            public void Copy(Entity to, Entity from) => to.CopyFrom(from);
            public void Reset(Entity item) => item.Reset();
            public void ResetAny(object item) => ((Entity)item).Reset();
            public void Ignore(object item) { }
            public bool IgnoreAndKeep(object item) => true;

            public Entity CreateFrom(Entity template)
            {
                var clone = new Entity(kind);
                clone.CopyFrom(template);
                return clone;
            }

            public bool ResetAndKeep(Entity item)
            {
                item.Reset();
                return true;
            }
        }
    }
}
