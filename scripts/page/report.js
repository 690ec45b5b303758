// Folds, sorting, the filter, tooltips and downloads. The page reads the same without them.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

const ORDERS = ["ascending", "descending"];
const headers = all("thead th");
const boxes = all(".filter input");
const folds = all("main details");
const foldName = (fold) => fold.querySelector("summary > *").id;
const rowsAsWritten = new Map(all("tbody").map((body) => [body, [...body.rows]]));

// The address is the one home of the page's state, so that a link, Back and a reload all keep it.
function keepInAddress(key, values) {
    const address = new URL(location);
    address.searchParams.delete(key);
    values.forEach((value) => address.searchParams.append(key, value));
    address.searchParams.sort();
    history.replaceState(null, "", address);
}

function followAddress() {
    const view = new URLSearchParams(location.search);
    const target = document.getElementById(location.hash.slice(1));
    applyFilter(view.getAll("show"));
    headers.forEach((header) => header.removeAttribute("aria-sort"));
    rowsAsWritten.forEach((rows, body) => body.append(...rows));
    for (const order of ORDERS) {
        view.getAll(order).filter((n) => headers[Number(n)]).forEach((n) => sortBy(headers[Number(n)], order));
    }
    for (const fold of folds) {
        fold.open = view.getAll("open").includes(foldName(fold)) || fold.contains(target);
    }
}

const UNITS = { ns: 1, "µs": 1e3, ms: 1e6, s: 1e9, min: 6e10, h: 3.6e12, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30 };
const QUANTITY = new RegExp(`(\\d+(?:,\\d{3})*(?:\\.\\d+)?(?: (?:${Object.keys(UNITS).join("|")})\\b)?)`);

// Numbers within a text go by their size: "10", "1,000", "10,000"; and "900 µs", "1.2 ms".
function compareTexts(a, b) {
    const [left, right] = [a, b].map((text) => text.split(QUANTITY));
    const sizeOf = (quantity) => parseFloat(quantity.replaceAll(",", "")) * (UNITS[quantity.split(" ")[1]] || 1);
    for (let i = 0; i < Math.min(left.length, right.length); ++i) {
        const order = i % 2 ? sizeOf(left[i]) - sizeOf(right[i]) : left[i].localeCompare(right[i], "en");
        if (order !== 0) {
            return order;
        }
    }
    return left.length - right.length;
}

// Cells without a number go last, whichever way the column is sorted.
function compareCells(a, b, direction) {
    if (!a.classList.contains("number")) {
        return direction * compareTexts(a.textContent, b.textContent);
    }
    const [x, y] = [Number(a.dataset.value), Number(b.dataset.value)];
    if (Number.isNaN(x) || Number.isNaN(y)) {
        return Number.isNaN(x) - Number.isNaN(y);
    }
    return direction * (x - y);
}

function sortBy(header, order) {
    const body = header.closest("table").tBodies[0];
    for (const other of header.parentElement.cells) {
        other.removeAttribute("aria-sort");
    }
    header.setAttribute("aria-sort", order);
    const column = header.cellIndex;
    const direction = order === "ascending" ? 1 : -1;
    const rows = [...rowsAsWritten.get(body)];
    body.append(...rows.sort((a, b) => compareCells(a.cells[column], b.cells[column], direction)));
}

// The address knows a column by its number in the page.
function setUpSorting() {
    for (const header of headers) {
        const button = document.createElement("button");
        button.append(...header.childNodes);
        header.append(button);
        header.addEventListener("click", () => {
            sortBy(header, ORDERS[Number(header.getAttribute("aria-sort") === ORDERS[0])]);
            for (const order of ORDERS) {
                keepInAddress(order, all(`th[aria-sort=${order}]`).map((th) => headers.indexOf(th)));
            }
        });
    }
}

