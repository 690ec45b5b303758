// Plays a tape in Node: node --expose-gc player.mjs POOL.js TAPE RESULTS PASS STRATEGY
// ../README.md explains the tape, the objects and the results.
import { existsSync, readFileSync, readSync, writeFileSync, writeSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { bytesAllocatedBy, heldBytes, measurePauses, pausesBetween } from "./collector.mjs";
import { Game, made } from "./game.mjs";
import { loadPool } from "./load_pool.mjs";
import { readTape } from "./tape.mjs";

/** @typedef {import("./game.mjs").PoolClass} PoolClass */
/** @typedef {Record<string, number | Float64Array>} Results */

const [poolPath, tapePath, resultsPath, pass, strategy] = process.argv.slice(2);
const tape = readTape(tapePath);

// Hands the core to the other players, and counts the time for which other programs took it.
class Turns {
    /** @param {boolean} takesTurns */
    constructor(takesTurns) {
        this.allowed = takesTurns ? -1 : tape.frames + 1;
        this.waitedNs = 0;
        this.before = 0;
    }

    /** @param {number} frame Returns once it may be played. Frame 0 is the load. */
    wait(frame) {
        if (frame > this.allowed) {
            this.waitedNs += frame > 1 ? waitedSoFar() - this.before : 0;
            writeSync(1, "\x06");
            const line = Buffer.alloc(16);
            this.allowed = Number(line.toString("latin1", 0, readSync(0, line)));
            this.before = waitedSoFar();
        }
    }
}

/** @returns {number} */
function waitedSoFar() {
    const path = "/proc/thread-self/schedstat";
    return existsSync(path) ? Number(readFileSync(path, "latin1").split(" ")[1]) : 0;
}

/**
 * @param {PoolClass} Pool
 * @param {Game} game
 * @param {Turns} turns
 */
function playTimed(Pool, game, turns) {
    const frameNs = new Float64Array(tape.frames);
    turns.wait(0);
    const loading = performance.now();
    game.load(Pool);
    const loaded = performance.now();
    for (let frame = 1; frame <= tape.frames; frame++) {
        turns.wait(frame);
        const start = performance.now();
        game.playFrame(frame);
        frameNs[frame - 1] = (performance.now() - start) * 1e6;
    }
    const ended = performance.now();
    turns.wait(tape.frames + 1);
    return { frameNs, loadNs: (loaded - loading) * 1e6, loaded, ended };
}

/**
 * @param {PoolClass} Pool
 * @returns {Results}
 */
function countFrames(Pool) {
    const [digests, allocations, bytes] = [0, 0, 0].map(() => new Float64Array(tape.frames));
    const game = new Game(tape);
    let frame = 0, peak = 0;
    const playFrame = () => game.playFrame(frame), doNothing = () => {};
    const asking = Math.min(...Array.from({ length: 20 }, () => bytesAllocatedBy(doNothing)));
    const empty = heldBytes();
    game.load(Pool);
    for (frame = 1; frame <= tape.frames; frame++) {
        const partsBefore = made.parts;
        bytes[frame - 1] = Math.max(0, bytesAllocatedBy(playFrame) - asking);
        allocations[frame - 1] = made.parts - partsBefore;
        digests[frame - 1] = game.digest();
        if (frame === tape.fullestFrame || frame === tape.frames) {
            peak = Math.max(peak, heldBytes() - empty);
        }
    }
    return { digests, allocations, allocated_bytes: bytes, peak_bytes: peak };
}

/** @type {{ x: number, y: number }[][]} */
const level = [];

/**
 * @param {PoolClass} Pool
 * @returns {Promise<Results>}
 */
async function timePass(Pool) {
    for (let i = 0; i < tape.levelObjects; i++) {
        if (i % 500 === 0) {
            level.push([]);
        }
        level[level.length - 1].push({ x: i, y: i });
    }
    // For the compiler. Its code lasts only while objects of the same shapes do.
    const rehearsal = new Game(tape);
    playTimed(Pool, rehearsal, new Turns(false));
    const game = new Game(tape), turns = new Turns(pass === "turns");
    globalThis.gc();
    const { frameNs, loadNs, loaded, ended } = playTimed(Pool, game, turns);
    const results = { frame_ns: frameNs, load_ns: loadNs, waited_ns: turns.waitedNs,
                      digest: game.digest(), collections: (await pausesBetween(loaded, ended)).length };
    rehearsal.digest();
    return strategy === "none" ? { ...results, ...await measurePauses(game) } : results;
}

/**
 * Compiled code is on the same heap, and so is what V8 notes about a line when it first runs.
 * @param {PoolClass} Pool
 * @returns {Results}
 */
function checkPass(Pool) {
    countFrames(Pool);
    return countFrames(Pool);
}

async function main() {
    if (pass === "check") {
        setFlagsFromString("--no-opt --no-maglev --no-sparkplug");
        setFlagsFromString("--no-lazy-feedback-allocation --no-flush-bytecode");
    }
    const Pool = /** @type {PoolClass} */ (await loadPool(poolPath));
    const results = pass === "check" ? checkPass(Pool) : await timePass(Pool);
    const lines = Object.entries(results).map(([name, value]) =>
        [name, ...Array.from(typeof value === "number" ? [value] : value, Math.round)].join(" "));
    writeFileSync(resultsPath, ["poolbench-results 1", ...lines, "end", ""].join("\n"));
}

main();
