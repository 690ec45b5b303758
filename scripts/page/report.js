// Sorting, the filter, tooltips and downloads. The page reads the same without them.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// The filter and the sorting live in the address, so that a link, Back and a reload keep them.
const view = new URLSearchParams(location.search);

function keepInAddress(key, values) {
    view.delete(key);
    values.forEach((value) => view.append(key, value));
    const address = new URL(location);
    address.search = view;
    history.replaceState(null, "", address);
}

// Numbers within a text go by their value: "10", then "1,000", then "10,000".
function compareTexts(a, b) {
    const [left, right] = [a, b].map((text) => text.split(/(\d+(?:,\d{3})*(?:\.\d+)?)/));
    const valueOf = (digits) => Number(digits.replaceAll(",", ""));
    for (let i = 0; i < Math.min(left.length, right.length); ++i) {
        const order = i % 2 ? valueOf(left[i]) - valueOf(right[i]) : left[i].localeCompare(right[i], "en");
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
    const rows = [...body.rows];
    body.append(...rows.sort((a, b) => compareCells(a.cells[column], b.cells[column], direction)));
}

// The address knows a column by its number in the page.
function setUpSorting() {
    const headers = all("thead th");
    const orders = ["ascending", "descending"];
    for (const header of headers) {
        const button = document.createElement("button");
        button.append(...header.childNodes);
        header.append(button);
        header.addEventListener("click", () => {
            sortBy(header, orders[Number(header.getAttribute("aria-sort") === orders[0])]);
            for (const order of orders) {
                keepInAddress(order, all(`th[aria-sort=${order}]`).map((th) => headers.indexOf(th)));
            }
        });
    }
    for (const order of orders) {
        view.getAll(order).filter((n) => headers[Number(n)]).forEach((n) => sortBy(headers[Number(n)], order));
    }
}

// With nothing ticked, everything shows. A mark that stands for several has a line for each.
function applyFilter(boxes) {
    const unticked = new Set(boxes.filter((box) => !box.checked).map((box) => box.value));
    const isLeftOut = (name) => unticked.size < boxes.length && unticked.has(name);
    for (const row of all("tr[data-strategy]")) {
        row.hidden = isLeftOut(row.dataset.strategy);
    }
    for (const mark of all("[data-mark]")) {
        mark.classList.toggle("dimmed", mark.dataset.mark.split("\n").every(isLeftOut));
    }
    const ticked = boxes.length - unticked.size;
    document.querySelector(".filter output").value = ticked > 0 ? ` (${ticked})` : "";
}

function setUpFilter() {
    const filter = document.querySelector(".filter");
    const boxes = all("input", filter);
    const tick = (names) => {
        boxes.forEach((box) => { box.checked = names.includes(box.value); });
        applyFilter(boxes);
    };
    const choose = (names) => {
        tick(names);
        keepInAddress("show", names);
    };
    filter.hidden = boxes.length < 2;
    filter.addEventListener("change", () => choose(boxes.filter((box) => box.checked).map((box) => box.value)));
    filter.querySelector("button").addEventListener("click", () => choose([]));
    tick(view.getAll("show"));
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
function setUpKeys(chart) {
    const spots = all(".spot", chart);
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

// The browser's own tooltips are slow, and neither a finger nor a keyboard gets them.
function setUpTooltips() {
    for (const title of all(".spot > title")) {
        title.parentElement.dataset.tip = title.textContent;
        title.remove();
    }
    const follow = (event) => showTooltip(event.target.dataset.tip, event.clientX, event.clientY);
    document.addEventListener("pointermove", follow);
    document.addEventListener("pointerdown", follow);
    document.addEventListener("scroll", showCurrent);
    all("figure > div").forEach(setUpKeys);
}

// The page holds the light SVG. In the dark theme its figure has a variable for each colour.
function inTheme(svg, figure) {
    const theme = getComputedStyle(figure);
    const recolor = (light) => {
        const digits = light.startsWith("#") ? light.slice(1).toLowerCase()
            : light.match(/\d+/g).map((part) => Number(part).toString(16).padStart(2, "0")).join("");
        return theme.getPropertyValue(`--c${digits}`) || light;
    };
    return svg.replace(/<[^>]*>/g, (tag) => tag.replace(/(?<==\s*['"])(rgb\([\d, ]+\)|#[\da-f]{6}\b)/gi, recolor));
}

// A download is made ready as the reader reaches for it, which a menu's "Save link as" needs too.
function setUpDownloads() {
    for (const link of all("a[download$='.svg']")) {
        const [head, light] = link.getAttribute("href").split(/,(.*)/s);
        for (const reach of ["pointerdown", "click"]) {
            link.addEventListener(reach, () => {
                link.href = `${head},${encodeURIComponent(inTheme(decodeURIComponent(light), link.closest("figure")))}`;
            });
        }
    }
    for (const link of all("a[download$='.gz']")) {
        link.addEventListener("click", async (event) => {
            event.preventDefault();
            const packed = (await fetch(link.href)).body;
            const csv = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).blob();
            Object.assign(document.createElement("a"),
                          { href: URL.createObjectURL(csv), download: link.download.slice(0, -3) }).click();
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
