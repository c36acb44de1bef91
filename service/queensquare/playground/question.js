// The question: which numbers a square must use, and what its lines must make. Check and Mark each
// have a form for it, and both send it to the service as the same parameters.

import { TYPING_MS } from "./activity.js";
import { countBlanks, isBlank } from "./cells.js";
import { Problem } from "./client.js";
import { byId, fillForm, onField, onSubmit, showPartsFor } from "./dom.js";
import { revealResult } from "./report.js";
import { change } from "./state.js";

export const defaults = {
  numbers: "", // one of the service's kinds, or "run", "list" or "pool" for the fields below
  start: "",
  step: "",
  values: "",
  operation: "",
  sum: "",
  product: "",
  require: "",
};
const BIRTHDAY_ORDER = 4;
const MOST_LISTED = 1024; // numbers that dots may stand for, so that an address stays short
const DOTS = /…|\.{3}/;

// `unchosen` says what it means in this view to choose no numbers.
export function start(form, unchosen) {
  form.append(byId("question").content.cloneNode(true));
  form.elements.numbers.options[0].text = unchosen;
  onField(form, (field, typed) => {
    change(field, { replace: typed, memo: { wait: typed ? TYPING_MS : 0 } });
  });
  onSubmit(form, revealResult);
}

// `order` is that of the squares, if it is known. Gives the question that then holds.
export function show(form, state, order) {
  const fits = !order || order === BIRTHDAY_ORDER;
  form.querySelector('[value="gnomon"]').disabled = !fits && state.require !== "gnomon";
  const asked = Object.fromEntries(Object.keys(defaults).map((name) => [name, state[name]]));
  fillForm(form, asked, defaults);
  showPartsFor(form, asked.numbers, asked.operation || "sum");
  form.elements.values.placeholder = asked.numbers === "pool" ? "1, 2, …, 20" : "2, 4, 6, …";
  return asked;
}

export const multiplies = ({ operation }) => operation === "product";

export function parametersOf(asked) {
  const { operation, sum, product, require } = asked;
  return {
    ...numbersOf(asked),
    ...(multiplies(asked) ? { operation, product } : { sum }),
    require,
  };
}

function numbersOf({ numbers, start, step, values }) {
  if (numbers === "run") return { start: start.trim() || "1", step };
  if (numbers !== "list" && numbers !== "pool") return { numbers };
  if (!values.trim()) throw new Problem("The list of numbers is still empty.");
  if (/;|,\s|\d\s+\d/.test(values) && /\d,\d{3}\b/.test(values)) {
    throw new Problem("Commas part the list, so write no comma inside a number: 1008, 2016.");
  }
  const name = numbers === "list" ? "values" : "pool";
  if (!DOTS.test(values)) return { [name]: itemsIn(values).join(",") };
  const { first, by, count } = runIn(values);
  if (!count && name === "values") return { start: first, step: by };
  if (!count || count > MOST_LISTED) {
    throw new Problem("After the dots, give a last number that is not too far off: 1, 2, …, 20.");
  }
  return { [name]: Array.from({ length: count }, (_, k) => first + BigInt(k) * by).join(",") };
}

const itemsIn = (text) =>
  text
    .split(/[,;]/.test(text) ? /[,;]/ : /\s+/)
    .map((item) => item.trim())
    .filter(Boolean);

// A list with dots, as in "2, 4, 6, …" or "2, 4, …, 18". Only the second has a `count`.
function runIn(text) {
  const [head, tail, ...more] = text.split(DOTS).map(itemsIn);
  const areWhole = [...head, ...tail].every((item) => /^-?\d+$/.test(item));
  if (areWhole && head.length > 1 && !more.length) {
    const [before, after] = [head.map(BigInt), tail.map(BigInt)];
    const [first, by] = [before[0], before[1] - before[0]];
    const isEven = (items) => items.every((item, k) => item === items[0] + BigInt(k) * by);
    if (by && isEven(before) && isEven(after)) {
      if (!after.length) return { first, by };
      const [span, least] = [after.at(-1) - first, before.length + after.length];
      const count = Number(span / by) + 1;
      if (span % by === 0n && count >= least) return { first, by, count };
    }
  }
  throw new Problem(
    "Dots can stand only for whole numbers in equal steps, as in 2, 4, 6, … " +
      "Write out every number, or choose “From a start, in steps”.",
  );
}

// The service's advice names its parameters, which here are choices in the form.
export function forTheForm(form, text) {
  const label = (_, kind) => `“${form.querySelector(`[value="${kind}"]`).text}”`;
  const reworded = text.replace(/numbers=(\w+)/g, label).replace(" in pool or values", "");
  return reworded === text ? text : `${reworded} You can choose under “The numbers to use”.`;
}

// A list with a number for each blank stops fitting once a blank is filled, so the clues join it.
export function wholeList({ numbers, values }, grid) {
  const listed = numbers === "list" && !DOTS.test(values) ? itemsIn(values) : [];
  if (!listed.length || listed.length !== countBlanks(grid)) return values;
  return [...listed, ...grid.flat().filter((cell) => !isBlank(cell))].join(", ");
}
