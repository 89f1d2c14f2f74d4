"use strict";

const tabs = [...document.querySelectorAll("[role=tab]")];

function show(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => show(tab));
  tab.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      const target = tabs.at(next % tabs.length);
      show(target);
      target.focus();
    }
  });
});

// Without this script the tabs stay hidden and the three panels follow one another.
tabs[0].parentElement.hidden = false;
show(tabs[0]);

// As in --order-by: numbers come before other text, and nulls last in both directions.
function compare(left, right, direction) {
  const nulls = left.hasAttribute("data-null") - right.hasAttribute("data-null");
  const [a, b] = [left.textContent, right.textContent];
  const [x, y] = [a, b].map((text) => (text.trim() === "" ? NaN : Number(text)));
  return nulls || direction * (isNaN(x) - isNaN(y) || x - y || (a > b) - (a < b));
}

const table = document.getElementById("preview");
const headings = [...table.tHead.rows[0].cells];
headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const rows = [...table.tBodies[0].rows];
    table.tBodies[0].append(...rows.sort((a, b) => compare(a.cells[column], b.cells[column], direction)));
  });
});
