// A pool of one sealed class, with names of its own.
using System.Collections.Generic;

public sealed class Bullet { }

public sealed class BulletPool
{
    readonly Stack<Bullet> idle = new Stack<Bullet>();

    public Bullet Fire() => idle.Count > 0 ? idle.Pop() : new Bullet();

    public void Retire(Bullet bullet) => idle.Push(bullet);
}
