// Asking for a page of puzzles to print. That can be slow, so it runs beside whatever else is done
// on the page, and has a notice of its own.

import { showCurl } from "./activity.js";
import { Problem, address, request } from "./client.js";
import { offerDifficulties, offerOrders } from "./difficulty.js";
import { byId, fillForm, onClick, onField, onSubmit, showPartsFor } from "./dom.js";
import { change, changesSoFar, go, lastState } from "./state.js";

export const defaults = {
  size: "3",
  difficulty: "easy",
  count: "12",
  numbers: "normal",
  start: "",
  step: "",
  title: "",
  sheet: "1",
};
// Each choice of numbers as the route's parameters, with a `wider` one that has more answers.
const NUMBERS = {
  normal: { wider: "starts" },
  starts: { start: "1:21", wider: "steps" },
  steps: { start: "1:21", step: "1:6" },
  negative: { start: "-12:0", step: "1:4" },
  fractions: { start: "1/4", step: "1/4", wider: "mixed" },
  mixed: { start: "1:21", step: "1/4" },
  decimals: { start: "0.1", step: "0.1", wider: "tenths" },
  tenths: { start: "1:21", step: "0.1" },
};
const PATIENCE_MS = 120_000; // sixty hard puzzles of order 5 take 20 seconds on an idle machine
const form = byId("worksheet");

let running; // the request's AbortController
let choices; // of the worksheet that the notice is about

export function start() {
  offerOrders(form.elements.size);
  onField(form, (field) => change(field, { replace: true }));
  onSubmit(form, make);
  onClick("sheet-wider", () => {
    go("build", { ...lastState("build"), ...choices, numbers: NUMBERS[choices.numbers].wider });
    make();
  });
  onClick("sheet-close", close);
}

export function show(state) {
  fillForm(form, state, defaults);
  showPartsFor(form, state.numbers);
  offerDifficulties(form.elements.difficulty, state.size, state.difficulty);
}

// It is fetched first, so that a refusal is a sentence here and not a page of JSON. The browser
// then has it in its cache. It opens by itself only if the user is still waiting for it.
async function make() {
  running?.abort();
  const { signal } = (running = new AbortController());
  choices = Object.fromEntries(new FormData(form));
  const [url, name, before] = [addressOf(choices), `Worksheet ${choices.sheet}`, changesSoFar()];
  showCurl(url);
  notify(`Setting the puzzles of ${name.toLowerCase()}…`, { closing: "Stop" });
  try {
    const note = await request(url, { signal, patience: PATIENCE_MS, read: noteOf });
    if (note || changesSoFar() > before) return notify(`${name} is ready. ${note}`, { url, note });
    close();
    location.assign(url);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (!signal.aborted) notify(`${name} was not made. ${error.message}`);
  }
}

function addressOf({ size, difficulty, count, numbers, title, sheet, ...own }) {
  const { start = "", step = "" } = NUMBERS[numbers] ?? own;
  const query = { count, difficulty, seed: sheet, start, step, title, format: "html" };
  return address(`squares/${size}/worksheet`, query);
}

async function noteOf(response) {
  await response.blob(); // only a page that was read to its end is cached
  return decodeURIComponent(response.headers.get("Queensquare-Note") ?? "");
}

function notify(text, { url = "", note, closing = "Close" } = {}) {
  byId("sheet-notice").hidden = false;
  byId("sheet-text").textContent = text;
  Object.assign(byId("sheet-link"), { href: url, hidden: !url });
  byId("sheet-wider").hidden = !(note && NUMBERS[choices.numbers]?.wider);
  byId("sheet-close").textContent = closing;
}

function close() {
  running.abort();
  byId("sheet-notice").hidden = true;
}
