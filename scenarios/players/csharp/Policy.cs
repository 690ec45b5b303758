using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Reflection.Emit;

namespace Poolbench
{
    // Some pools take their callbacks as an interface: IPooledObjectPolicy<T>, IFactory<T>. This
    // writes the class that a game would, with a delegate behind each method.
    static class Policy
    {
        // Kept, so that the timed play uses the code that was compiled for the one before it.
        static readonly Dictionary<Type, Type> classes = new Dictionary<Type, Type>();

        // None, unless it is a public interface that Entity does not have.
        public static MethodInfo[] MethodsOf(Type type)
        {
            if (!type.IsInterface || !type.IsVisible || type.IsAssignableFrom(typeof(Entity)))
                return new MethodInfo[0];
            return type.GetInterfaces().Concat(new[] { type }).SelectMany(each => each.GetMethods())
                       .Where(method => method.IsAbstract).OrderBy(method => method.Name).ToArray();
        }

        public static Type DelegateType(MethodInfo method) =>
            method.IsGenericMethod ? typeof(Action) : Expression.GetDelegateType(
                ParameterTypes(method).Concat(new[] { method.ReturnType }).ToArray());

        // `callbacks` are in the order of MethodsOf.
        public static object Implement(Type type, Delegate[] callbacks)
        {
            if (!classes.ContainsKey(type))
                classes[type] = DefineClass(type);
            object policy = Activator.CreateInstance(classes[type]);
            for (int i = 0; i < callbacks.Length; i++)
                classes[type].GetField("callback" + i).SetValue(policy, callbacks[i]);
            return policy;
        }

        static Type DefineClass(Type type)
        {
            TypeBuilder policy = AssemblyBuilder
                .DefineDynamicAssembly(new AssemblyName("policy"), AssemblyBuilderAccess.Run)
                .DefineDynamicModule("policy")
                .DefineType("Policy", TypeAttributes.Sealed, typeof(object), new[] { type });
            int count = 0;
            foreach (MethodInfo method in MethodsOf(type))
            {
                Type callback = DelegateType(method);
                Type[] parameters = ParameterTypes(method);
                MethodBuilder body = policy.DefineMethod(
                    method.Name, MethodAttributes.Public | MethodAttributes.Virtual,
                    method.ReturnType, parameters);
                ILGenerator code = body.GetILGenerator();
                code.Emit(OpCodes.Ldarg_0);
                code.Emit(OpCodes.Ldfld,
                          policy.DefineField("callback" + count++, callback, FieldAttributes.Public));
                for (short i = 1; i <= parameters.Length; i++)
                    code.Emit(OpCodes.Ldarg, i);
                code.Emit(OpCodes.Callvirt, callback.GetMethod("Invoke"));
                code.Emit(OpCodes.Ret);
                policy.DefineMethodOverride(body, method);
            }
            return policy.CreateType();
        }

        static Type[] ParameterTypes(MethodInfo method) =>
            method.GetParameters().Select(parameter => parameter.ParameterType).ToArray();
    }
}
