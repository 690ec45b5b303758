// What V8's collector does, and how much garbage brings it on.
import { PerformanceObserver } from "node:perf_hooks";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { Entity, made } from "./game.mjs";

/** @typedef {import("./game.mjs").Game} Game */

/** @type {PerformanceEntry[]} */
const collections = [];
const observer = new PerformanceObserver((list) => collections.push(...list.getEntries()));
observer.observe({ entryTypes: ["gc"] });

/**
 * @param {number} from As performance.now() gave it.
 * @param {number} to
 * @returns {Promise<number[]>} The length of each pause, in nanoseconds.
 */
export async function pausesBetween(from, to) {
    await new Promise(setImmediate); // Node tells of them only between tasks
    collections.push(...observer.takeRecords());
    return collections.filter((each) => each.startTime >= from && each.startTime <= to)
                      .map((each) => each.duration * 1e6);
}

/**
 * With the few bytes that asking takes.
 * @param {() => void} work
 * @returns {number}
 */
export function bytesAllocatedBy(work) {
    const profiler = new GCProfiler();
    profiler.start();
    const before = getHeapStatistics().used_heap_size + made.outsideBytes;
    work();
    let bytes = getHeapStatistics().used_heap_size + made.outsideBytes - before;
    for (const { beforeGC, afterGC } of profiler.stop().statistics) {
        bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
    }
    return bytes;
}

/** @returns {number} */
export function heldBytes() {
    globalThis.gc();
    globalThis.gc(); // buffers are freed by the collection after the one that finds them dead
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
}

/**
 * Goes on replacing the game's objects, until there have been enough collections for a median.
 * @param {Game} game
 * @returns {Promise<Record<string, number>>}
 */
export async function measurePauses({ tape, live }) {
    const PAUSES = 5, BATCH_BYTES = 2 ** 18;
    const kinds = Array.from(tape.events.subarray(0, 4096).filter((event) => event > 0),
                             (event) => tape.kinds[event - 1]);
    if (kinds.length === 0) {
        return {};
    }
    let count = 0;
    /** @param {number} more */
    const makeGarbage = (more) => {
        for (const end = count + more; count < end; count++) {
            live[count % live.length] = new Entity(kinds[count % kinds.length]);
        }
    };
    makeGarbage(kinds.length);
    const bytesEach = bytesAllocatedBy(() => makeGarbage(kinds.length)) / kinds.length;
    /** @type {(wanted: number) => Promise<number[]>} */
    const collect = async (wanted) => {
        const from = performance.now();
        let pauses = [];
        for (count = 0; pauses.length < wanted; pauses = await pausesBetween(from, Infinity)) {
            makeGarbage(Math.ceil(BATCH_BYTES / bytesEach));
        }
        return pauses;
    };
    await collect(1); // it comes after only part of a cycle
    const pauses = (await collect(PAUSES)).sort((a, b) => a - b);
    return { pause_ns: pauses[pauses.length >> 1], collection_bytes: count * bytesEach / pauses.length };
}
