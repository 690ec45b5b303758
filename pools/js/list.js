// list: takes the first idle object with shift(), which moves the rest down
//
//     import Pool from "./list.js";
//     const shots = new Pool(() => new Shot());
//     shots.prewarm(100);
//
// Then, in place of `new Shot()` and of dropping it:
//
//     const shot = shots.acquire(); // a reused one has had shot.reset() called
//     shots.release(shot); // hide a sprite first: the pool knows no engine
//
// poolbench: order=2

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
        /** @type {T[]} */
        this._idle = [];
    }

    /** @param {number} count */
    prewarm(count) {
        this.maxIdle = Math.max(this.maxIdle, this._idle.length + count);
        for (let i = 0; i < count; i++) {
            this.release(this.create());
        }
    }

    /** @returns {T} */
    acquire() {
        const idle = this._idle.shift();
        const object = idle || this.create();
        object[RELEASED] = false;
        if (idle) {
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
        if (this._idle.length < this.maxIdle) {
            this._idle.push(object);
        } else {
            this.dispose(object);
        }
    }

    /** @param {number} keep How many idle objects stay. The rest are dropped. */
    trim(keep = 0) {
        for (const object of this._idle.splice(Math.max(keep, 0))) {
            this.dispose(object);
        }
    }
}
