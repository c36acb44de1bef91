// What is handed in to Check or Mark: pasted text, or files. It is the service that reads it.

import { TYPING_MS } from "./activity.js";
import { asClues, asJson, fromAnswer, gridOf } from "./cells.js";
import { Problem, refusalOnly } from "./client.js";
import { onField, onSubmit } from "./dom.js";
import { revealResult } from "./report.js";
import { change, keep, randomSeed } from "./state.js";

export const defaults = {
  text: "", // in the box for pasting
  reading: "", // "text", or the key of some opened files
};
export const MOST_IN_URL = 100_000; // characters

const opened = new Map(); // lists of files by their key, since no address can hold them

// `form` has the box for pasting. The view's file input follows the button that opens it. A view
// that `follows()` the box is drawn again as it is edited. For any other the text is only a draft.
export function start(form, follows = () => false) {
  const picker = form.closest("section").querySelector("[type=file]");
  onField(form, ({ text }) => {
    if (follows()) reopenText(text);
    else if (text.length <= MOST_IN_URL) keep({ text });
  });
  onSubmit(form, () => openText(form.elements.text.value));
  picker.previousElementSibling.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files.length) openFiles([...picker.files]);
    picker.value = ""; // so that the same file can be opened again
  });
}

export function openText(text) {
  if (text.length > MOST_IN_URL) return openFiles([new File([text], "pasted text")]);
  change({ reading: "text", text });
  revealResult();
}

function reopenText(text) {
  if (text.length > MOST_IN_URL) return openText(text);
  change({ reading: text.trim() && "text", text }, { replace: true, memo: { wait: TYPING_MS } });
}

function openFiles(files) {
  const key = `file${randomSeed()}`;
  opened.set(key, files);
  change({ reading: key, text: "" });
  revealResult();
}

// The service puts the name of each file in a form before the names inside it. So a lone file goes
// bare, unless it is empty, when its name is all that there is to tell.
export function bodyOf({ reading, text }) {
  if (reading === "text") return text;
  const files = opened.get(reading);
  if (!files) throw new Problem("A link cannot hold a file. Open it again.");
  return files.length === 1 && files[0].size ? files[0] : files;
}

export const namesOf = ({ reading }) => opened.get(reading)?.map(({ name }) => name) ?? [];

// The entries, or the refusal, without blanks and with them. With blanks a grid keeps its empty
// cells, but a 0 may be taken for one, and the order is limited.
export async function readBothWays(ask, body, { order = "", quietly } = {}) {
  const attempt = (blanks) =>
    ask("squares/read", { order, blanks }, { body, quietly }).catch(refusalOnly);
  const [plain, partial] = await Promise.all([attempt(""), attempt(true)]);
  return { plain, partial };
}

// A typed grid with each number in plain digits, and each mark for a blank as an empty cell.
export async function asRead(ask, grid) {
  const options = { body: asJson(grid), quietly: true };
  const [{ square, problem }] = (await ask("squares/read", { blanks: true }, options)).squares;
  if (problem) throw Problem.of(problem);
  return fromAnswer(square);
}

// Commas part the cells of verify's `clues`, so the service first reads a clue such as 1,008.
export async function cluesParameter(ask, clues) {
  if (!clues.flat().some((clue) => clue.includes(","))) return asClues(clues);
  const read = await asRead(ask, clues);
  return asClues(gridOf(clues.length, (row, col) => read[row][col] || clues[row][col]));
}
