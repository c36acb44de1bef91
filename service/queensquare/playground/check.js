// Checking, mending and completing a square.

import { TYPING_MS, act, complain } from "./activity.js";
import * as cells from "./cells.js";
import { Problem, refusalOnly } from "./client.js";
import * as completion from "./completion.js";
import { byId, enable, fillForm, onClick, onSubmit, showPartsFor } from "./dom.js";
import { Editor } from "./editor.js";
import * as question from "./question.js";
import * as reading from "./reading.js";
import { focusReport, report, revealFinding, revealResult } from "./report.js";
import * as source from "./source.js";
import { change } from "./state.js";
import { findings, headline, linesOf, toneOf } from "./verdict.js";
import { counted } from "./words.js";

export const defaults = {
  grid: "16,3,2,13;5,10,11,8;9,6,7,12;4,15,14,1", // Dürer's. There may be several; see cells.js
  pick: "0", // which of them is shown
  // The cells that the service filled, counted in reading order, with ! between grids. One that a
  // fix wrote over has the user's number too, as in 8:3.
  filled: "",
  took: "", // the kind of numbers that it filled them with, until the next edit
  clues: "", // for a square that came from Mark, the puzzle that it answers
  ...source.defaults,
  ...question.defaults,
};
const GLANCE_SECONDS = 1; // of search, to see whether a grid with blanks can be completed at all
const UNFINISHED_MS = 2000; // before a - or a 3/ is called a mistake
const [sizeForm, birthdayForm, numbersForm] = ["empty", "birthday", "numbers"].map(byId);
const editor = new Editor(byId("editor"), {
  onEdit: edit,
  onPasteSquare: (text) => {
    focusReport(); // the grid is about to vanish
    source.openText(text);
  },
  exit: byId("check-hint"),
});

let asked, grids, picked, grid, filledInEach, filled, took, clues; // what the URL holds
let fix; // the verdict's

export function start() {
  source.start(byId("paste"));
  question.start(numbersForm, "The simplest that work");
  sizeForm.elements.size.max = cells.LARGEST_EDITED;
  onSubmit(sizeForm, startEmpty);
  onSubmit(birthdayForm, startBirthday);
  byId("pick").addEventListener("input", ({ target }) => {
    change({ pick: target.value, filled: filledInEach.join("!") });
  });
  onClick("fill", () => solve({ oneStep: false }));
  onClick("check-hint", () => solve({ oneStep: true }));
  onClick("count", count);
  onClick("zeros-as-blanks", () => amend(emptied(zeros())));
  onClick("clear-filled", () => amend(filledCells()));
  onClick("apply-fix", () => {
    const changes = fix.map((each) => ({ ...each, value: each.new }));
    amend(changes, { byService: true });
  });
  onClick("drop-clues", () => {
    focusReport(); // the button is about to vanish
    change({ clues: "" });
  });
}

// The memo's `remarks` come before the findings, and `pointed` is a hint's cell, with the index of
// its `reason` among them. With `reveal`, the grid is new and should be on the screen.
export function show(state, { wait, remarks = [], pointed, reveal }) {
  unpack(state);
  asked = question.show(numbersForm, state, grid?.length);
  fillForm(byId("paste"), state, defaults);
  showControls(state);
  report(grid ? "Checking…" : "No verdict.", remarks);
  if (state.reading) return reading.show(state, { ...asked, ...withoutBirthday() }, stateOf);
  if (!grid) return complain({ message: "This link holds a square that is too large to edit." });
  editor.show(grid, (cell) => (entryOf(cell) ? "filled" : "given"));
  if (pointed) {
    revealFinding(pointed.reason);
    editor.pointAt(pointed);
  }
  if (reveal) revealResult();
  const judge = cells.countBlanks(grid) ? judgePartial : judgeFull;
  act({ doing: "Checking…", wait, failed }, (ask) => judge(ask, remarks));
}

function unpack(state) {
  grids = state.reading ? [] : cells.fromUrl(state.grid);
  picked = grids[Number(state.pick)] ? Number(state.pick) : 0;
  grid = grids[picked];
  const lists = state.filled.split("!").map((list) => list.split(",").filter(Boolean));
  // A single list is that of the grid that is shown.
  filledInEach = grids.map((_, k) => (lists.length > 1 ? lists[k] : lists[k - picked]) ?? []);
  filled = filledInEach[picked] ?? [];
  took = filled.length ? state.took : "";
  [clues] = grid && state.clues ? cells.fromUrl(state.clues) : [];
}

function showControls(state) {
  byId("editor-frame").hidden = !grid;
  byId("source").hidden = !state.reading;
  byId("answering").hidden = !clues;
  if (clues) showPartsFor(byId("answering"), cells.countBlanks(grid) ? "partial" : "full");
  for (const id of ["filled-key", "clear-filled"]) byId(id).hidden = !filled.length;
  for (const id of ["apply-fix", "zeros-as-blanks"]) byId(id).hidden = true;
  for (const id of ["fill", "check-hint"]) enable(id, grid && cells.countBlanks(grid));
  enable("count", grid && cells.countBlanks(grid) + filled.length);
  completion.showWorking([]);
  byId("pick").parentElement.hidden = grids.length < 2;
  byId("pick").replaceChildren(
    ...grids.map((_, k) => new Option(`${k + 1} of ${grids.length}`, k, false, k === picked)),
  );
}

function failed({ facts }) {
  report("No verdict.");
  editor.markWrong(facts);
}

async function judgePartial(ask, remarks) {
  report(`${counted(cells.countBlanks(grid), "blank")} to fill.`, remarks);
  await complete(ask, grid, { timeout: GLANCE_SECONDS }, { quietly: true, remarks });
}

