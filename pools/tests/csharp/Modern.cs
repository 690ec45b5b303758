// A pool in today's C#, with the usings that a new project implies, other names and no Prewarm.
namespace Game.Pooling;

public sealed record Limits
{
    public required int MaxIdle { get; init; }
}

public sealed class Modern<T>(Func<T> create, Action<T>? onDestroy, Action<T> onRent)
    where T : class
{
    readonly Limits limits = new() { MaxIdle = 5000 };
    readonly Stack<T> idle = [];

    public T Rent()
    {
        T item = idle.TryPop(out T? found) ? found : create();
        onRent(item);
        return item;
    }

    public bool Return(T item, bool destroy = false)
    {
        bool keeps = !destroy && idle.Count < limits.MaxIdle;
        if (keeps)
            idle.Push(item);
        else
            onDestroy?.Invoke(item);
        return keeps;
    }
}
