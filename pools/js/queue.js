// queue: first in, first out; grows by one object when it is empty
//
//     import Pool from "./queue.js";
//     const shots = new Pool(() => new Shot());
//     shots.prewarm(100);
//
// Then, in place of `new Shot()` and of dropping it:
//
//     const shot = shots.acquire(); // a reused one has had shot.reset() called
//     shots.release(shot); // hide a sprite first: the pool knows no engine
//
// poolbench: order=1 rank=1

// A mark on the object, so don't seal it. A Set of idle objects would make garbage as it churns.
const RELEASED = Symbol("released");

/** @template {{ reset(): void, [RELEASED]?: boolean }} T */
export default class Pool {
    /**
     * @param {() => T} create
     * @param {number} maxIdle An object released beyond this many is dropped. prewarm() raises it.
     * @param {(object: T) => void} [dispose] Gets each dropped object, as for sprite.destroy().
     */
    constructor(create, maxIdle = 10000, dispose = () => {}) {
        this.create = create;
        this.maxIdle = maxIdle;
        this.dispose = dispose;
        /** @type {(T | null)[]} The idle objects, from _first. Its length is a power of two. */
        this._ring = [null];
        this._first = 0;
        this._count = 0;
    }

    /** @param {number} count */
    prewarm(count) {
        this.maxIdle = Math.max(this.maxIdle, this._count + count);
        for (let i = 0; i < count; i++) {
            this.release(this.create());
        }
    }

    /** @returns {T} */
    acquire() {
        const reused = this._count > 0;
        const object = reused ? this._take() : this.create();
        object[RELEASED] = false;
        if (reused) {
            object.reset();
        }
        return object;
    }

    /**
     * Ignores null and a second release. Takes in an object that was made elsewhere.
     * @param {T | null | undefined} object
     */
    release(object) {
        if (!object || object[RELEASED]) {
            return;
        }
        object[RELEASED] = true;
        if (this._count >= this.maxIdle) {
            this.dispose(object);
            return;
        }
        if (this._count === this._ring.length) {
            this._resize();
        }
        this._ring[(this._first + this._count++) & (this._ring.length - 1)] = object;
    }

    /** @param {number} keep How many idle objects stay. The rest are dropped. */
    trim(keep = 0) {
        while (this._count > Math.max(keep, 0)) {
            this.dispose(this._take());
        }
        this._resize();
    }

    /** @returns {T} */
    _take() {
        const object = /** @type {T} */ (this._ring[this._first]);
        this._ring[this._first] = null;
        this._first = (this._first + 1) & (this._ring.length - 1);
        this._count--;
        return object;
    }

    // To the least length that has room for one more.
    _resize() {
        let length = 16;
        while (length <= this._count) {
            length *= 2;
        }
        const ring = new Array(length).fill(null);
        for (let i = 0; i < this._count; i++) {
            ring[i] = this._ring[(this._first + i) & (this._ring.length - 1)];
        }
        this._ring = ring;
        this._first = 0;
    }
}
