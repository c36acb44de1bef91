// The board and the two piles: drawing them, and moving about by keyboard.

import { byId, element } from "./dom.js";
import { nameOf } from "./words.js";

const SMALLEST_SIDE = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
// Each mark is a class, and these words for a screen reader.
const MARKS = {
  queen: "the queen",
  legal: "you may move here",
  losing: "losing cell",
  way: "the hint points this way",
  hint: "hint",
  previous: "the queen was here",
  corner: "the corner",
};
const table = byId("board");

let cells = []; // buttons, by a and then b
let onPick;

export function start(pick) {
  onPick = pick;
}

export function sizeFor({ a, b }) {
  return { columns: Math.max(a + 1, SMALLEST_SIDE), rows: Math.max(b + 1, SMALLEST_SIDE) };
}

// When the game is `over`, its whole path is numbered.
export function draw(game) {
  const { path, losing } = game;
  const hadFocus = table.contains(document.activeElement);
  const { columns, rows } = sizeFor(path[0]);
  if (cells.length !== columns || cells[0].length !== rows) layOut(columns, rows);
  const queen = path.at(-1);
  cells.forEach((column, a) => column.forEach((cell, b) => markCell(cell, { a, b }, game)));
  byId("losing-key").hidden = !losing;
  const { a, b } = game.hint?.move?.to ?? queen;
  const focal = cells[a][b];
  makeTabStop(focal);
  if (hadFocus) focal.focus({ preventScroll: true });
  table.style.setProperty("--rows-below", b);
  scrollSidewaysTo(cells[queen.a][queen.b], focal);
  for (const pile of ["a", "b"]) {
    const stones = range(queen[pile]).map(() => element("i"));
    byId(`pile-${pile}`).replaceChildren(...stones);
    byId(`count-${pile}`).textContent = queen[pile];
  }
}

// The queen or the hinted cell, and rows below it (board.css). A tall board overflows a phone.
export function revealFocalCell() {
  table.querySelector('[tabindex="0"]').scrollIntoView({ block: "nearest" });
}

function directionOf(from, to) {
  if (from.b === to.b) return "left";
  return from.a === to.a ? "down" : "diagonal";
}

function markCell(cell, here, { path, over, mayPlay, losing, hint }) {
  const isHere = (other) => other && nameOf(other) === nameOf(here);
  const turn = path.slice(0, -1).findIndex(isHere);
  const marks = {
    queen: isHere(path.at(-1)),
    legal: mayPlay(here),
    losing: losing?.some(isHere),
    way: mayPlay(here) && !hint?.move && hint?.direction === directionOf(path.at(-1), here),
    hint: isHere(hint?.move?.to),
    previous: over ? turn >= 0 : isHere(path.at(-2)),
    corner: here.a + here.b === 0,
  };
  const shown = Object.keys(MARKS).filter((name) => marks[name]);
  cell.className = ["cell", ...shown].join(" ");
  cell.textContent = over && turn > 0 ? turn : "";
  const words = [nameOf(here), ...shown.map((name) => MARKS[name])].join(", ");
  cell.ariaLabel = cell.textContent ? `${words} after move ${turn}` : words;
}

const range = (length) => Array.from({ length }, (_, index) => index);

function layOut(columns, rows) {
  const button = (a, b) =>
    element("button", {
      type: "button",
      onclick: () => onPick({ a, b }),
      onkeydown: (event) => moveFocus(event, a, b),
    });
  cells = range(columns).map((a) => range(rows).map((b) => button(a, b)));
  const square = (a, b) => element("td", { className: (a + b) % 2 ? "" : "dark" }, cells[a][b]);
  const heading = (scope, number) => element("th", { scope }, number);
  const line = (first, cellAt) => element("tr", {}, first, ...range(columns).map(cellAt));
  const lines = range(rows).map((b) => line(heading("row", b), (a) => square(a, b)));
  const axis = line(element("td", { className: "origin" }), (a) => heading("col", a));
  table.replaceChildren(...lines.reverse(), axis);
  table.style.setProperty("--columns", columns);
  table.style.setProperty("--rows", rows);
}

// A wide board scrolls on a phone, so that its cells stay large enough to tap. The queen goes to
// the right edge, since her moves are to her left, unless that would hide the `focal` cell.
function scrollSidewaysTo(queen, focal) {
  const frame = table.parentElement;
  const box = (node) => node.getBoundingClientRect();
  frame.scrollLeft += box(queen).right - box(frame).right;
  const isHidden = box(focal).left < box(frame).left + box(focal).width;
  if (isHidden) frame.scrollLeft += box(focal).right - box(frame).right;
}

// One cell at a time is a tab stop, so that Tab leaves the board.
function makeTabStop(stop) {
  for (const cell of cells.flat()) cell.tabIndex = cell === stop ? 0 : -1;
}

function moveFocus(event, a, b) {
  if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [right, up] = ARROWS[event.key];
  const next = cells[a + right]?.[b + up];
  if (!next) return;
  makeTabStop(next);
  next.focus();
}
