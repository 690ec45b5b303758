using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Poolbench
{
    // The pool can't be played as it is. The message says what it lacks.
    sealed class UnfitPoolException : Exception
    {
        public UnfitPoolException(string message) : base(message) { }
    }

    // The class in the pool's file, found by its methods so that it needs to know nothing of the
    // player. Finding it runs none of its code.
    sealed class PoolClass
    {
        const string AcquireNames = "Acquire Get Rent Spawn Take Allocate Obtain Borrow Fetch Pop";
        const string ReleaseNames = "Release Return Despawn Recycle Free Put Push";
        const string PrewarmNames = "Prewarm Preload Prefill Preallocate Warm WarmUp";
        const string TrimNames = "Trim Clear";
        const string SeeAdapters = " See \"Adapters\" in pools/csharp/README.md.";
        const BindingFlags Members =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        public readonly Type Type;
        public readonly ConstructorInfo Constructor;
        public readonly MethodInfo Acquire, Release;
        public readonly MethodInfo Register, Prewarm, Trim; // null if it has none
        // It takes any class, so it can't know that its objects have a Reset.
        public readonly bool KnowsNothingOfItems;

        public static PoolClass Find()
        {
            Assembly player = typeof(PoolClass).Assembly;
            string source = new StreamReader(player.GetManifestResourceStream("pool")).ReadToEnd();
            var names = Regex.Matches(source, @"\b(?:class|record(?! class))\s+@?(\w+)")
                             .Cast<Match>().Select(match => match.Groups[1].Value).ToList();
            UnfitPoolException firstRefusal = null;
            foreach (Type type in player.GetTypes()
                .Where(type => type.IsClass && !type.IsAbstract && type.Namespace != "Poolbench" &&
                               names.Contains(NameOf(type)) &&
                               Named(type, AcquireNames).Any() && Named(type, ReleaseNames).Any())
                .OrderBy(type => type.IsNested).ThenBy(type => names.IndexOf(NameOf(type))))
            {
                try
                {
                    return new PoolClass(type);
                }
                catch (UnfitPoolException refusal)
                {
                    firstRefusal = firstRefusal ?? refusal;
                }
            }
            throw firstRefusal ?? new UnfitPoolException(
                "It has no class with methods of these names that are not static.\n" +
                "  to acquire: " + AcquireNames.Replace(" ", ", ") + "\n" +
                "  to release: " + ReleaseNames.Replace(" ", ", ") + "\n" +
                "Other names need an adapter." + SeeAdapters);
        }

        PoolClass(Type declared)
        {
            Type = declared.IsGenericTypeDefinition ? ForEntities(declared) : declared;
            KnowsNothingOfItems = declared.IsGenericTypeDefinition &&
                !declared.GetGenericArguments()[0].GetGenericParameterConstraints().Any();
            Register = Method("Register", typeof(string), typeof(Func<Entity>));
            Type[] key = Register == null ? Type.EmptyTypes : new[] { typeof(string) };
            Acquire = Named(Type, AcquireNames).FirstOrDefault(
                method => method.ReturnType.IsAssignableFrom(typeof(Entity)) && Takes(method, key));
            Release = Method(ReleaseNames, key.Concat(new[] { typeof(Entity) }).ToArray());
            Prewarm = Method(PrewarmNames, key.Concat(new[] { typeof(int) }).ToArray());
            Trim = Method(TrimNames);
            if (Acquire == null || Release == null)
                throw Unfit("needs methods such as T Get() and void Release(T item), where T can " +
                            "hold poolbench's Entity, or an adapter");
            Constructor = Type.GetConstructors(Members)
                .Where(each => IsVisible(each) && each.GetParameters().All(PoolArguments.CanFill))
                .OrderByDescending(each => each.GetParameters().Length).FirstOrDefault();
            if (Constructor == null)
                throw Unfit("needs a constructor such as (Func<T> create, Action<T> reset), or an " +
                            "adapter");
        }

        Type ForEntities(Type generic)
        {
            try
            {
                return generic.MakeGenericType(typeof(Entity));
            }
            catch (ArgumentException)
            {
                Type[] parameters = generic.GetGenericArguments();
                string wanted = string.Join(", ", parameters[0].GetGenericParameterConstraints()
                    .Select(type => NameOf(type) + (type.IsGenericType ? "<...>" : "")));
                throw new UnfitPoolException(NameOf(generic) + (
                    parameters.Length > 1 || wanted == "ValueType"
                        ? " needs an adapter, as it does not take just a class of objects."
                        : " wants objects of its own type. Add a file by --with that says\n" +
                          "  public partial class Entity : " + wanted + " { ... }\n" +
                          "and calls Reset() where the pool resets an object.") + SeeAdapters);
            }
        }

        UnfitPoolException Unfit(string need) =>
            new UnfitPoolException(NameOf(Type) + " " + need + "." + SeeAdapters);

        MethodInfo Method(string names, params Type[] arguments) =>
            Named(Type, names).FirstOrDefault(method => Takes(method, arguments));

        // In the order of `names`. GetObject and ReturnToPool count as Get and Return.
        static MethodInfo[] Named(Type type, string names)
        {
            MethodInfo[] methods = type.GetMethods(Members)
                .Where(method => IsVisible(method) && !method.IsGenericMethod)
                .OrderBy(method => method.Name.Length)
                .ThenBy(method => method.GetParameters().Length).ToArray();
            string[] endings = { "", "Object", "Item", "Instance", "FromPool", "ToPool" };
            return names.Split(' ').SelectMany(name => methods.Where(method => endings.Any(ending =>
                method.Name.Equals(name + ending, StringComparison.OrdinalIgnoreCase)))).ToArray();
        }

        static bool Takes(MethodInfo method, Type[] arguments)
        {
            ParameterInfo[] parameters = method.GetParameters();
            return parameters.Length >= arguments.Length && parameters.All(parameter =>
                parameter.Position < arguments.Length
                    ? parameter.ParameterType.IsAssignableFrom(arguments[parameter.Position])
                    : parameter.IsOptional);
        }

        static bool IsVisible(MethodBase member) => member.IsPublic || member.IsAssembly;

        static string NameOf(Type type) => type.Name.Split('`')[0];
    }
}
