// Loads a pool from anywhere on disk.
import nodeModule from "node:module";
import { pathToFileURL } from "node:url";

const READ_AS_MODULE = `export const load = (url, context, next) =>
    next(url, /^file:(?!.*node_modules).*[.]js([?]|$)/i.test(url) ? { format: "module" } : context)`;

/**
 * A game's bundler takes `export` in any .js file, but Node goes by the nearest package.json. So
 * a file that does not parse as that says is read again as an ES module.
 * @param {string} path
 * @returns {Promise<Function>} its default export, or module.exports
 */
export async function loadPool(path) {
    const url = pathToFileURL(path).href;
    const loaded = await import(url).catch((error) => {
        if (!(error instanceof SyntaxError || error.code === "ERR_UNKNOWN_FILE_EXTENSION")) {
            throw error;
        }
        nodeModule.register(`data:text/javascript,${encodeURIComponent(READ_AS_MODULE)}`);
        return import(`${url}?module`);
    });
    return loaded.default;
}
