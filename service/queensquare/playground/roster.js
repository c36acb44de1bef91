// The table of a class: for each pupil a name, the square, the verdict and the reason.

import { byId, element } from "./dom.js";
import { headline } from "./verdict.js";

export const MOST_ROWS = 500;
const LARGEST_DRAWN = 6; // a larger square is only a link
const table = byId("roster");

export function hideRoster() {
  table.hidden = true;
}

// A row is an entry's verdict or problem. It has its `grid`, and an `href` to it, if those are known.
export function showRoster(rows, asked, caption) {
  table.hidden = false;
  table.caption.textContent = caption;
  table.tBodies[0].replaceChildren(...rows.map((row) => line(row, asked)));
}

function line(row, asked) {
  const { name, correct, problem, faults, notes } = row;
  const verdict = correct ? "Correct" : problem ? "Cannot be read" : "Not correct";
  const reasons = problem ? [problem.detail] : faults.map(({ text }) => text);
  const paragraph = (className) => (text) => element("p", { className }, text);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, element("bdi", {}, name)),
    element("td", { className: "thumbnail" }, row.grid ? thumbnail(row) : ""),
    element("td", { className: `verdict ${correct ? "good" : "bad"}` }, verdict),
    element(
      "td",
      { className: "why" },
      ...(correct ? [headline(row, asked)] : reasons).map(paragraph("")),
      ...notes.map(paragraph("quiet")),
    ),
  );
}

function thumbnail({ name, grid, href }) {
  const node = element("a", { href, ariaLabel: `Open ${name} in Check`, title: "Open in Check" });
  if (grid.length > LARGEST_DRAWN || grid.flat().some(({ length }) => length > 4)) {
    node.append(`${grid.length}×${grid.length}`);
  } else {
    node.append(...grid.flat().map((cell) => element("span", {}, cell)));
    node.style.setProperty("--columns", grid.length);
  }
  return node;
}