// With nothing ticked, everything shows. A mark that stands for several has a line for each.
function applyFilter(names) {
    boxes.forEach((box) => { box.checked = names.includes(box.value); });
    const unticked = new Set(boxes.filter((box) => !box.checked).map((box) => box.value));
    const isLeftOut = (name) => unticked.size < boxes.length && unticked.has(name);
    for (const row of all("tr[data-strategy]")) {
        row.hidden = isLeftOut(row.dataset.strategy);
    }
    rowsAsWritten.forEach((rows, body) => { body.closest(".scroll").hidden = rows.every((row) => row.hidden); });
    for (const mark of all("[data-mark]")) {
        mark.classList.toggle("dimmed", mark.dataset.mark.split("\n").every(isLeftOut));
    }
    const ticked = boxes.length - unticked.size;
    document.querySelector(".filter output").value = ticked > 0 ? ` (${ticked})` : "";
}

const tickedNames = () => boxes.filter((box) => box.checked).map((box) => box.value);

function setUpFilter() {
    const filter = document.querySelector(".filter");
    const choose = (names) => {
        applyFilter(names);
        keepInAddress("show", names);
    };
    filter.hidden = boxes.length < 2;
    filter.addEventListener("change", () => choose(tickedNames()));
    filter.querySelector("button").addEventListener("click", () => choose([]));
}

// On a narrow screen, a table that would be cut off becomes a card for each row.
function fitTables() {
    const shown = all(".scroll").filter((frame) => frame.offsetParent);
    shown.forEach((frame) => frame.classList.remove("cards"));
    for (const frame of shown.filter((each) => each.scrollWidth > each.clientWidth + 1)) {
        const names = all("th", frame).map((header) => header.textContent);
        all("td", frame).forEach((cell) => { cell.dataset.column = names[cell.cellIndex]; });
        frame.classList.add("cards");
    }
}

function showTooltip(tip, x, y) {
    const tooltip = document.querySelector(".tooltip");
    tooltip.hidden = !tip;
    if (!tip) {
        return;
    }
    tooltip.textContent = tip;
    tooltip.style.left = "0";
    const room = document.documentElement.clientWidth - tooltip.offsetWidth - 4;
    const above = y - tooltip.offsetHeight - 12;
    tooltip.style.left = `${Math.max(4, Math.min(x + 12, room))}px`;
    tooltip.style.top = `${above > 0 ? above : y + 18}px`;
}

// Tells of the value that the keyboard is on, if any.
function showCurrent() {
    const spot = document.querySelector(".spot.current");
    const box = (spot || document.body).getBoundingClientRect();
    showTooltip(spot && spot.dataset.tip, box.left + box.width / 2, box.top);
}

function makeCurrent(spot) {
    all(".spot.current").forEach((other) => other.classList.remove("current"));
    if (spot) {
        spot.classList.add("current");
        spot.scrollIntoView({ block: "nearest" });
    }
    showCurrent();
}

// A chart is one stop of the Tab key, and the arrow keys walk through its values.
function setUpKeys(chart, spots) {
    chart.tabIndex = 0;
    chart.addEventListener("focus", () => chart.matches(":focus-visible") && makeCurrent(spots[0]));
    chart.addEventListener("blur", () => makeCurrent(null));
    chart.addEventListener("keydown", (event) => {
        const at = spots.findIndex((spot) => spot.classList.contains("current"));
        const [next, previous] = [Math.min(at + 1, spots.length - 1), Math.max(at - 1, 0)];
        const to = { ArrowRight: next, ArrowDown: next, ArrowLeft: previous, ArrowUp: previous,
                     Home: 0, End: spots.length - 1, Escape: -1 }[event.key];
        if (to !== undefined && !event.altKey && !event.metaKey) {
            event.preventDefault();
            makeCurrent(spots[to]);
        }
    });
}

async function unpack(address) {
    const packed = (await fetch(address)).body;
    return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).blob();
}

// The browser's own tooltips are slow, and neither a finger nor a keyboard gets them.
function takeTooltip(element, text) {
    element.dataset.tip = text;
    element.removeAttribute("title");
}

