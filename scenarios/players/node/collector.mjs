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
 * @param {import("./tape.mjs").Tape} tape
 * @returns {number[]} The most that were alive at once, by kind.
 */
function peaksOf({ kinds, events }) {
    const counts = kinds.map(() => 0), peaks = [...counts], live = [];
    for (const event of events) {
        if (event > 0) {
            live.push(event - 1);
            peaks[event - 1] = Math.max(peaks[event - 1], ++counts[event - 1]);
        } else {
            counts[live[-event - 1]]--;
            live[-event - 1] = live[live.length - 1];
            live.pop();
        }
    }
    return peaks;
}

/**
 * Goes on replacing as many of each kind as the game had alive, until there have been enough
 * collections for a median.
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
    live.fill(null);
    const rings = peaksOf(tape).map((peak) => ({ slots: new Array(peak).fill(null), made: 0 }));
    let count = 0;
    /** @param {number} more */
    const makeGarbage = (more) => {
        for (const end = count + more; count < end; count++) {
            const kind = kinds[count % kinds.length], ring = rings[kind.id - 1];
            ring.slots[ring.made++ % ring.slots.length] = new Entity(kind);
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
