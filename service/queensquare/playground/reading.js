// Pasted text or an opened file, until the service has read it into grids for Check.

import { act, complain } from "./activity.js";
import { LARGEST_EDITED, fromAnswer, toUrl } from "./cells.js";
import { Problem, refusalOnly } from "./client.js";
import { showCollection } from "./collection.js";
import { byId, onClick, onField, onSubmit } from "./dom.js";
import { focusReport, report, revealResult } from "./report.js";
import { change, keep } from "./state.js";
import { findings, headline, toneOf } from "./verdict.js";

const MOST_IN_URL = 100_000; // characters
const form = byId("paste");

let file; // the last one opened, which no URL can hold

export function start() {
  onField(form, ({ text }) => text.length <= MOST_IN_URL && keep({ text }));
  onSubmit(form, () => openText(form.elements.text.value));
  onClick("open-file", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) openFile(target.files[0]);
    target.value = ""; // so that the same file can be opened again
  });
}

export function openText(text) {
  if (byId("editor").contains(document.activeElement)) focusReport();
  if (text.length > MOST_IN_URL) return openFile(new File([text], "pasted text"));
  change({ reading: "text", text });
  revealResult();
}

function openFile(opened) {
  file = opened;
  change({ reading: "file", text: "" });
  revealResult();
}

export function show({ reading, text }) {
  const body = reading === "text" ? text : file;
  byId("source").textContent = body?.name ?? body ?? "";
  if (body === undefined) return complain({ message: "A link cannot hold a file. Open it again." });
  report("Reading…");
  act({ doing: "Reading…", failed }, async (ask) => {
    const isSmall = (body.size ?? body.length) <= MOST_IN_URL;
    if (isSmall && handOver(await entriesIn(ask, body))) return;
    showWithoutGrid((await ask("squares/verify/batch", {}, { body })).results);
  });
}

function failed({ facts }) {
  if (facts.retry) report("No verdict.");
  else report("It cannot be read as a square.", [], "bad");
}

// With blanks allowed, a grid keeps its empty cells; but a 0 may be taken for one, and the order is
// limited. So the plain reading holds unless the other has fewer problems.
async function entriesIn(ask, body) {
  const attempt = (blanks) => ask("squares/read", { blanks }, { body }).catch(refusalOnly);
  const [plain, partial] = await Promise.all([attempt(""), attempt(true)]);
  if (!plain.squares && !partial.squares) throw partial.facts.limit_name ? plain : partial;
  const problems = ({ squares }) => squares?.filter(({ problem }) => problem).length ?? Infinity;
  return (problems(partial) < problems(plain) ? partial : plain).squares;
}

// Whether the editor could take them.
function handOver(squares) {
  if (squares.some(({ problem }) => problem)) return false;
  const grid = toUrl(...squares.map(({ square }) => fromAnswer(square)));
  if (grid.length > MOST_IN_URL || squares.some(({ order }) => order > LARGEST_EDITED)) {
    return false;
  }
  const memo = { remarks: squares[0].notes, reveal: true };
  change({ grid, pick: 0, filled: "", reading: "", text: "" }, { replace: true, memo });
  return true;
}

function showWithoutGrid(verdicts) {
  if (verdicts.length > 1) {
    const why = verdicts.some(({ problem }) => problem) ? "Some cannot be read." : "";
    report(why || "These are too many or too large to edit here.");
    return showCollection(verdicts);
  }
  const [verdict] = verdicts;
  if (verdict.problem) throw new Problem(verdict.problem.detail, verdict.problem);
  const sentences = [`Order ${verdict.order} is too large to edit here.`, ...findings(verdict)];
  report(headline(verdict), sentences, toneOf(verdict));
}
