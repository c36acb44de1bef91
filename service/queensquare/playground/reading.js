// Pasted text or opened files, until the service has read them into grids for Check.

import { act } from "./activity.js";
import { LARGEST_EDITED, fromAnswer, toUrl } from "./cells.js";
import { Problem } from "./client.js";
import { byId } from "./dom.js";
import { parametersOf } from "./question.js";
import { report } from "./report.js";
import * as source from "./source.js";
import { change, go, keep, lastState } from "./state.js";
import { findings, headline, toneOf } from "./verdict.js";

// `asked` is the question, and `stateOf` gives Check's state for new grids.
export function show(state, asked, stateOf) {
  byId("source").textContent = source.namesOf(state).join("\n") || state.text;
  report("Reading…");
  act({ doing: "Reading…", failed }, async (ask) => {
    const body = source.bodyOf(state);
    if (Array.isArray(body) && body.length > 1) return handToMark(state);
    if (body.size > source.MOST_IN_URL) return showWithoutGrid(ask, state, asked);
    const entries = betterOf(await source.readBothWays(ask, body));
    if (entries.length > 1 && !entries.every(isPuzzle)) return handToMark(state);
    if (entries[0].problem) throw Problem.of(entries[0].problem);
    const grids = entries.map(({ square }) => fromAnswer(square));
    const isEditable = grids.every(({ length }) => length <= LARGEST_EDITED);
    if (!isEditable || toUrl(...grids).length > source.MOST_IN_URL) {
      return showWithoutGrid(ask, state, asked);
    }
    const memo = { remarks: entries[0].notes, reveal: true };
    change({ ...stateOf(...grids), text: "" }, { replace: true, memo });
  });
}

function failed({ facts }) {
  if (facts.type && !facts.parameter) report("It cannot be read as a square.", [], "bad");
  else report("No verdict.");
}

// The plain reading holds unless the other has fewer problems, so that a 0 stays a 0.
function betterOf({ plain, partial }) {
  if (!plain.squares && !partial.squares) throw partial.facts.limit_name ? plain : partial;
  const problems = ({ squares }) => squares?.filter(({ problem }) => problem).length ?? Infinity;
  return (problems(partial) < problems(plain) ? partial : plain).squares;
}

const isPuzzle = ({ square }) => square?.flat().includes(null);

// Several answers are a class's work. Check keeps the square that it had, and Mark its question.
function handToMark({ reading, text }) {
  keep(source.defaults);
  go("mark", { ...lastState("mark"), reading, text });
}

async function showWithoutGrid(ask, state, asked) {
  const body = source.bodyOf(state);
  const { results } = await ask("squares/verify/batch", parametersOf(asked), { body });
  if (results.length > 1) return handToMark(state);
  const [verdict] = results;
  if (verdict.problem) throw Problem.of(verdict.problem);
  const sentences = ["It is too large to edit here.", ...findings(verdict, asked)];
  report(headline(verdict, asked), sentences, toneOf(verdict));
}
