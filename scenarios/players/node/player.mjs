// Plays a tape in Node: node --expose-gc player.mjs POOL.js TAPE RESULTS PASS STRATEGY
// ../adding.md explains the tape, the objects and the results.
import { existsSync, openSync, readSync, writeFileSync, writeSync } from "node:fs";
import { bytesAllocatedBy, heldBytes, measurePauses, pausesBetween } from "./collector.mjs";
import { Game, made } from "./game.mjs";
import { loadPool } from "./load_pool.mjs";
import { readTape } from "./tape.mjs";

/** @typedef {import("./game.mjs").PoolClass} PoolClass */
/** @typedef {Record<string, number | Float64Array>} Results */

const [poolPath, tapePath, resultsPath, pass, strategy] = process.argv.slice(2);
const tape = readTape(tapePath);

const line = Buffer.alloc(64);
const SCHEDULE = "/proc/thread-self/schedstat";
const schedule = existsSync(SCHEDULE) ? openSync(SCHEDULE, "r") : null;

/** @returns {number} Ends a turn, and gives the frame up to which the next may play. */
function handOver() {
    if (pass !== "turns") {
        return tape.frames;
    }
    writeSync(1, "\x06");
    return Number(line.toString("latin1", 0, readSync(0, line)));
}

/** @returns {number} How long this thread has been ready to run while others had the core. */
function waitedSoFar() {
    const length = schedule === null ? 0 : readSync(schedule, line, 0, line.length, 0);
    return length > 0 ? Number(line.toString("latin1", 0, length).split(" ")[1]) : 0;
}

/**
 * @param {Game} game
 * @param {number} done
 * @param {number} last
 * @param {Float64Array} frameNs
 * @returns {number} Their sum.
 */
function playFrames(game, done, last, frameNs) {
    let sum = 0;
    for (let frame = done + 1; frame <= last; frame++) {
        const start = performance.now();
        game.playFrame(frame);
        sum += frameNs[frame - 1] = (performance.now() - start) * 1e6;
    }
    return sum;
}

/**
 * @param {PoolClass} Pool
 * @param {Game} game
 * @param {() => number} nextTurn
 * @returns {Promise<Results>}
 */
async function playTimed(Pool, game, nextTurn) {
    const frameNs = new Float64Array(tape.frames), loading = performance.now();
    game.load(Pool);
    const loaded = performance.now();
    let playedNs = 0;
    for (let done = 0; done < tape.frames;) {
        const last = nextTurn(), waitedBefore = waitedSoFar();
        const turnNs = playFrames(game, done, last, frameNs);
        const waited = waitedSoFar() - waitedBefore; // if it is longer, it fell between frames
        playedNs += turnNs - (waited < turnNs ? waited : 0);
        done = last;
    }
    const collections = (await pausesBetween(loaded, performance.now())).length;
    return { frame_ns: frameNs, load_ns: (loaded - loading) * 1e6, collections, digest: game.digest(),
             played_ns: playedNs };
}

/**
 * @param {PoolClass} Pool
 * @param {Game} game
 * @returns {Results}
 */
function countFrames(Pool, game) {
    const [digests, allocations, bytes] = [0, 0, 0].map(() => new Float64Array(tape.frames));
    let frame = 0, peak = 0;
    const playFrame = () => frame > 0 && game.playFrame(frame);
    const asking = Math.min(...Array.from({ length: 20 }, () => bytesAllocatedBy(playFrame)));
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
const REHEARSAL_MS = 80;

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
    globalThis.gc();
    // For the compiler, whose code lasts only while objects of the same shapes do.
    let game, results, order, plays = 0, playedNs = 0;
    const start = performance.now();
    do {
        await playTimed(Pool, game = new Game(tape), () => tape.frames);
    } while (performance.now() - start < REHEARSAL_MS);
    handOver();
    do {
        globalThis.gc({ type: "minor" });
        results = await playTimed(Pool, game = new Game(tape), handOver);
        playedNs += results.played_ns;
        plays++;
        order = handOver();
    } while (order === 0);
    const pauses = strategy === "none" && order === tape.frames ? await measurePauses(game) : {};
    return { ...results, ...pauses, played_ns: playedNs / plays };
}

/**
 * V8 keeps compiled code, and its notes on a line, on the same heap. Those fall in other frames in
 * each play, and the game's own bytes in the same, so each frame's least is taken.
 * @param {PoolClass} Pool
 * @returns {Results}
 */
function checkPass(Pool) {
    const games = Array.from({ length: 4 }, () => new Game(tape));
    const plays = games.map((game) => countFrames(Pool, game));
    const least = plays[0].allocated_bytes.map((_, i) =>
        Math.min(...plays.map((play) => play.allocated_bytes[i])));
    return { ...plays[plays.length - 1], allocated_bytes: least };
}

async function main() {
    const Pool = /** @type {PoolClass} */ (await loadPool(poolPath));
    const results = pass === "check" ? checkPass(Pool) : await timePass(Pool);
    const lines = Object.entries(results).map(([name, value]) =>
        [name, ...Array.from(typeof value === "number" ? [value] : value, Math.round)].join(" "));
    writeFileSync(resultsPath, ["poolbench-results 1", ...lines, "end", ""].join("\n"));
}

main();
