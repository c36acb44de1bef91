// Marking a class: a question, everyone's answers, and the service's verdict on each.

import { TYPING_MS, act } from "./activity.js";
import * as cells from "./cells.js";
import { byId, element, enable, fillForm, onClick } from "./dom.js";
import { Editor } from "./editor.js";
import * as question from "./question.js";
import { report } from "./report.js";
import { MOST_ROWS, hideRoster, showRoster } from "./roster.js";
import * as source from "./source.js";
import { change, link } from "./state.js";
import { counted, listed } from "./words.js";

export const defaults = {
  order: "",
  clues: "", // the puzzle that was set, as a grid; see cells.js
  ...question.defaults,
  ...source.defaults,
};
const [form, handIn] = [byId("mark-question"), byId("hand-in")];
const editor = new Editor(byId("clues"), { onEdit: editClues, exit: byId("open-class") });

let state, asked;
let clues; // a grid, once the order is known

export function start() {
  question.start(form, "Any, all different");
  source.start(handIn);
  onClick("example", () => source.openText(byId("example-class").content.textContent.trim()));
  onClick("download-report", download);
}

export function show(shown, { wait }) {
  state = shown;
  asked = question.show(form, state, Number(state.order));
  for (const each of [form, handIn]) fillForm(each, state, defaults);
  showClues();
  enable("download-report", false);
  byId("no-class").hidden = Boolean(state.reading);
  if (!state.reading) {
    hideRoster();
    return report("Open the class's work.");
  }
  report("Marking…");
  act({ doing: "Marking…", wait, failed }, mark);
}

// Clues that were typed for another order wait unused, since an order is typed digit by digit.
function showClues() {
  const [order, [written]] = [Number(state.order), cells.fromUrl(state.clues)];
  const fits = Number.isInteger(order) && order > 0 && order <= cells.LARGEST_EDITED;
  clues = fits && (written?.length === order ? written : cells.gridOf(order, () => ""));
  byId("clues-frame").hidden = !clues;
  byId("no-clues").hidden = Boolean(clues);
  if (clues) editor.show(clues, () => "given");
  if (hasClues()) byId("clues").closest("details").open = true;
}

const hasClues = () => clues && cells.countBlanks(clues) < clues.length ** 2;

function editClues(changes) {
  const options = { replace: changes.length === 1, memo: { wait: TYPING_MS } };
  change({ clues: cells.toUrl(cells.withCells(clues, changes)) }, options);
}

const parameters = () => ({
  order: state.order,
  clues: hasClues() ? cells.asClues(clues) : "",
  ...question.parametersOf(asked),
});

function failed() {
  report("Nothing is marked.");
  hideRoster();
}

async function mark(ask) {
  const body = source.bodyOf(state);
  const { summary, results } = await ask("squares/verify/batch", parameters(), { body });
  const grids = await gridsOf(ask, body, results);
  const files = source.namesOf(state);
  const notes = results[0].notes.filter((note) => results.every((r) => r.notes.includes(note)));
  const rows = results.slice(0, MOST_ROWS).map((verdict, index) => ({
    ...verdict,
    name: verdict.name ?? (results.length === 1 ? files[0] : null) ?? `Square ${index + 1}`,
    notes: verdict.notes.filter((note) => !notes.includes(note)),
    grid: grids[index],
    href: grids[index] && linkToCheck(grids[index]),
  }));
  showRoster(rows, asked, files.length > 3 ? counted(files.length, "file") : listed(files));
  const { total, correct, unreadable } = summary;
  report(`${correct} of ${total} correct.${unreadable ? ` ${unreadable} cannot be read.` : ""}`, [
    total > MOST_ROWS && `The first ${MOST_ROWS} are shown. The report has them all.`,
    ...notes,
  ]);
  enable("download-report", true);
}

// Each entry's cells, to show beside its verdict. Only an entry that has no verdict is taken from
// the reading with blanks, so that one pupil's blank cannot turn another's 0 into one.
async function gridsOf(ask, body, results) {
  if (results.length > MOST_ROWS || results.some(({ order }) => order > cells.LARGEST_EDITED)) {
    return [];
  }
  const { plain, partial } = await source.readBothWays(ask, body, { ...state, quietly: true });
  return results.map(({ name, problem }, index) => {
    const { squares } = problem ? partial : plain;
    const entry = squares?.length === results.length && squares[index];
    return entry.name === name && entry.square && cells.fromAnswer(entry.square);
  });
}

const linkToCheck = (grid) =>
  link("check", { grid: cells.toUrl(grid), ...asked, clues: clues ? cells.toUrl(clues) : "" });

function download() {
  act({ doing: "Writing the report…" }, async (ask) => {
    const options = { body: source.bodyOf(state), read: (response) => response.blob() };
    const table = await ask("squares/verify/batch", { ...parameters(), format: "csv" }, options);
    element("a", { href: URL.createObjectURL(table), download: "marks.csv" }).click();
  });
}
