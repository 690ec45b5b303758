// The objects of a tape, and the game that spawns and moves them.
/** @typedef {import("./tape.mjs").Kind} Kind */
/** @typedef {import("./tape.mjs").Tape} Tape */
/** @typedef {{ prewarm(count: number): void, acquire(): Entity, release(object: Entity): void }} Pool */
/** @typedef {new (create: () => Entity) => Pool} PoolClass */

const WORLD_SIZE = 8192;
const FIELD_BYTES = 64; // a part that is larger has the rest in a buffer
const MAX_BYTES_ON_HEAP = 64; // V8 keeps a larger buffer outside its heap
/** @type {never[]} */
const NOTHING = [];

/** All that was ever made: objects, components and buffers, and the bytes outside the heap. */
export const made = { parts: 0, outsideBytes: 0 };

/**
 * @param {number} size
 * @returns {Uint8Array}
 */
function newBuffer(size) {
    made.parts++;
    made.outsideBytes += size > MAX_BYTES_ON_HEAP ? size : 0;
    return new Uint8Array(size);
}

class Component {
    /** @param {number} size */
    constructor(size) {
        made.parts++;
        this.ticks = 0;
        this.rest = size > FIELD_BYTES ? newBuffer(size - FIELD_BYTES) : null;
    }
}

export class Entity {
    /** @param {Kind} kind */
    constructor(kind) {
        made.parts++;
        this.kind = kind.id;
        this.x = this.y = this.dx = this.dy = this.age = 0;
        this.rest = kind.size > FIELD_BYTES ? newBuffer(kind.size - FIELD_BYTES) : null;
        const sizes = kind.componentSizes;
        /** @type {Component[]} */
        this.components = sizes.length > 0 ? new Array(sizes.length) : NOTHING;
        for (let i = 0; i < sizes.length; i++) {
            this.components[i] = new Component(sizes[i]);
        }
        /** @type {Uint8Array[]} */
        this.buffers = kind.buffers > 0 ? new Array(kind.buffers) : NOTHING;
        for (let i = 0; i < kind.buffers; i++) {
            this.buffers[i] = newBuffer(kind.bufferSize);
        }
    }

    reset() {
        this.age = 0;
        for (let i = 0; i < this.components.length; i++) {
            this.components[i].ticks = 0;
        }
    }

    step() {
        this.x = (this.x + this.dx) % WORLD_SIZE;
        this.y = (this.y + this.dy) % WORLD_SIZE;
        this.age++;
        for (let i = 0; i < this.components.length; i++) {
            this.components[i].ticks++;
        }
    }
}

export class Game {
    /** @param {Tape} tape */
    constructor(tape) {
        this.tape = tape;
        /** @type {Pool[]} */
        this.pools = [];
        /** @type {Entity[]} It has room for them all, so that only the pool allocates in play. */
        this.live = new Array(tape.peakLive).fill(null);
        this.count = 0;
        this.spawns = 0;
    }

    /** @param {PoolClass} PoolOfKind */
    load(PoolOfKind) {
        for (const kind of this.tape.kinds) {
            this.pools.push(new PoolOfKind(() => new Entity(kind)));
            this.pools[kind.id - 1].prewarm(kind.prewarm);
        }
        this.playEvents(0);
    }

    /** @param {number} kind */
    spawn(kind) {
        const entity = this.pools[kind - 1].acquire(), n = this.spawns++;
        entity.x = n % WORLD_SIZE * 1237 % WORLD_SIZE;
        entity.y = n % (WORLD_SIZE - 1) * 2731 % (WORLD_SIZE - 1);
        entity.dx = n % 7 + 1;
        entity.dy = n % 5 + 1;
        this.live[this.count++] = entity;
    }

    /** @param {number} place From 1. */
    despawn(place) {
        const entity = this.live[place - 1];
        this.live[place - 1] = this.live[--this.count];
        this.live[this.count] = null;
        this.pools[entity.kind - 1].release(entity);
    }

    /** @param {number} frame */
    playEvents(frame) {
        const { events, starts } = this.tape;
        for (let i = starts[frame]; i < starts[frame + 1]; i++) {
            if (events[i] > 0) {
                this.spawn(events[i]);
            } else {
                this.despawn(-events[i]);
            }
        }
    }

    /** @param {number} frame */
    playFrame(frame) {
        this.playEvents(frame);
        for (let i = 0; i < this.count; i++) {
            this.live[i].step();
        }
    }

    /** @returns {number} */
    digest() {
        let digest = 0;
        for (let i = 0; i < this.count; i++) {
            const entity = this.live[i];
            digest = fold(fold(fold(fold(digest, entity.kind), entity.x), entity.y), entity.age);
            for (let part = 0; part < entity.components.length; part++) {
                digest = fold(digest, entity.components[part].ticks);
            }
        }
        return digest >>> 0;
    }
}

/**
 * @param {number} digest
 * @param {number} value
 * @returns {number}
 */
function fold(digest, value) {
    return Math.imul(digest, 31) + value | 0;
}