// Gives the service's answer. If that is "impossible", it shows the reason and the working too.
async function complete(ask, puzzle, more, { quietly, remarks = [] } = {}) {
  const parameters = { ...question.parametersOf(asked), ...more };
  completion.showWorking([]);
  const answer = await completion.complete(ask, puzzle, parameters, { quietly });
  if (answer.status !== "impossible") return answer;
  // Only now, since the working of a grid that can be completed may take seconds.
  const explained = await completion.complete(ask, puzzle, { ...parameters, explain: true });
  const steps = explained.explanation.map(({ text }) => text);
  const reason = !steps.join(" ").includes(answer.reason) && forTheForm(answer.reason);
  report("It cannot be completed.", [reason, ...remarks], "bad");
  completion.showWorking(steps);
  return answer;
}

// If no numbers were chosen, the service's own square is marked against those that it took.
async function judgeFull(ask, remarks) {
  const parameters = {
    ...question.parametersOf({ ...asked, numbers: asked.numbers || took }),
    clues: clues ? await source.cluesParameter(ask, clues) : "",
  };
  const options = { body: cells.asJson(grid), quietly: filled.length > 0 };
  const verdict = await ask("squares/verify", { ...parameters, sums: true }, options);
  report(headline(verdict, asked), [...remarks, ...findings(verdict, asked)], toneOf(verdict));
  byId("zeros-as-blanks").hidden = verdict.magic || !zeros().length;
  if (question.multiplies(asked)) return; // the fix and the sums are about adding
  fix = verdict.fix;
  byId("apply-fix").hidden = !fix;
  editor.showFix(fix ?? []);
  editor.showSums(linesOf(verdict.sums, verdict.violations[0]?.expected));
}

const forTheForm = (text) => question.forTheForm(numbersForm, text);
const indexOf = ({ row, col }) => row * grid.length + col;
const zeros = () => cells.cellsOf(grid).filter(({ value }) => value.trim() === "0");
const entryOf = (cell) => filled.find((entry) => parseInt(entry) === indexOf(cell));
const emptied = (places) => places.map((cell) => ({ ...cell, value: "" }));

// Each with the value that it had before the service wrote in it.
const filledCells = () =>
  cells
    .cellsOf(grid)
    .filter(entryOf)
    .map((cell) => ({ ...cell, value: entryOf(cell).split(":")[1] ?? "" }));

const withoutBirthday = () => ({ require: asked.require === "gnomon" ? "" : asked.require });

// The state with other grids, which are no birthday squares and answer no puzzle of Mark's.
const stateOf = (...others) => ({
  grid: cells.toUrl(...others),
  pick: 0,
  filled: "",
  clues: "",
  reading: "",
  ...withoutBirthday(),
});

// The state with these cells changed. A fix's changes have the `old` value.
function written(changes, { byService = false } = {}) {
  const others = filled.filter((entry) => !changes.some((cell) => entryOf(cell) === entry));
  const entries = changes.map(
    (cell) => entryOf(cell) ?? `${indexOf(cell)}${cell.old ? `:${cell.old}` : ""}`,
  );
  return {
    grid: cells.toUrl(...grids.with(picked, cells.withCells(grid, changes))),
    filled: filledInEach.with(picked, byService ? [...others, ...entries] : others).join("!"),
    took: "",
    values: question.wholeList(asked, grid),
  };
}

function edit(changes) {
  const wait = /[-/.,]$/.test(changes[0].value) ? UNFINISHED_MS : TYPING_MS;
  change(written(changes), { replace: changes.length === 1, memo: { wait } });
}

// For a button that changes cells, and then vanishes.
function amend(changes, options) {
  editor.focus(changes[0]);
  change(written(changes, options));
}

function startEmpty() {
  change(stateOf(cells.gridOf(sizeForm.elements.size.valueAsNumber, () => "")));
  revealResult();
  editor.focus({ row: 0, col: 0 });
}

function startBirthday() {
  const [year, month, day] = birthdayForm.elements.date.value.split("-").map(Number);
  const top = [day, month, Math.floor(year / 100), year % 100];
  const dated = cells.gridOf(top.length, (row, col) => (row ? "" : top[col]));
  const memo = { remarks: ["The date is in the top row. Fill in the rest, or let the service."] };
  change({ ...stateOf(dated), ...question.defaults, require: "gnomon" }, { memo });
  revealResult();
}

function solve({ oneStep }) {
  act({ doing: "Searching…", failed }, async (ask) => {
    const answer = await complete(ask, grid, { explain: oneStep || "" });
    if (answer.status === "unknown") report("The search found no answer.", [answer.reason ?? "It ran out of time."]);
    if (answer.status !== "solved") return;
    const { fill, texts } = oneStep ? completion.firstStep(answer, took) : {};
    const memo = oneStep
      ? { remarks: texts, pointed: { ...fill, reason: texts.length - 1 } }
      : { remarks: completion.numbersUsed(answer, asked) };
    const changes = oneStep ? [fill] : completion.cellsFound(grid, answer.square);
    const taken = asked.numbers ? "" : answer.numbers;
    change({ ...written(changes, { byService: true }), took: taken }, { memo });
  });
}

// The question is about the user's own cells, so those that the service filled count as blanks.
function count() {
  const puzzle = cells.withCells(grid, emptied(filledCells()));
  act({ doing: "Counting…", failed: () => report("No count.") }, async (ask) => {
    const answer = await complete(ask, puzzle, { count: true }).catch(refusalOnly);
    if (answer instanceof Problem) throw new Problem(forTheForm(answer.message));
    if (answer.status === "impossible") return;
    report(completion.waysInWords(answer), [
      answer.count > 1 && "Turned and mirrored squares count separately.",
      filled.length && "The cells that the service filled were taken as blanks.",
      ...completion.numbersUsed(answer, asked),
    ]);
  });
}
