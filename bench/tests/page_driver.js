// Uses the pages in page_driver.html as a reader would, and logs one line for each check.
"use strict";

const page = (id) => document.getElementById(id).contentDocument;
const all = (root, selector) => [...root.querySelectorAll(selector)];
const shown = (root, selector) => all(root, selector).filter((part) => part.checkVisibility());
const style = (element) => element.ownerDocument.defaultView.getComputedStyle(element);
const isLight = (color) => Number(color.match(/\d+/g)[1]) > 128;
const fits = (root) => root.documentElement.scrollWidth <= root.documentElement.clientWidth;
const allOf = (list, holds) => list.length > 0 && list.every(holds);

const hasTheme = (root, light) =>
    isLight(style(root.body).backgroundColor) === light &&
    allOf(shown(root, "figure svg"), (svg) => isLight(style(svg.querySelector("rect")).fill) === light) &&
    allOf(shown(root, "figure svg text"), (text) => isLight(style(text).fill) !== light);

function textStaysInside(svg) {
    const frame = svg.getBoundingClientRect();
    return allOf(all(svg, "text"), (text) => {
        const box = text.getBoundingClientRect();
        return box.left >= frame.left && box.right <= frame.right && box.bottom <= frame.bottom;
    });
}

async function until(holds) {
    for (let tries = 0; tries < 500 && !holds(); ++tries) {
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return holds();
}

async function unfold(root) {
    all(root, "main details").forEach((fold) => { fold.open = true; });
    return until(() => all(root, "figure > div").every((chart) => chart.tabIndex === 0));
}

const openSections = (root) => `${all(root, "main details[open] > summary > *").map((heading) => heading.id)}`;
const firstColumn = (table) => all(table, "td:first-child").map((cell) => cell.textContent);

// What the reader would get. Nothing is saved.
async function download(link) {
    const view = link.ownerDocument.defaultView;
    if (link.download.endsWith(".gz")) {
        const blob = await new Promise((resolve) => {
            view.URL.createObjectURL = (made) => resolve(made) || "#";
            view.HTMLAnchorElement.prototype.click = () => {};
            link.dispatchEvent(new MouseEvent("click", { cancelable: true }));
        });
        return blob.text();
    }
    link.dispatchEvent(new PointerEvent("pointerdown"));
    return decodeURIComponent(link.getAttribute("href").replace(/^data:[^,]*,/, ""));
}

// Resolves once the frame has loaded whatever `go` sends it to.
const after = (frame, go) => new Promise((resolve) => {
    frame.addEventListener("load", () => setTimeout(resolve), { once: true });
    go(frame.contentWindow);
});

function isFilteredAndSorted(root) {
    const sorted = all(root, "th[aria-sort=descending]");
    return `${all(root, ".filter :checked").map((box) => box.value)}` === "queue,slab" &&
        allOf(shown(root, "tr[data-strategy]"), (row) => ["queue", "slab"].includes(row.dataset.strategy)) &&
        all(root, ".dimmed").length > 0 && sorted.length === 1;
}

const isOnScreen = (part) => {
    const box = part.getBoundingClientRect();
    const view = part.ownerDocument.documentElement;
    return box.left >= 0 && box.right <= view.clientWidth && box.top >= 0 && box.bottom <= view.clientHeight;
};

const checks = {
    "opens with the decision and one chart, and folds the rest": (root) =>
        shown(root, "table").length === 1 && shown(root, "figure svg").length === 1 &&
        all(root, "figure").length > 5 && root.documentElement.scrollHeight < 1500,

    "reads without JavaScript": (root) => {
        const plain = page("plain");
        return all(plain, "th button").length === 0 && shown(plain, ".filter").length === 0 &&
            fits(plain) && all(plain, ".spot > title").length > 0 &&
            all(plain, "figure img").length === all(root, "details figure").length &&
            ["figure svg", "tbody tr", "a[download]"].every((selector) =>
                shown(plain, selector).length === shown(root, selector).length);
    },

    "shows on a phone's first screen how many to pre-warm": () =>
        isOnScreen(all(page("phone"), "th").find((header) => /how many|pre-warm/i.test(header.textContent))),

    "links each row of the decision to its evidence": async (root) => {
        const links = all(root, "main > .scroll tbody tr").map((row) => row.querySelector("a"));
        for (const link of links) {
            link.click();
            const heading = root.getElementById(link.hash.slice(1));
            if (!await until(() => shown(heading.closest("details"), "figure svg").length > 0) ||
                !isOnScreen(heading) || !link.textContent.includes(heading.textContent)) {
                return false;
            }
        }
        return links.length === 2;
    },

    "shows what the address names after a jump, a filter, a sort and Back": async (root) => {
        const table = root.querySelector("main > .scroll table");
        const state = () => `${openSections(root)} ${firstColumn(table)} ${shown(root, "tr").length} ` +
            `${all(root, ".filter :checked, th[aria-sort]").length} ${root.location}`;
        const before = state();
        root.querySelector("nav a[href='#method']").click();
        await until(() => root.location.search.includes("open=method"));
        root.querySelector(".filter input[value=slab]").click();
        [1, 2].forEach(() => table.querySelector("th button").click());
        const changed = state();
        root.defaultView.history.back();
        const wentBack = await until(() => state() === before);
        root.defaultView.history.forward();
        const wentForward = await until(() => state() === changed);
        root.defaultView.history.back();
        return before !== changed && wentBack && wentForward && until(() => state() === before);
    },

    "draws every chart once unfolded": async () =>
        (await Promise.all(["desktop", "dark", "phone"].map((id) => unfold(page(id))))).every(Boolean),

    "refers to nothing outside itself but its charts' files": (root) =>
        allOf(all(root, "[href]:not([download$='.svg']), [src]"), (part) =>
            /^(#|data:)/.test(part.getAttribute("href"))) &&
        root.defaultView.performance.getEntriesByType("resource").length === 0,

    "says what a strategy is where a table names it": (root) =>
        allOf(all(root, "details:has(> summary > #blaster) tr[data-strategy=slab] abbr"),
              (name) => name.dataset.tip.split(" ").length > 3),

    "follows the light or dark setting": (root) => hasTheme(root, true) && hasTheme(page("dark"), false),

    "lists every heading in its contents": (root) =>
        all(root, "nav a").length === all(root, "h2, h3").length &&
        allOf(all(root, "nav a"), (link) =>
            root.getElementById(link.hash.slice(1)).textContent === link.textContent),

    "fits a phone, with charts drawn for one": () =>
        fits(page("phone")) &&
        allOf(shown(page("phone"), "figure svg"), (svg) => svg.viewBox.baseVal.width < 400),

    "cuts off no text of a chart": (root) =>
        allOf([...shown(root, "figure svg"), ...shown(page("phone"), "figure svg")], textStaysInside),

    "sorts a column by value, both ways": (root) => {
        const cell = root.querySelector("tr[data-strategy] td[data-value]");
        const table = cell.closest("table");
        const afterClick = () => {
            table.tHead.rows[0].cells[cell.cellIndex].querySelector("button").click();
            return [...table.tBodies[0].rows].map((row) => Number(row.cells[cell.cellIndex].dataset.value));
        };
        const [up, down] = [afterClick(), afterClick()];
        return up[0] < up.at(-1) && `${up}` === `${up.toSorted((a, b) => a - b)}` &&
            `${down}` === `${up.toReversed()}`;
    },

    "filters tables and charts by strategy": (root) => {
        const rows = () => shown(root, "tr[data-strategy]");
        const isDimmed = (mark) => mark.classList.contains("dimmed");
        const before = rows().length;
        root.querySelector(".filter input[value=queue]").click();
        const filtered = allOf(rows(), (row) => row.dataset.strategy === "queue") &&
            allOf(shown(root, "table"), (table) => shown(table, "tbody tr").length > 0) &&
            allOf(all(root, "g[data-mark=slab]"), isDimmed) &&
            allOf(all(root, "[data-mark=queue]"), (mark) => !isDimmed(mark));
        root.querySelector(".filter button").click();
        return filtered && rows().length === before && all(root, ".dimmed").length === 0;
    },

    "shows values under the pointer": (root) => {
        const spot = shown(root, ".spot[data-mark=queue]")[0];
        spot.scrollIntoView({ block: "center" });
        const box = spot.getBoundingClientRect();
        const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, bubbles: true };
        root.elementFromPoint(at.clientX, at.clientY).dispatchEvent(new PointerEvent("pointermove", at));
        return /^queue.*: .*\d/.test(shown(root, ".tooltip")[0].textContent);
    },

    "keeps a line that the ticked strategy shares with others": (root) => {
        const shared = all(root, "g[data-mark*='\\a']");
        const second = shared[0].dataset.mark.split("\n")[1];
        root.querySelector(`.filter input[value=${second}]`).click();
        const kept = !shared[0].classList.contains("dimmed") && all(root, "g.dimmed").length > 0;
        root.querySelector(".filter button").click();
        return kept;
    },

    "hides a table that the filter leaves empty": (root) => {
        const box = root.querySelector(".filter input[value=slab]");
        const frame = root.querySelector("tr[data-strategy=slab]").closest(".scroll");
        const rows = all(frame, "tr[data-strategy^=slab]");
        rows.forEach((row) => { row.dataset.strategy = "queue"; });
        box.click();
        const hidden = !frame.checkVisibility();
        rows.forEach((row) => { row.dataset.strategy = "slab"; });
        box.click();
        return hidden && frame.checkVisibility();
    },

    "sorts numbers within a text by their size, whatever the unit": () => {
        const table = page("points").querySelector("table");
        table.querySelector("th button").click();
        return firstColumn(table).join(" ") ===
            "n=2.25 n=2.5 n=10 n=1,000 n=10,000 t=900 ns t=31 µs t=4.00 ms";
    },

    "shows values to the keyboard": (root) => {
        const chart = shown(root, "figure > div")[0];
        const press = (key) => {
            chart.dispatchEvent(new KeyboardEvent("keydown", { key }));
            return shown(root, ".tooltip").map((tooltip) => tooltip.textContent).join("");
        };
        const [first, second] = [press("Home"), press("ArrowRight")];
        return chart.tabIndex === 0 && first && second && first !== second && !press("Escape");
    },

    "offers each chart in the reader's theme": async (root) => {
        for (const [view, paper] of [[root, "#fefefe"], [page("dark"), "#0d1117"]]) {
            for (const link of all(view, "a[download$='.svg']")) {
                const svg = new DOMParser().parseFromString(await download(link), "image/svg+xml");
                if (svg.querySelector("parsererror, .spot, [stroke^=var]") || !svg.querySelector("desc") ||
                    svg.querySelector("rect").getAttribute("fill") !== paper) {
                    return false;
                }
            }
        }
        return true;
    },

    "offers the data of every frame": async (root) => {
        const csv = await download(root.querySelector("#chart_frames-waves a[download*='.csv']"));
        return csv.startsWith("panel,series,x,value") && csv.match(/^queue,/gm).length === 1200;
    },

    "cuts off no table or code on a phone, and keeps the contents in sight": () => {
        const phone = page("phone");
        const parts = shown(phone, ".scroll, pre");
        parts.at(-1).scrollIntoView();
        return allOf(parts, (part) => part.scrollWidth <= part.clientWidth + 1) &&
            all(phone, ".cards").length > 0 && isOnScreen(phone.querySelector(".contents summary"));
    },

    "keeps the filter, the sorting and the open sections over a reload": async (root) => {
        const opened = openSections(root);
        all(root, ".filter input[value=queue], .filter input[value=slab]").forEach((box) => box.click());
        await after(document.getElementById("desktop"), (view) => view.location.reload());
        return openSections(page("desktop")) === opened && until(() => isFilteredAndSorted(page("desktop")));
    },

    "and when the reader leaves and comes back": async () => {
        const frame = document.getElementById("desktop");
        await after(frame, (view) => view.location.assign("points/report.html"));
        await after(frame, (view) => view.history.back());
        return until(() => isFilteredAndSorted(page("desktop")));
    },
};

addEventListener("load", async () => {
    for (const [name, check] of Object.entries(checks)) {
        try {
            console.log(`${await check(page("desktop")) ? "passed" : "FAILED"}: ${name}`);
        } catch (error) {
            console.log(`FAILED: ${name}: ${error}`);
        }
    }
    console.log("all checked");
});
