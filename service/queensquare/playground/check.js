// Checking, mending and completing a square. Cells stay strings, so none is ever rounded.

import { actionsOf } from "./client.js";
import { byId, element, onSubmit } from "./dom.js";
import * as editor from "./editor.js";

const act = actionsOf(byId("check"));
const EXACT = { ints: "string" };
const LARGEST_EDITED = 32;
const HEADLINES = {
  pandiagonal: "Pandiagonal",
  magic: "Magic",
  semi_magic: "Only semi-magic",
  not_magic: "Not magic",
};

let goal = null; // a puzzle's magic constant
let fix = null;

export function start() {
  onSubmit(byId("paste"), readPasted);
  onSubmit(byId("puzzle"), takePuzzle);
  byId("editor").addEventListener("input", () => act(check));
  byId("fill").addEventListener("click", () => act(fill));
  byId("clear").addEventListener("click", () => load(editor.cells().map((row) => row.map(() => null))));
  byId("apply-fix").addEventListener("click", () => {
    for (const change of fix) editor.write(change.row, change.col, change.new);
    editor.focus(fix[0].row, fix[0].col); // the button is about to vanish
    act(check);
  });
  if (editor.cells().length) return; // a square was handed over
  act(async (ask) => {
    editor.show((await ask("squares/4", EXACT)).square);
    await check(ask);
  });
}

export function handOver(square) {
  load(square);
  location.hash = "check";
}

function load(square) {
  goal = null;
  editor.show(square);
  act(check);
}

const asBody = (square) => JSON.stringify(square).replaceAll(/"(-?(?:0|[1-9]\d*))"/g, "$1");

function report(headline, findings = [], verdict = null) {
  fix = verdict?.fix;
  byId("verdict").textContent = headline;
  byId("findings").replaceChildren(...findings.map((text) => element("li", {}, text)));
  byId("apply-fix").hidden = !fix;
  editor.mark(verdict);
}

async function check(ask, quietly = false) {
  const square = editor.cells();
  const blanks = square.flat().filter((cell) => cell === null).length;
  if (blanks) {
    const aim = goal ? [`Use each of 1 to ${square.length ** 2} once. Every line sums to ${goal}.`] : [];
    return report(`${blanks} blank${blanks > 1 ? "s" : ""} to fill.`, aim);
  }
  try {
    showVerdict(await ask("squares/verify", { sums: true, ...EXACT }, { body: asBody(square), quietly }));
  } catch (error) {
    if (asBody(square) === asBody(editor.cells())) report("No verdict.");
    throw error;
  }
}

function showVerdict(verdict, shown = verdict) {
  const constant = verdict.magic_constant === null ? "" : `, with constant ${verdict.magic_constant}`;
  report(`${HEADLINES[verdict.classification]}${constant}.`, findings(verdict), shown);
}

function findings(verdict) {
  const flags = ["normal", "associative", "most_perfect", "bordered"].filter((flag) => verdict[flag]);
  const { violations, violation_count: count, duplicates, missing, order4 } = verdict;
  return [
    flags.length && `It is ${flags.join(", ").replace("_", "-")}.`,
    order4?.dudeney_type && `Dudeney type ${order4.dudeney_type}, number ${order4.frenicle_index} of the 880.`,
    count && `${count} line${count > 1 ? "s miss" : " misses"} ${violations[0].expected}.`,
    duplicates.length && `Repeated: ${duplicates.join(", ")}.`,
    missing?.length && `Missing: ${missing.join(", ")}.`,
    ...(verdict.fix ?? []).map((c) => `Fix: at row ${c.row}, column ${c.col}, change ${c.old} to ${c.new}.`),
    ...verdict.notes,
  ].filter(Boolean);
}

function readPasted() {
  const body = byId("paste").elements.text.value;
  goal = null;
  act(async (ask) => {
    const verdict = await ask("squares/verify", { sums: true, ...EXACT }, { body }).catch((error) => {
      // It may have blanks. The route that fills them decides.
      if (error.type !== "/problems/not-a-square") throw error;
    });
    if (!verdict) return fill(ask, body);
    if (verdict.order > LARGEST_EDITED) {
      editor.show([]);
      return showVerdict(verdict, null);
    }
    // Shifting by nothing gives the cells back just as the service read them.
    const same = { ops: "shift:0:0", ...EXACT };
    editor.show((await ask("squares/transform", same, { body, quietly: true })).square);
    showVerdict(verdict);
  });
}

async function fill(ask, pasted) {
  const clues = pasted ? null : editor.cells();
  const answer = await ask("squares/complete", { numbers: goal ? "normal" : "", ...EXACT }, { body: pasted ?? asBody(clues) });
  if (answer.status === "impossible") return report("It cannot be completed.", [answer.reason]);
  if (answer.status === "unknown") return report("The search ran out of time.");
  editor.show(answer.square, clues);
  await check(ask, true);
}

function takePuzzle() {
  const { order, difficulty } = byId("puzzle").elements;
  const which = { difficulty: difficulty.value, seed: Math.floor(Math.random() * 1e6) };
  act(async (ask) => {
    const puzzle = await ask(`squares/${order.valueAsNumber}/puzzle`, which);
    goal = puzzle.magic_constant;
    editor.show(puzzle.square, puzzle.square);
    await check(ask);
  });
}
