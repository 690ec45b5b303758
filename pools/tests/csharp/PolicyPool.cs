// A pool that takes its callbacks as an interface, and holds as many objects as it is told.
public interface IPolicy<T>
{
    T Create();
    bool Return(T item);
}

public sealed class PolicyPool<T> where T : class
{
    readonly IPolicy<T> policy;
    readonly T[] idle;
    int count;

    public PolicyPool(IPolicy<T> policy) : this(policy, 1) { }

    public PolicyPool(IPolicy<T> policy, int capacity)
    {
        this.policy = policy;
        idle = new T[capacity];
    }

    public T Get() => count > 0 ? idle[--count] : policy.Create();

    public void Return(T item)
    {
        if (policy.Return(item) && count < idle.Length)
            idle[count++] = item;
    }
}
