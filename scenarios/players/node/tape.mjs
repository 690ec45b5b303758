// A tape, read before anything is timed.
import { readFileSync } from "node:fs";

/**
 * @typedef {object} Kind
 * @property {number} id From 1.
 * @property {number} size
 * @property {number} prewarm
 * @property {number} buffers
 * @property {number} bufferSize
 * @property {number[]} componentSizes
 */

/**
 * @typedef {object} Tape
 * @property {number} levelObjects
 * @property {number} frames
 * @property {Kind[]} kinds
 * @property {Int32Array} events The collector has nothing to mark in these two.
 * @property {Int32Array} starts Where each frame's events start. Frame 0 is the load.
 * @property {number} peakLive
 * @property {number} fullestFrame The first that ends with the most objects alive.
 */

/**
 * @param {string} path
 * @returns {Tape}
 */
export function readTape(path) {
    const lines = readFileSync(path, "utf8").split("\n");
    if (lines[0] !== "poolbench-tape 1") {
        throw new Error(`${path} is not a tape of version 1`);
    }
    const kinds = [], events = [], starts = [0];
    let levelObjects = 0, live = 0, peakLive = 1, fullest = -1, fullestFrame = 1;
    for (const line of lines) {
        const [word, ...rest] = line.split(" ");
        const numbers = rest.map(Number);
        if (word === "level_objects") {
            levelObjects = numbers[0];
        } else if (word === "kind") {
            const [size, prewarm, buffers, bufferSize, components] = numbers;
            const componentSizes = numbers.slice(5, 5 + components);
            kinds.push({ id: kinds.length + 1, size, prewarm, buffers, bufferSize, componentSizes });
        } else if (word === "load" || word === "frame") {
            for (const event of numbers) {
                events.push(event);
                live += Math.sign(event);
                peakLive = Math.max(peakLive, live);
            }
            if (word === "frame" && live > fullest) {
                [fullest, fullestFrame] = [live, starts.length - 1];
            }
            starts.push(events.length);
        }
    }
    return { levelObjects, frames: starts.length - 2, kinds, events: Int32Array.from(events),
             starts: Int32Array.from(starts), peakLive, fullestFrame };
}
