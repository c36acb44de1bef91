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
const MOST_CELLS_READ = 250_000; // for the pictures: 10,000 squares of order 5
const [form, handIn] = [byId("mark-question"), byId("hand-in")];
const editor = new Editor(byId("clues"), { onEdit: editClues, exit: byId("open-class") });

let state, asked;
let order; // as it was typed, or else that of the clues
let clues; // a grid, once the order is known
let marked; // the request that gave the marks that are shown

export function start() {
  question.start(form, "Any, all different");
  source.start(handIn, () => state.reading === "text");
  onClick("example", () => source.openText(byId("example-class").content.textContent.trim()));
  onClick("download-report", download);
}

export function show(shown, { wait }) {
  state = shown;
  showClues();
  asked = question.show(form, state, Number(order));
  for (const each of [form, handIn]) fillForm(each, state, defaults);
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
  const [written] = cells.fromUrl(state.clues);
  const orderOfClues = hasNumbers(written) ? written.length : "";
  order = state.order || orderOfClues;
  form.elements.order.placeholder = orderOfClues ? `${orderOfClues}, as the clues have` : "any";
  const size = Number(order);
  const fits = Number.isInteger(size) && size > 0 && size <= cells.LARGEST_EDITED;
  clues = fits && (written?.length === size ? written : cells.gridOf(size, () => ""));
  byId("clues-frame").hidden = !clues;
  byId("no-clues").hidden = Boolean(clues);
  if (clues) editor.show(clues, () => "given");
  if (hasNumbers(clues)) byId("clues").closest("details").open = true;
}

const hasNumbers = (grid) => grid && cells.countBlanks(grid) < grid.length ** 2;
const areCluesUnused = () => !cells.isBlank(state.clues) && !hasNumbers(clues);

// The order is set too, or the grid would vanish with its last clue.
function editClues(changes) {
  const options = { replace: changes.length === 1, memo: { wait: TYPING_MS } };
  change({ order, clues: cells.toUrl(cells.withCells(clues, changes)) }, options);
}

function failed() {
  report("Nothing is marked.");
  hideRoster();
}

async function mark(ask) {
  const parameters = {
    order,
    clues: hasNumbers(clues) ? await source.cluesParameter(ask, clues) : "",
    ...question.parametersOf(asked),
  };
  const { body, summary, results } = await verdictsOn(ask, source.bodyOf(state), parameters);
  const grids = await gridsOf(ask, body, results);
  const isShared = (note) => results.length > 1 && results.every((r) => r.notes.includes(note));
  const shared = results[0].notes.filter(isShared);
  const rows = results.slice(0, MOST_ROWS).map((verdict, index) => ({
    ...verdict,
    name: verdict.name ?? `No name (${index + 1})`,
    notes: verdict.notes.filter((note) => !shared.includes(note)),
    grid: grids[index],
    href: grids[index] && linkToCheck(grids[index]),
  }));
  const files = source.namesOf(state);
  showRoster(rows, asked, files.length > 3 ? counted(files.length, "file") : listed(files));
  const { total, correct, unreadable } = summary;
  report(`${correct} of ${total} correct.${unreadable ? ` ${unreadable} not marked.` : ""}`, [
    areCluesUnused() && "The clues are for another size, so they are not used.",
    total > MOST_ROWS && `The first ${MOST_ROWS} are shown. The report has them all.`,
    ...shared,
  ]);
  marked = { parameters, body };
  enable("download-report", true);
}

// A lone file with one square and no name is sent again in a form, to be named after the file.
async function verdictsOn(ask, body, parameters) {
  const { summary, results } = await ask("squares/verify/batch", parameters, { body });
  const isNameless = body instanceof File && results.length === 1 && !results[0].name;
  return isNameless ? verdictsOn(ask, [body], parameters) : { body, summary, results };
}

// Each entry's cells, to show beside its verdict. Only an entry that has no verdict is taken from
// the reading with blanks, so that one pupil's blank cannot turn another's 0 into one. That reading
// may cut the entry in another way, so it counts only if it has a blank where the problem is.
async function gridsOf(ask, body, results) {
  if (results.reduce((sum, each) => sum + (each.order ?? 0) ** 2, 0) > MOST_CELLS_READ) return [];
  const { plain, partial } = await source.readBothWays(ask, body, { order, quietly: true });
  return results.slice(0, MOST_ROWS).map(({ name, problem }, index) => {
    const { squares } = problem ? partial : plain;
    const entry = squares?.length === results.length && squares[index];
    const square = entry.name === name && entry.order <= cells.LARGEST_EDITED && entry.square;
    const agrees = square && (!problem || square[problem.row]?.[problem.col] === null);
    return agrees && cells.fromAnswer(square);
  });
}

function linkToCheck(grid) {
  const puzzle = clues && { clues: cells.toUrl(clues), values: question.wholeList(asked, clues) };
  return link("check", { grid: cells.toUrl(grid), ...asked, ...puzzle });
}

function download() {
  act({ doing: "Writing the report…" }, async (ask) => {
    const { parameters, body } = marked;
    const options = { body, read: (response) => response.blob() };
    const table = await ask("squares/verify/batch", { ...parameters, format: "csv" }, options);
    element("a", { href: URL.createObjectURL(table), download: "marks.csv" }).click();
  });
}
