// The table of a class: for each pupil a name, the square, the verdict and the reason.

import { cellsOf } from "./cells.js";
import { byId, element, setItems } from "./dom.js";
import { headline } from "./verdict.js";
import { counted } from "./words.js";

export const MOST_ROWS = 500;
const LARGEST_DRAWN = 6; // a larger square is only a link
const [table, fold] = [byId("roster"), byId("reading-notes")];

export function hideRoster() {
  table.hidden = fold.hidden = true;
}

// A row is an entry's verdict or problem, with its `grid` and an `href` to it if those are known.
export function showRoster(rows, asked, caption) {
  table.hidden = false;
  table.caption.textContent = caption;
  table.tBodies[0].replaceChildren(...rows.map((row) => line(row, asked)));
  const notes = rows.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`));
  fold.hidden = !notes.length;
  fold.firstElementChild.textContent = `${counted(notes.length, "note")} on how the work was read`;
  setItems(fold.lastElementChild, notes);
}

function line(row, asked) {
  const { name, correct, problem, faults } = row;
  const verdict = correct ? "Correct" : problem ? "Not marked" : "Not correct";
  const reasons = correct
    ? [headline(row, asked)]
    : (faults?.map(({ text }) => text) ?? [problem.detail]);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, element("bdi", {}, name)),
    element("td", { className: "thumbnail" }, row.grid ? thumbnail(row) : ""),
    element("td", { className: `verdict ${correct ? "good" : "bad"}` }, verdict),
    element("td", { className: "why" }, ...reasons.map((text) => element("p", {}, text))),
  );
}

// The cell that a problem names is crossed, since it may hold a letter that was read as a blank.
function thumbnail({ name, grid, href, problem }) {
  const box = ({ row, col, value }) =>
    row === problem?.row && col === problem.col
      ? element("span", { className: "bad" }, "✗")
      : element("span", {}, value);
  const node = element("a", { href, ariaLabel: `Open ${name} in Check`, title: "Open in Check" });
  if (grid.length > LARGEST_DRAWN || grid.flat().some(({ length }) => length > 4)) {
    node.append(`${grid.length}×${grid.length}`);
  } else {
    node.append(...cellsOf(grid).map(box));
    node.style.setProperty("--columns", grid.length);
  }
  return node;
}
