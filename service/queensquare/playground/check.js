// Checking, mending and completing a square.

import { TYPING_MS, act, complain } from "./activity.js";
import * as cells from "./cells.js";
import { hideCollection, judgeAll, showCollection } from "./collection.js";
import * as completion from "./completion.js";
import { byId, enable, fillForm, onClick, onField, onSubmit } from "./dom.js";
import { Editor } from "./editor.js";
import * as reading from "./reading.js";
import { report, revealResult } from "./report.js";
import { change } from "./state.js";
import { findings, headline, linesOf, toneOf } from "./verdict.js";
import { counted } from "./words.js";

export const defaults = {
  grid: "16,3,2,13;5,10,11,8;9,6,7,12;4,15,14,1", // Dürer's. There may be several; see cells.js
  pick: "0", // which of them is shown
  filled: "", // the cells that the service filled, counted in reading order
  text: "", // in the box for pasting
  reading: "", // "text" or "file", until that has become a grid
  ...completion.defaults,
};
const GLANCE_SECONDS = 1; // of search, to see whether a grid with blanks can be completed at all
const UNFINISHED_MS = 2000; // before a - or a 3/ is called a mistake
const [sizeForm, numbersForm] = [byId("empty"), byId("numbers")];
const editor = new Editor(byId("editor"), {
  onEdit: edit,
  onPasteSquare: reading.openText,
  exit: byId("check-hint"),
});

let state, grids, picked, grid, filled; // the URL's state, and what it holds
let fix; // the verdict's

export function start() {
  reading.start();
  sizeForm.elements.size.max = cells.LARGEST_EDITED;
  onSubmit(sizeForm, startEmpty);
  onField(numbersForm, (field, typed) => {
    change(field, { replace: typed, memo: { wait: typed ? TYPING_MS : 0 } });
  });
  onSubmit(numbersForm, revealResult);
  onClick("fill", () => solve({ oneStep: false }));
  onClick("check-hint", () => solve({ oneStep: true }));
  onClick("zeros-as-blanks", () => {
    const blanked = zeros().map((cell) => ({ ...cell, value: "" }));
    editor.focus(blanked[0]); // the button is about to vanish
    change(written(blanked));
  });
  onClick("apply-fix", () => {
    editor.focus(fix[0]); // the button is about to vanish
    change(written(fix.map((each) => ({ ...each, value: each.new }))));
  });
}

// The memo's `remarks` come before the findings, and `pointed` is a cell to look at. With `reveal`,
// the grid is new and should be on the screen.
export function show(shown, { wait, remarks = [], pointed, reveal }) {
  state = shown;
  grids = state.reading ? [] : cells.fromUrl(state.grid);
  picked = grids[Number(state.pick)] ? Number(state.pick) : 0;
  grid = grids[picked];
  filled = new Set(state.filled.split(",").filter(Boolean).map(Number));
  showControls();
  report(grid ? "Checking…" : "No verdict.");
  if (state.reading) return reading.show(state);
  if (!grid) return complain({ message: "This link holds a square that is too large to edit." });
  editor.show(grid, (cell) => (filled.has(indexOf(cell)) ? "filled" : "given"));
  if (pointed) editor.pointAt(pointed);
  if (reveal) revealResult();
  act({ doing: "Checking…", wait, failed }, async (ask) => {
    if (grids.length > 1) {
      showCollection(await judgeAll(ask, grids), picked, (pick) => change({ pick, filled: "" }));
    }
    await (cells.countBlanks(grid) ? judgePartial : judgeFull)(ask, remarks);
  });
}

function showControls() {
  for (const form of [byId("paste"), numbersForm]) fillForm(form, state, defaults);
  for (const part of numbersForm.querySelectorAll("[data-for]")) {
    part.hidden = part.dataset.for !== state.numbers;
  }
  byId("editor-frame").hidden = !grid;
  byId("source").hidden = !state.reading;
  byId("filled-key").hidden = !filled.size;
  for (const id of ["apply-fix", "zeros-as-blanks"]) byId(id).hidden = true;
  for (const id of ["fill", "check-hint"]) enable(id, grid && cells.countBlanks(grid));
  if (grids.length < 2) hideCollection();
}

function failed({ facts }) {
  report("No verdict.");
  editor.markWrong(facts);
  if (facts.retry) hideCollection();
}

async function judgePartial(ask, remarks) {
  report(`${counted(cells.countBlanks(grid), "blank")} to fill.`, remarks);
  const glance = { ...completion.parametersOf(state), timeout: GLANCE_SECONDS };
  const { status, reason } = await completion.complete(ask, grid, glance, { quietly: true });
  if (status === "impossible") reportImpossible(reason, remarks);
}

function reportImpossible(reason, remarks = []) {
  report("It cannot be completed.", [completion.forTheForm(reason), ...remarks], "bad");
}

async function judgeFull(ask, remarks) {
  const options = { body: cells.asJson(grid), quietly: filled.size > 0 };
  const verdict = await ask("squares/verify", { sums: true }, options);
  const broken = verdict.magic && (await completion.whyNotAsChosen(ask, grid, state));
  const sentences = [broken, ...remarks, ...findings(verdict)];
  if (broken) report("Magic, but not with the numbers or the rules that you chose.", sentences);
  else report(headline(verdict), sentences, toneOf(verdict));
  fix = verdict.fix;
  byId("apply-fix").hidden = !fix;
  byId("zeros-as-blanks").hidden = verdict.magic || !zeros().length;
  editor.showFix(fix ?? []);
  editor.showSums(linesOf(verdict.sums, verdict.violations[0]?.expected));
}

const zeros = () => cells.cellsOf(grid).filter(({ value }) => value.trim() === "0");
const indexOf = ({ row, col }) => row * grid.length + col;

// The state with these cells changed.
function written(changes, { byService = false } = {}) {
  const indexes = changes.map(indexOf);
  const others = [...filled].filter((index) => !indexes.includes(index));
  return {
    grid: cells.toUrl(...grids.with(picked, cells.withCells(grid, changes))),
    filled: (byService ? [...others, ...indexes] : others).join(","),
  };
}

function edit(changes) {
  const wait = /[-/.,]$/.test(changes[0].value) ? UNFINISHED_MS : TYPING_MS;
  const values = completion.wholeList(state.values, grid);
  change({ ...written(changes), values }, { replace: changes.length === 1, memo: { wait } });
}

function startEmpty() {
  const empty = cells.gridOf(sizeForm.elements.size.valueAsNumber, () => "");
  change({ grid: cells.toUrl(empty), pick: 0, filled: "", reading: "" });
  revealResult();
  editor.focus({ row: 0, col: 0 });
}

function solve({ oneStep }) {
  act({ doing: "Searching…", failed }, async (ask) => {
    const parameters = { ...completion.parametersOf(state), explain: oneStep || "" };
    const answer = await completion.complete(ask, grid, parameters);
    const { status, reason, square } = answer;
    if (status === "impossible") return reportImpossible(reason);
    if (status === "unknown") return report("The search ran out of time.", [reason]);
    const { fill, texts = [] } = oneStep ? completion.firstStep(answer) : {};
    const changes = fill ? [fill] : completion.cellsFound(grid, square);
    const values = completion.wholeList(state.values, grid);
    const memo = { remarks: [...texts, ...completion.numbersUsed(answer)], pointed: fill };
    change({ ...written(changes, { byService: true }), values }, { memo });
  });
}
