// Solving a puzzle. Its clues come from the service each time, so no link can change them.

import { TYPING_MS, act } from "./activity.js";
import {
  cellsOf,
  countBlanks,
  fromAnswer,
  fromUrl,
  gridOf,
  isBlank,
  toUrl,
  withCells,
} from "./cells.js";
import { complete, firstStep } from "./completion.js";
import { offerDifficulties, offerOrders } from "./difficulty.js";
import { byId, enable, fillForm, onClick, onField, setItems } from "./dom.js";
import { Editor } from "./editor.js";
import { progressOf, unusedNumbers } from "./progress.js";
import { report, revealFinding, revealResult } from "./report.js";
import { change, inFull, isOn, link, randomSeed } from "./state.js";
import { counted, placeOf } from "./words.js";

export const defaults = {
  order: "4",
  difficulty: "easy",
  seed: "",
  answer: "", // the player's own cells, as a grid; see cells.js
  hints: "0", // how many of them a hint filled
  shown: "", // whether the solution is shown in their place
  reveal: "yes", // whether it may be
};
const AFRESH = { answer: "", hints: 0, shown: "" };
const form = byId("puzzle-options");
const editor = new Editor(byId("puzzle-grid"), {
  onEdit: (changes) => write(changes, { replace: changes.length === 1, memo: { wait: TYPING_MS } }),
  exit: byId("puzzle-hint"),
  inputMode: "numeric",
});

let state;
let puzzle; // the service's, with `which` one it is
let grid; // its clues and the player's numbers

export function start() {
  offerOrders(form.elements.order);
  onField(form, takeAnother);
  onClick("new-puzzle", takeAnother);
  onClick("restart", () => change(AFRESH));
  onClick("puzzle-hint", hint);
  onClick("reveal", () => change({ shown: 1 }));
  byId("no-reveal").addEventListener("input", showLinks);
}

function takeAnother(field) {
  change({ ...field, ...AFRESH, seed: randomSeed(), reveal: defaults.reveal });
  revealResult();
}

export function show(shown, memo) {
  state = shown;
  const { seed } = state;
  if (!seed) return change({ seed: randomSeed() }, { replace: true });
  fillForm(form, state, defaults);
  const order = Number(state.order);
  const difficulty = offerDifficulties(form.elements.difficulty, order, state.difficulty);
  const which = JSON.stringify([order, difficulty, seed]);
  byId("reveal").hidden = byId("no-reveal").parentElement.hidden = !isOn(state.reveal);
  if (puzzle?.which === which) draw(memo);
  else clear();
  act({ wait: memo.wait, failed }, async (ask) => {
    if (!puzzle) {
      puzzle = { ...(await ask(`squares/${order}/puzzle`, { difficulty, seed })), which };
      draw(memo);
    }
    if (!isRevealed()) await judge(ask, memo);
  });
}

function clear() {
  puzzle = null;
  byId("puzzle-stage").hidden = byId("share").hidden = true;
  byId("puzzle-rule").textContent = "Fill the blanks, so that every line has the same sum.";
  for (const id of ["puzzle-hint", "restart", "reveal"]) enable(id, false);
  report("Setting a puzzle…");
}

function failed({ facts }) {
  report(puzzle ? "No verdict." : "There is no puzzle yet.");
  editor.markWrong(facts);
}

const isClue = ({ row, col }) => puzzle.square[row][col] !== null;
const progress = () => countBlanks(grid) && `${counted(countBlanks(grid), "blank")} to fill.`;

// A player's answer never holds the clues. One that does is the solution, as the links of release
// 1.1 have it after "Show the answer".
const isRevealed = () =>
  (isOn(state.shown) && isOn(state.reveal)) || state.answer === toUrl(puzzle.solution);

function draw({ remarks = [], pointed }) {
  const { order, square, solution, magic_constant: sum } = puzzle;
  const revealed = isRevealed();
  const [written] = revealed ? [solution] : fromUrl(state.answer);
  grid = gridOf(order, (row, col) => square[row][col] ?? written?.[row]?.[col]);
  byId("puzzle-stage").hidden = byId("share").hidden = false;
  byId("puzzle-rule").textContent =
    `Use each of 1 to ${order ** 2} once, so that every row, column and diagonal sums to ${sum}.`;
  editor.show(grid, (cell) => (isClue(cell) ? "locked" : revealed ? "revealed" : "filled"));
  setItems(byId("unused"), unusedNumbers(grid));
  for (const id of ["puzzle-hint", "reveal"]) enable(id, !revealed);
  enable("restart", state.answer || revealed);
  showLinks();
  report(revealed ? "This is the answer." : progress() || "Checking…", remarks);
  if (!pointed) return;
  revealFinding(0);
  editor.pointAt(pointed);
}

// They name the puzzle alone, with nothing that was typed, hinted or shown.
function showLinks() {
  const { order, difficulty, square } = puzzle;
  const reveal = byId("no-reveal").checked ? "no" : state.reveal;
  const clean = link("puzzle", { order, difficulty, seed: state.seed, reveal });
  byId("puzzle-link").textContent = inFull(clean);
  const clues = toUrl(fromAnswer(square));
  byId("mark-puzzle").href = link("mark", { order, numbers: "normal", clues });
}

function write(changes, options, more = {}) {
  const all = withCells(grid, changes);
  const own = gridOf(puzzle.order, (row, col) => (isClue({ row, col }) ? "" : all[row][col]));
  change({ answer: toUrl(own), ...more }, options);
}

async function judge(ask, { remarks = [] }) {
  const { solved, faults, lines, repeated } = await progressOf(ask, grid, puzzle);
  editor.showSums(lines);
  for (const cell of repeated) if (!isClue(cell)) editor.markWrong(cell);
  for (const id of ["puzzle-hint", "reveal"]) enable(id, !solved);
  const praise = hintsGiven() ? `Solved, with ${counted(hintsGiven(), "hint")}.` : "Solved!";
  if (solved) report(`${praise} Every line sums to ${puzzle.magic_constant}.`, remarks, "good");
  else if (progress()) report(progress(), [...remarks, ...faults]);
  else report("Not solved yet.", [...remarks, ...faults], "bad");
}

const hintsGiven = () => Number(state.hints) || 0;

// A number that differs from the service's solution is pointed out first, since no working could
// go on from it.
function hint() {
  const differs = ({ row, col, value }) => Number(value) !== Number(puzzle.solution[row][col]);
  const mistake = cellsOf(grid).find((cell) => !isBlank(cell.value) && differs(cell));
  if (mistake) {
    const remarks = [`Look again at the ${mistake.value} in ${placeOf(mistake)}.`];
    return change({}, { replace: true, memo: { remarks, pointed: mistake } });
  }
  if (!countBlanks(grid)) return;
  act({ doing: "Working out a step…" }, async (ask) => {
    const answer = await complete(ask, grid, { numbers: "normal", explain: true });
    if (answer.status !== "solved") return report("The search for a hint ran out of time.");
    const { fill, texts } = firstStep(answer);
    const remarks = texts.slice(-1); // the steps before it find the sum, which the page gives
    write([fill], { memo: { remarks, pointed: fill } }, { hints: hintsGiven() + 1 });
  });
}
