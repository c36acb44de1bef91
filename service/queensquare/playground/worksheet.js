// Asking for a page of puzzles to print.

import { act } from "./activity.js";
import { address } from "./client.js";
import { offerDifficulties, offerOrders } from "./difficulty.js";
import { byId, fillForm, onField, onSubmit } from "./dom.js";
import { revealResult } from "./report.js";
import { change } from "./state.js";

export const defaults = {
  size: "3",
  difficulty: "easy",
  count: "12",
  numbers: "normal",
  sheet: "1",
};
const NUMBERS = {
  normal: {},
  starts: { start: "1:21" },
  steps: { start: "1:21", step: "1:6" },
  negative: { start: "-12:0", step: "1:4" },
  fractions: { start: "1/4", step: "1/4" },
  decimals: { start: "0.1", step: "0.1" },
};
const form = byId("worksheet");

export function start() {
  offerOrders(form.elements.size);
  onField(form, (field) => change(field, { replace: true }));
  onSubmit(form, open);
}

export function show(state) {
  fillForm(form, state, defaults);
  offerDifficulties(form.elements.difficulty, state.size, state.difficulty);
}

// It is fetched first, so that a refusal is a sentence here and not a page of JSON. The browser
// then has it in its cache.
function open() {
  const { size, difficulty, count, numbers, sheet } = Object.fromEntries(new FormData(form));
  const path = `squares/${size}/worksheet`;
  const query = { count, difficulty, seed: sheet, ...NUMBERS[numbers], format: "html" };
  act({ doing: "Setting the puzzles…", failed: revealResult }, async (ask) => {
    await ask(path, query, { as: "text" });
    location.assign(address(path, query));
  });
}
