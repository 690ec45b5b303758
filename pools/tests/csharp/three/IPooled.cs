namespace Game.Pooling
{
    public interface IPooled
    {
        bool IsIdle { get; set; }
        void OnSpawn();
        void OnDespawn();
    }
}
