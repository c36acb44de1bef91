// A lesson's figure: cells shaded by their size, and outlined regions with their labels.

import { element } from "./dom.js";

const [LIGHTEST, DEEPEST] = [4, 38]; // percent of blue, under which the text is easy to read

export function figure({ title, cells, regions = [] }) {
  const labels = cells.flat().filter(Boolean);
  const numbers = labels.map(valueOf).filter(Number.isFinite);
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const shaded = (label, row, col) => {
    const cell = placed(element("span", { role: "cell" }, label ?? ""), { row, col });
    const share = label ? (valueOf(label) - least) / (most - least) : NaN;
    if (share >= 0)
      cell.style.setProperty("--shade", `${LIGHTEST + share * (DEEPEST - LIGHTEST)}%`);
    return cell;
  };
  const rows = cells.map((line, row) =>
    element("div", { role: "row" }, ...line.map((label, col) => shaded(label, row, col))),
  );
  const grid = element("div", { className: "figure", role: "table", ariaLabel: title }, ...rows);
  grid.append(...regions.map(outline));
  grid.style.setProperty("--columns", cells[0].length);
  grid.style.setProperty("--longest", Math.max(1, ...labels.map(({ length }) => length)));
  const frame = element("div", { className: "scroll", tabIndex: 0 }, grid);
  return element("figure", {}, element("figcaption", {}, title), frame);
}

// The label sits where four cells meet, near the middle, and so hides no number.
function outline(region) {
  const label = element("b", { hidden: !region.label }, region.label);
  const middle = (length) => `${(100 * Math.floor(length / 2)) / length}%`;
  Object.assign(label.style, { top: middle(region.height), left: middle(region.width) });
  return placed(element("div", { className: "region" }, label), region);
}

// Rounded, which a shade can afford.
function valueOf(label) {
  const [numerator, denominator = 1] = label.split("/");
  return numerator / denominator;
}

function placed(node, { row, col, height = 1, width = 1 }) {
  node.style.gridArea = `${row + 1} / ${col + 1} / span ${height} / span ${width}`;
  return node;
}
