// Asking the service to fill a grid's blanks, and saying what it did.

import { asJson, cellsOf, isBlank } from "./cells.js";
import { byId, setItems } from "./dom.js";
import { multiplies } from "./question.js";
import { counted } from "./words.js";

const KINDS = {
  normal: (order) => `the numbers 1 to ${order ** 2}`,
  distinct: () => "different positive whole numbers",
  any: () => "any whole numbers, so zeros and repeats are allowed",
  fractions: () => "any numbers, fractions too, so zeros and repeats are allowed",
  primes: () => "different primes",
  given: () => "the numbers that you chose",
  pool: () => "different numbers from your list",
};

export const complete = (ask, grid, parameters, options) =>
  ask("squares/complete", parameters, { body: asJson(grid), ...options });

// The service takes a 0 for a blank too, where the numbers are 1 to n².
export function cellsFound(grid, square) {
  const wasBlank = (text, value) => isBlank(text) || (Number(text) === 0 && value !== "0");
  return cellsOf(square).filter(({ row, col, value }) => wasBlank(grid[row][col], value));
}

export function numbersUsed({ numbers, order, fallbacks = [], notes }, asked) {
  const areFactors = numbers === "any" && multiplies(asked);
  const passed = fallbacks.at(-1); // the widest kind that would not do
  return [
    `It uses ${areFactors ? "positive whole numbers, which may repeat" : KINDS[numbers](order)}.`,
    passed && `It cannot use ${KINDS[passed.numbers](order)}. ${passed.reason}`,
    ...notes,
  ];
}

export function waysInWords({ count, exhaustive }) {
  if (exhaustive) return `It can be filled in exactly ${counted(count, "way")}.`;
  if (!count) return "The search ran out of time before it found a way.";
  return `It can be filled in at least ${counted(count, "way")}. Time ran out while counting.`;
}

export function showWorking(steps) {
  byId("impossible").hidden = !steps.length;
  setItems(byId("impossible-steps"), steps);
}

// The working as far as its first cell: that cell, and the sentences that lead to it. If other
// numbers failed, the working opens with why. That is left out once these numbers are `known`.
export function firstStep({ explanation, numbers, fallbacks }, known) {
  const steps = explanation.slice(fallbacks?.length && numbers === known ? 1 : 0);
  const index = steps.findIndex(({ fill }) => fill);
  return { fill: steps[index].fill, texts: steps.slice(0, index + 1).map(({ text }) => text) };
}
