// Solving a puzzle. Its clues come from the service each time, so no link can change them.

import { TYPING_MS, act } from "./activity.js";
import { countBlanks, fromUrl, gridOf, toUrl, withCells } from "./cells.js";
import { complete, firstStep } from "./completion.js";
import { offerDifficulties, offerOrders } from "./difficulty.js";
import { byId, enable, fillForm, onClick, onField, setItems } from "./dom.js";
import { Editor } from "./editor.js";
import { firstMistake, mark, unusedNumbers } from "./marking.js";
import { report, revealResult } from "./report.js";
import { change, randomSeed } from "./state.js";
import { counted, placeOf } from "./words.js";

export const defaults = { order: "4", difficulty: "easy", seed: "", answer: "" };
const form = byId("puzzle-options");
const editor = new Editor(byId("puzzle-grid"), {
  onEdit: (changes) => write(changes, { replace: changes.length === 1, memo: { wait: TYPING_MS } }),
  exit: byId("puzzle-hint"),
  inputMode: "numeric",
});

let puzzle; // the service's, with `which` one it is
let grid; // its clues and the player's numbers

export function start() {
  offerOrders(form.elements.order);
  onField(form, takeAnother);
  onClick("new-puzzle", takeAnother);
  onClick("restart", () => change({ answer: "" }));
  onClick("puzzle-hint", hint);
  onClick("reveal", () => change({ answer: toUrl(puzzle.solution) }, { memo: { revealed: true } }));
}

function takeAnother(field) {
  change({ ...field, seed: randomSeed(), answer: "" });
  revealResult();
}

export function show(state, memo) {
  const { seed, answer } = state;
  if (!seed) return change({ seed: randomSeed() }, { replace: true });
  fillForm(form, state, defaults);
  const order = Number(state.order);
  const difficulty = offerDifficulties(form.elements.difficulty, order, state.difficulty);
  const which = JSON.stringify([order, difficulty, seed]);
  if (puzzle?.which === which) draw(answer, memo);
  else clear();
  act({ wait: memo.wait, failed }, async (ask) => {
    if (!puzzle) {
      puzzle = { ...(await ask(`squares/${order}/puzzle`, { difficulty, seed })), which };
      draw(answer, memo);
    }
    await judge(ask, memo);
  });
}

function clear() {
  puzzle = null;
  byId("puzzle-stage").hidden = true;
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

function draw(answer, { pointed }) {
  const { order, square, magic_constant: sum } = puzzle;
  const [written] = fromUrl(answer);
  grid = gridOf(order, (row, col) => square[row][col] ?? written?.[row]?.[col]);
  byId("puzzle-stage").hidden = false;
  byId("puzzle-rule").textContent =
    `Use each of 1 to ${order ** 2} once, so that every row, column and diagonal sums to ${sum}.`;
  editor.show(grid, (cell) => (isClue(cell) ? "locked" : "filled"));
  if (pointed) editor.pointAt(pointed);
  setItems(byId("unused"), unusedNumbers(grid));
  for (const id of ["puzzle-hint", "reveal"]) enable(id, true);
  enable("restart", answer);
  report(progress() || "Checking…");
}

function write(changes, options) {
  const all = withCells(grid, changes);
  const own = gridOf(puzzle.order, (row, col) => (isClue({ row, col }) ? "" : all[row][col]));
  change({ answer: toUrl(own) }, options);
}

async function judge(ask, { remarks = [], revealed }) {
  const { solved, lines, wrong, faults } = await mark(ask, grid, puzzle.magic_constant);
  editor.showSums(lines);
  for (const cell of wrong) if (!isClue(cell)) editor.markWrong(cell);
  for (const id of ["puzzle-hint", "reveal"]) enable(id, !solved);
  if (revealed) report("This is the answer.");
  else if (solved) report(`Solved! Every line sums to ${puzzle.magic_constant}.`, remarks, "good");
  else if (progress()) report(progress(), [...remarks, ...faults]);
  else report("Not solved yet.", [...remarks, ...faults], "bad");
}

// A wrong number is pointed out first, since no working could go on from it.
function hint() {
  const mistake = firstMistake(grid, puzzle.solution);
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
    write([fill], { memo: { remarks, pointed: fill } });
  });
}
