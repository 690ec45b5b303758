// Tries a pool for `poolbench check`: node check.mjs POOL.js TRIAL...
// "Writing a checker" in pools/checking.md has the protocol.
import { spawnSync } from "node:child_process";
import { readFileSync, writeSync } from "node:fs";
import { loadPool } from "./load_pool.mjs";

/** @typedef {{ prewarm(count: number): void, acquire(): Probe, release(object: ?Probe): void,
 *              trim?(): void }} Pool */

const [poolPath, ...trials] = process.argv.slice(2);
let made = 0;

class Probe {
    constructor() {
        this.dirty = false;
        made++;
    }

    reset() {
        this.dirty = false;
    }
}

/** @param {string} line */
function say(line) {
    writeSync(2, `${line}\n`);
}

/** @param {string} reason */
function refuse(reason) {
    say(reason);
    process.exit(2);
}

/** @param {Pool} pool @param {string} script @returns {string} */
function play(pool, script) {
    const held = new Set();
    const everLent = new Set();
    let reused = 0;
    for (const step of script.split(",")) {
        const count = Number(step.slice(1));
        if (step === "m") {
            made = reused = 0;
        } else if (step[0] === "w") {
            pool.prewarm(count);
        }
        for (const object of step[0] === "r" ? [...held].slice(0, count) : []) {
            held.delete(object);
            pool.release(object);
        }
        for (let i = 0; step[0] === "a" && i < count; i++) {
            let object;
            try {
                object = pool.acquire();
            } catch (error) {
                return `full ${held.size} ${error}`;
            }
            if (!(object instanceof Probe)) {
                return `full ${held.size} acquire() gave ${object}`;
            } else if (held.has(object)) {
                return `twice ${held.size}`;
            } else if (object.dirty) {
                return "dirty";
            }
            reused += Number(everLent.has(object));
            object.dirty = true;
            held.add(object);
            everLent.add(object);
        }
    }
    return `done ${made} ${reused}`;
}

/** @param {Pool} pool @param {number} count @returns {Probe[]} */
function acquireMany(pool, count) {
    return Array.from({ length: count }, () => pool.acquire());
}

/** @param {Pool} pool @param {number} count @param {() => void} then @returns {number} */
function keptOfSpike(pool, count, then) {
    const spike = new Set(acquireMany(pool, count));
    spike.forEach((object) => pool.release(object));
    then();
    return acquireMany(pool, count).filter((object) => spike.has(object)).length;
}

/** @param {Pool} pool @returns {string} */
function lendsGoodObjects(pool) {
    const objects = acquireMany(pool, 24);
    if (!objects.every((object) => object && !object.dirty)) {
        return "acquire() then gives null, or an object that was not reset";
    }
    return new Set(objects).size < objects.length ? "it then lends one object twice" : "";
}

/** @type {Record<string, (pool: Pool) => string>} Each returns what went wrong, or "". */
const ROWS = {
    "release-twice"(pool) {
        const object = pool.acquire();
        pool.release(object);
        pool.release(object);
        return lendsGoodObjects(pool);
    },
    "release-null"(pool) {
        pool.release(null);
        return lendsGoodObjects(pool);
    },
    foreign(pool) {
        pool.release(Object.assign(new Probe(), { dirty: true }));
        return lendsGoodObjects(pool);
    },
    trim(pool) {
        if (!pool.trim) {
            return "it has no trim()";
        }
        const left = keptOfSpike(pool, 100, () => pool.trim());
        return left > 50 ? `${left} of 100 are left` : "";
    },
    "idle-limit"(pool) {
        return keptOfSpike(pool, 20000, () => {}) === 20000 ? "it keeps all of 20000" : "";
    },
};

/** @param {() => Pool} newPool @param {string} trial @returns {string} */
function answer(newPool, trial) {
    try {
        if (trial.includes(",")) {
            return play(newPool(), trial);
        } else if (!ROWS[trial]) {
            return "skip";
        }
        const failure = ROWS[trial](newPool());
        return failure ? `fail ${failure}` : "pass";
    } catch (error) {
        return `fail ${error}`;
    }
}

/** @param {new (create: () => Probe) => Pool} PoolClass */
function check(PoolClass) {
    const newPool = () => new PoolClass(() => new Probe());
    const sample = typeof PoolClass === "function" ? newPool() : {};
    const missing = ["prewarm", "acquire", "release"].find((name) => !sample[name]);
    if (missing) {
        refuse(`it has no ${missing}. Its default export must be a class with ` +
            "constructor(create), prewarm(count), acquire() and release(object).");
    }
    for (const trial of trials) {
        say(`poolbench-check ${answer(newPool, trial).split("\n")[0]}`);
    }
    process.exit(0); // a pool may have set a timer
}

// The error of an import() has no line. That of `node --check` has.
/** @param {Error} error @returns {string} */
function described(error) {
    const parsed = error instanceof SyntaxError && spawnSync(process.execPath,
        ["--input-type=module", "--check"], { input: readFileSync(poolPath), encoding: "utf8" });
    return parsed && parsed.status
        ? parsed.stderr.split("\n    at ")[0].replace("[stdin]", () => poolPath) : String(error);
}

loadPool(poolPath).then(check).catch((error) => refuse(described(error)));
