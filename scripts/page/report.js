// Sorting, the filter and tooltips. The page reads the same without them.
"use strict";

// Cells without a number go last, whichever way the column is sorted.
function compareCells(a, b, direction) {
    if (!a.classList.contains("number")) {
        return direction * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    }
    const [x, y] = [Number(a.dataset.value), Number(b.dataset.value)];
    if (Number.isNaN(x) || Number.isNaN(y)) {
        return Number.isNaN(x) - Number.isNaN(y);
    }
    return direction * (x - y);
}

function sortBy(header) {
    const body = header.closest("table").tBodies[0];
    const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of header.parentElement.cells) {
        other.removeAttribute("aria-sort");
    }
    header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const column = header.cellIndex;
    const rows = [...body.rows];
    body.append(...rows.sort((a, b) => compareCells(a.cells[column], b.cells[column], direction)));
}

function setUpSorting() {
    for (const header of document.querySelectorAll("thead th")) {
        const button = document.createElement("button");
        button.append(...header.childNodes);
        header.append(button);
        header.addEventListener("click", () => sortBy(header));
    }
}

// With nothing chosen, everything shows. A line that stands for several is named "a, b".
function applyFilter(known, chosen) {
    const isLeftOut = (name) => chosen.size > 0 && known.has(name) && !chosen.has(name);
    for (const row of document.querySelectorAll("tr[data-strategy]")) {
        row.hidden = isLeftOut(row.dataset.strategy);
    }
    for (const mark of document.querySelectorAll("[data-mark]")) {
        const name = mark.dataset.mark;
        mark.classList.toggle("dimmed", (known.has(name) ? [name] : name.split(", ")).every(isLeftOut));
    }
}

function setUpFilter() {
    const filter = document.querySelector(".filter");
    const boxes = [...filter.querySelectorAll("input")];
    const namesOf = (some) => new Set(some.map((box) => box.value));
    filter.hidden = boxes.length < 2;
    filter.addEventListener("change", () =>
        applyFilter(namesOf(boxes), namesOf(boxes.filter((box) => box.checked))));
    filter.addEventListener("reset", () => applyFilter(namesOf(boxes), new Set()));
}

// The browser's own tooltips are slow, and a finger never gets them.
function setUpTooltips() {
    const tooltip = document.querySelector(".tooltip");
    for (const title of document.querySelectorAll(".spot > title")) {
        title.parentElement.dataset.tip = title.textContent;
        title.remove();
    }
    const follow = (event) => {
        const tip = event.target.dataset?.tip;
        tooltip.hidden = !tip;
        if (!tip) {
            return;
        }
        tooltip.textContent = tip;
        tooltip.style.left = "0";
        const room = document.documentElement.clientWidth - tooltip.offsetWidth - 4;
        const above = event.clientY - tooltip.offsetHeight - 12;
        tooltip.style.left = `${Math.max(4, Math.min(event.clientX + 12, room))}px`;
        tooltip.style.top = `${above > 0 ? above : event.clientY + 18}px`;
    };
    document.addEventListener("pointermove", follow);
    document.addEventListener("pointerdown", follow);
    document.addEventListener("scroll", () => { tooltip.hidden = true; });
}

// On a narrow screen the side bar sits above the report, and should not push it out of sight.
function foldSideBar() {
    if (getComputedStyle(document.body).display !== "grid") {
        for (const part of document.querySelectorAll("aside details")) {
            part.open = false;
        }
    }
}

setUpSorting();
setUpFilter();
setUpTooltips();
foldSideBar();
