// Checks a JavaScript pool against a plain list, under random calls: node model.mjs POOL.js
import assert from "node:assert/strict";
import { loadPool } from "../../scenarios/players/node/load_pool.mjs";

const LIMIT = 20;
let seed = 1;
const random = (below) => (seed = (seed * 48271) % 2147483647) % below;

function check(Pool) {
    let idle = [];
    const held = [];
    const dropped = new Set();
    const pool = new Pool(() => ({ reset() { this.dirty = false; } }), LIMIT, (object) => {
        assert(!dropped.has(object), "disposed of twice");
        dropped.add(object);
    });
    for (let step = 0; step < 20000; step++) {
        if (random(100) === 0) {
            const keep = random(LIMIT);
            const expected = Math.min(keep, idle.length);
            pool.trim(keep);
            idle = idle.filter((object) => !dropped.has(object));
            assert.equal(idle.length, expected);
        } else if (held.length === 0 || random(10) < (step % 400 < 200 ? 7 : 3)) {
            const object = pool.acquire();
            assert(idle.length === 0 || object === idle.shift(), "not first in, first out");
            assert(!object.dirty && !dropped.has(object));
            object.dirty = true;
            held.push(object);
        } else {
            const [object] = held.splice(random(held.length), 1);
            pool.release(object);
            pool.release(object);
            assert.equal(dropped.has(object), idle.length === LIMIT);
            if (!dropped.has(object)) {
                idle.push(object);
            }
        }
    }
}

loadPool(process.argv[2]).then(check);
