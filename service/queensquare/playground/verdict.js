// What the service found in a square, in words.

import { multiplies } from "./question.js";
import { capitalised, placeOf } from "./words.js";

const PROPERTIES = {
  pandiagonal: "Pandiagonal, or diabolic: the broken diagonals have the sum too.",
  associative: "Associative: cells opposite through the centre have one sum.",
  most_perfect: "Most-perfect: all 2×2 blocks have one sum.",
  bordered: "Bordered: it stays magic as each outer ring is peeled off.",
};
const TRAITS = {
  franklin: "Franklin: half lines, bent diagonals and 2×2 blocks have fixed sums.",
  gnomon: "Each quarter has the sum too, as in a birthday square.",
  multiplicative: "Multiplicative: all lines have one product.",
  antimagic: "Antimagic: the lines' sums are consecutive numbers.",
  heterosquare: "Heterosquare: no two lines have the same sum.",
  latin: "Latin: each row and column holds the same numbers, once each.",
  prime: "Prime: every cell is a prime number.",
};

// `asked` is the question that the verdict answers.
export function headline(verdict, asked) {
  const { correct, faults, magic, pandiagonal, distinct, magic_constant: constant } = verdict;
  if (multiplies(asked)) return correct ? "Every line has the same product." : "Not correct.";
  if (!magic)
    return verdict.semi_magic ? `Only semi-magic, with constant ${constant}.` : "Not magic.";
  if (!distinct && (correct || faults.some(({ kind }) => kind === "numbers"))) {
    return `Every line sums to ${constant}, ${correct ? "and" : "but"} numbers repeat.`;
  }
  if (!correct) return `Every line sums to ${constant}, but it is not correct.`;
  return `Magic${pandiagonal ? " and pandiagonal" : ""}, with constant ${constant}.`;
}

export const toneOf = ({ correct }) => (correct ? "good" : "bad");

// Every line with its sum, and whether that misses `expected`. The service writes equal sums alike.
export function linesOf({ rows, columns, diagonal, anti_diagonal: anti }, expected) {
  const kinds = { row: rows, column: columns, diagonal: [diagonal], anti_diagonal: [anti] };
  return Object.entries(kinds).flatMap(([line, sums]) =>
    sums.map((sum, index) => ({
      line,
      index,
      sum,
      failing: expected !== undefined && sum !== expected,
    })),
  );
}

// Sentences, and falsy values for those that do not apply.
export function findings(verdict, asked) {
  const faults = verdict.faults.map(({ text }) => text);
  return [...faults, ...(multiplies(asked) ? [] : aboutSums(verdict)), ...verdict.notes];
}

function aboutSums(verdict) {
  const { missing, order4, multimagic_degree: degree } = verdict;
  // Below order 5 no magic square is left inside the ring, so "bordered" says nothing.
  const holds = (name) => verdict[name] && (name !== "bordered" || verdict.order >= 5);
  return [
    missing?.length && `Missing: ${missing.join(", ")}.`,
    ...(verdict.fix ?? []).map(
      (change) => `Fix: in ${placeOf(change)}, change ${change.old} to ${change.new}.`,
    ),
    numbersOf(verdict),
    ...Object.keys(PROPERTIES)
      .filter(holds)
      .map((name) => PROPERTIES[name]),
    degree > 1 &&
      verdict.distinct &&
      verdict.order > 1 &&
      `Multimagic: the cells' powers up to ${degree} are magic too.`,
    ...(verdict.traits ?? []).map((name) => TRAITS[name] ?? `${capitalised(name)}.`),
    order4?.dudeney_type &&
      `Dudeney type ${order4.dudeney_type}, number ${order4.frenicle_index} of the 880.`,
  ];
}

function numbersOf({ normal, order, progression }) {
  if (normal) return `Normal: it holds 1 to ${order ** 2}, once each.`;
  return (
    progression && `Its numbers run from ${progression.start} in steps of ${progression.step}.`
  );
}
