// Asking the service to fill a grid's blanks, and saying what it did.

import { asJson, cellsOf, countBlanks, isBlank } from "./cells.js";
import { refusalOnly } from "./client.js";

// The choice of numbers, as the form and the URL hold it.
export const defaults = { numbers: "", start: "", step: "", values: "", sum: "", require: "" };
const KINDS = {
  normal: (order) => `the numbers 1 to ${order ** 2}`,
  distinct: () => "different positive whole numbers",
  any: () => "any whole numbers",
  fractions: () => "any numbers, fractions too",
  given: () => "the numbers that you chose",
};

export const complete = (ask, grid, parameters, options) =>
  ask("squares/complete", parameters, { body: asJson(grid), ...options });

// The form offers "run" and "list" beside the service's kinds of numbers.
export function parametersOf({ numbers, start, step, values, sum, require }) {
  const own = {
    run: { start: start.trim() || "1", step },
    list: { values: valuesIn(values).join(",") },
  };
  return { ...(own[numbers] ?? { numbers }), sum, require };
}

const valuesIn = (text) =>
  text
    .split(/[,;]/.test(text) ? /[,;]/ : /\s+/)
    .map((v) => v.trim())
    .filter(Boolean);

// A list with a number for each blank stops fitting once a blank is filled, so the clues join it.
export function wholeList(values, grid) {
  const listed = valuesIn(values);
  if (!listed.length || listed.length !== countBlanks(grid)) return values;
  return [...listed, ...grid.flat().filter((cell) => !isBlank(cell))].join(", ");
}

// For a magic square with no blanks. Null if nothing was chosen, or it keeps to the choice.
export async function whyNotAsChosen(ask, grid, choice) {
  const parameters = parametersOf(choice);
  if (!Object.values(parameters).some(Boolean)) return null;
  const answer = await complete(ask, grid, parameters, { quietly: true }).catch(refusalOnly);
  return answer.message ?? answer.reason; // a refusal, such as of gnomon at order 3, says why too
}

// The service takes a letter or a mark for a blank too, and at times a 0.
export function cellsFound(grid, square) {
  const wasBlank = (text, value) => !/(?!0)\p{N}/u.test(text) && text.trim() !== value;
  return cellsOf(square).filter(({ row, col, value }) => wasBlank(grid[row][col], value));
}

export function numbersUsed({ numbers, order, fallbacks = [], notes }) {
  const isLoose = numbers === "any" || numbers === "fractions";
  const passed = fallbacks.at(-1); // the widest kind that would not do
  return [
    `It uses ${KINDS[numbers](order)}${isLoose ? ", so zeros and repeats are allowed" : ""}.`,
    passed && `It cannot use ${KINDS[passed.numbers](order)}. ${passed.reason}`,
    ...notes,
  ];
}

// The service's advice names its own parameter, which here is a field of the form.
export const forTheForm = (reason) =>
  reason.replace("numbers=fractions", "“Any, also fractions” under “The numbers to use”");

// The working as far as its first cell: that cell, and the sentences that lead to it.
export function firstStep({ explanation }) {
  const index = explanation.findIndex(({ fill }) => fill);
  return {
    fill: explanation[index].fill,
    texts: explanation.slice(0, index + 1).map(({ text }) => text),
  };
}