function setUpChart(chart) {
    const spots = all(".spot", chart);
    for (const spot of spots) {
        takeTooltip(spot, spot.textContent);
        spot.replaceChildren();
    }
    setUpKeys(chart, spots);
}

function setUpTooltips() {
    const follow = (event) => showTooltip(event.target.dataset.tip, event.clientX, event.clientY);
    document.addEventListener("pointermove", follow);
    document.addEventListener("pointerdown", follow);
    document.addEventListener("scroll", showCurrent);
    all("abbr").forEach((name) => takeTooltip(name, name.title));
    all("figure > div:not([data-packed])").forEach(setUpChart);
}

async function unpackChart(chart) {
    const address = `data:;base64,${chart.dataset.packed}`;
    chart.removeAttribute("data-packed");
    const svg = await (await unpack(address)).text();
    chart.insertAdjacentHTML("beforeend", svg);
    setUpChart(chart);
}

// The contents list the parts of a folded section once it is open.
function foldContents() {
    for (const link of all("nav .level3 a")) {
        const heading = document.getElementById(link.hash.slice(1));
        link.hidden = heading.closest("main > details:not([open])") !== null;
    }
}

function setUpFolds() {
    foldContents();
    for (const fold of folds) {
        fold.addEventListener("toggle", async () => {
            keepInAddress("open", folds.filter((each) => each.open).map(foldName));
            foldContents();
            fitTables();
            await Promise.all(all(":scope[open] > figure > [data-packed]", fold).map(unpackChart));
            applyFilter(tickedNames());
        });
    }
    // The address does not change when a link leads to the section that it names already.
    for (const link of all("a[href^='#']")) {
        link.addEventListener("click", () => link.hash === location.hash && followAddress());
    }
}

// The chart as a file of its own, in the colours that the page shows.
function chartFile(figure) {
    const chart = figure.querySelector(".wide");
    const svg = chart.querySelector("svg").cloneNode(true);
    const theme = getComputedStyle(figure);
    const recolor = (variable, name, light) => theme.getPropertyValue(name).trim() || light;
    all(".spot", svg).forEach((spot) => spot.remove());
    for (const attribute of all("*", svg).flatMap((part) => [...part.attributes])) {
        attribute.value = attribute.value.replace(/^var\(([-\w]+),?(.*)\)$/, recolor);
    }
    for (const [name, text] of [["desc", chart.getAttribute("aria-label")], ["title", figure.dataset.title]]) {
        svg.prepend(Object.assign(document.createElementNS(svg.namespaceURI, name), { textContent: text }));
    }
    ["width", "height"].forEach((side) => svg.setAttribute(side, svg.viewBox.baseVal[side]));
    return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
}

// A download is made ready as the reader reaches for it, which a menu's "Save link as" needs too.
function setUpDownloads() {
    for (const link of all("a[download$='.svg']")) {
        for (const reach of ["pointerdown", "click"]) {
            link.addEventListener(reach, () => { link.href = chartFile(link.closest("figure")); });
        }
    }
    for (const link of all("a[download$='.gz']")) {
        link.addEventListener("click", async (event) => {
            event.preventDefault();
            const href = URL.createObjectURL(await unpack(link.href));
            Object.assign(document.createElement("a"), { href, download: link.download.slice(0, -3) }).click();
        });
    }
}

// On a narrow screen the side bar is a strip that stays at the top, and opens over the report.
function setUpSideBar() {
    const wide = matchMedia("(min-width: 1120px)");
    const fold = () => all("aside details").forEach((part) => { part.open = wide.matches; });
    wide.addEventListener("change", fold);
    document.querySelector("nav").addEventListener("click", fold);
    fold();
}

setUpSorting();
setUpFilter();
setUpTooltips();
setUpDownloads();
setUpSideBar();
setUpFolds();
followAddress();
fitTables();
addEventListener("popstate", followAddress);
addEventListener("resize", fitTables);
