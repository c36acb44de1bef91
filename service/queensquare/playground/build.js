// Building a square, and stepping through its construction.

import { TYPING_MS, act } from "./activity.js";
import { LARGEST_EDITED, fromAnswer, toUrl } from "./cells.js";
import { Problem, address, refusalOnly } from "./client.js";
import { byId, element, enable, fillForm, onClick, onField, onSubmit } from "./dom.js";
import { figure } from "./figures.js";
import { offerMethods, summaryOf, titleOf } from "./methods.js";
import { report, revealResult } from "./report.js";
import { change, link } from "./state.js";
import * as worksheet from "./worksheet.js";

// `at` is the lesson's step, counted from 1.
export const defaults = {
  order: "6",
  method: "",
  sum: "",
  seed: "",
  at: "1",
  ...worksheet.defaults,
};
const CORNER = "0:8"; // what is shown of a square that is too large for a lesson
const LARGEST_BESIDE = 12; // the largest order whose square fits beside its lesson
const SEEDS_TRIED = 40; // order 3 has only 8 squares, so the next seed often gives the same one
const SUFFIXES = { json: "json", csv: "csv", text: "txt", npy: "npy", svg: "svg" };
const form = byId("recipe");

let built; // the service's answer, with its `recipe`, and `which` one that is
let step;

export function start() {
  onField(form, (field, typed) => {
    change({ ...field, at: 1 }, { replace: typed, memo: { wait: typed ? TYPING_MS : 0 } });
  });
  onSubmit(form, revealResult);
  const goTo = (at) => change({ at }, { replace: true });
  onClick("first", () => goTo(1));
  onClick("back", () => goTo(step - 1));
  onClick("next", () => goTo(step + 1));
  onClick("last", () => goTo("last"));
  onClick("another", takeAnother);
  worksheet.start();
}

// With `reveal`, the square is another and should be on the screen.
export function show(state, { wait, reveal }) {
  fillForm(form, state, defaults);
  worksheet.show(state);
  const { order, method, sum, seed, at } = state;
  const which = JSON.stringify([order, method, sum, seed]);
  if (built?.which === which) return showStep(at);
  built = null;
  report("Building…");
  byId("lesson").inert = true;
  byId("built").hidden = true;
  enable("another", false);
  act({ doing: "Building…", wait, failed }, async (ask) => {
    if (!/^0*[1-9]\d*$/.test(order)) throw new Problem("The order is a whole number, from 1 up.");
    await offerMethods(ask, form.elements.method, order, method);
    const recipe = { method, sum, seed };
    built = { ...(await build(ask, order, recipe)), recipe, which };
    showResult();
    showStep(at);
    if (reveal) byId("figures").scrollIntoView({ block: "nearest" });
  });
}

function failed() {
  report("No square.");
  byId("lesson").hidden = true;
  byId("method-summary").textContent = "";
}

async function build(ask, order, recipe) {
  const path = `squares/${order}`;
  const answer = await ask(path, { ...recipe, explain: true }).catch(refusalOnly);
  if (!(answer instanceof Problem)) return answer;
  const limit = answer.facts.limit_name;
  if (!limit?.endsWith("_side")) throw answer;
  const corner = await ask(path, { ...recipe, rows: CORNER, cols: CORNER });
  const downloadable = limit === "max_picture_side";
  const text = `Order ${order} is too large ${downloadable ? "for a lesson" : "to send whole"}.`;
  const grids = [{ title: "The top left corner", cells: corner.square }];
  return { ...corner, downloadable, explanation: [{ text, grids }] };
}

function takeAnother() {
  const { order, square, window, recipe } = built;
  const part = window && { rows: CORNER, cols: CORNER };
  act({ doing: "Building…" }, async (ask) => {
    for (let tried = 1; tried <= SEEDS_TRIED; tried++) {
      const seed = Number(recipe.seed) + tried;
      const other = await ask(`squares/${order}`, { ...recipe, ...part, seed }, { quietly: true });
      if (String(other.square) === String(square)) continue;
      form.elements.seed.value = seed; // as if it were typed, so that its panel does not unfold
      return change({ seed, at: "last" }, { memo: { reveal: true } });
    }
    throw new Problem("This method has no other square of this order.");
  });
}

function showResult() {
  const { order, method, magic_constant: constant, square, window, recipe } = built;
  report(`Order ${order}, by the ${titleOf(method)} method. Every line sums to ${constant}.`);
  byId("method-summary").textContent = summaryOf(method);
  const fitsNumPy = square.flat().every((cell) => /^-?\d{1,18}$/.test(cell));
  const unfit = [window && "svg", !fitsNumPy && "npy"];
  const download = (format) => {
    const href = address(`squares/${order}`, { ...recipe, format });
    return element("a", { href, download: `square-${order}.${SUFFIXES[format]}` }, format);
  };
  const formats = Object.keys(SUFFIXES).filter((format) => !unfit.includes(format));
  byId("downloads").replaceChildren("Download", ...formats.map(download));
  byId("check-built").hidden = order > LARGEST_EDITED;
  byId("check-built").href = link("check", { grid: toUrl(fromAnswer(square)) });
  byId("finished").replaceChildren(
    order > LARGEST_BESIDE ? "" : figure({ title: "The finished square", cells: square }),
  );
  byId("built").hidden = built.downloadable === false;
  enable("another", order > 1);
  byId("lesson").hidden = byId("lesson").inert = false;
}

function showStep(at) {
  const steps = built.explanation;
  step = steps[at - 1] ? Number(at) : steps.length; // as for "last"
  byId("figures").replaceChildren(...steps[step - 1].grids.map(figure));
  byId("step-text").textContent = steps[step - 1].text;
  byId("step-count").textContent = `Step ${step} of ${steps.length}`;
  for (const id of ["first", "back"]) enable(id, step > 1);
  for (const id of ["next", "last"]) enable(id, step < steps.length);
}
