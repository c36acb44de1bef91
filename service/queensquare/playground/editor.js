// A grid of inputs, with each line's sum beside it.

import { byId, element } from "./dom.js";

let inputs = [];
let sums = {};

// With `clues`, the cells that were not among them are set apart.
export function show(square, clues = null) {
  inputs = square.map((row, r) =>
    row.map((value, c) =>
      element("input", {
        value: value ?? "",
        ariaLabel: `Row ${r}, column ${c}`,
        autocomplete: "off",
        className: clues?.[r][c] === null ? "found" : "",
        onfocus: (event) => event.target.select(),
        onkeydown: (event) => moveFocus(event, r, c),
      }),
    ),
  );
  const sum = (title) => element("td", { className: "sum", title });
  sums = {
    row: square.map((_, r) => sum(`Row ${r}`)),
    column: square.map((_, c) => sum(`Column ${c}`)),
    diagonal: [sum("The diagonal")],
    anti_diagonal: [sum("The anti-diagonal")],
  };
  const line = (...cells) => element("tr", {}, ...cells);
  byId("editor").replaceChildren(
    line(...square.map(() => sum("")), ...sums.anti_diagonal),
    ...inputs.map((row, r) => line(...row.map((input) => element("td", {}, input)), sums.row[r])),
    line(...sums.column, ...sums.diagonal),
  );
  const digits = Math.max(2, ...square.flat().map((value) => String(value ?? "").length));
  byId("editor").style.setProperty("--columns", square.length + 1);
  byId("editor").style.setProperty("--digits", digits);
}

export const cells = () => inputs.map((row) => row.map((input) => input.value.trim() || null));

export const focus = (row, col) => inputs[row]?.[col].focus();

export function write(row, col, value) {
  inputs[row][col].value = value;
}

// Shows a verdict's sums, failing lines and fix, or with null takes them away.
export function mark(verdict) {
  const { rows, columns, diagonal, anti_diagonal } = verdict?.sums ?? {};
  const totals = { row: rows, column: columns, diagonal: [diagonal], anti_diagonal: [anti_diagonal] };
  const expected = verdict?.violations[0]?.expected;
  for (const [line, nodes] of Object.entries(sums)) {
    nodes.forEach((node, index) => {
      const total = totals[line]?.[index];
      node.textContent = total ?? "";
      node.classList.toggle("failing", expected !== undefined && total !== expected);
    });
  }
  for (const input of inputs.flat()) delete input.parentElement.dataset.fix;
  for (const change of verdict?.fix ?? []) {
    inputs[change.row][change.col].parentElement.dataset.fix = `→ ${change.new}`;
  }
}

function moveFocus(event, r, c) {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  focus(r + step, c);
}
