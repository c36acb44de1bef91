// The one action that is under way: that it is running, what it asked, and what went wrong.
// A newer action cancels an older one, so that a slow answer never overwrites a later one.

import { Problem, address, asCurl, request } from "./client.js";
import { byId, onClick } from "./dom.js";
import { focusReport } from "./report.js";

export const TYPING_MS = 300; // the pause that is taken for the end of typing

let section; // of the view that is shown
let running; // the action's AbortController
let again;

export function start() {
  onClick("retry", () => {
    focusReport();
    again();
  });
  onClick("stop", () => running.abort(new Problem("Stopped.", { retry: true })));
}

export function reset(shown = section) {
  running?.abort();
  running = null;
  if (shown !== section) shown.querySelector(".report").append(byId("problem"));
  section = shown;
  section.ariaBusy = "false";
  byId("problem").hidden = byId("working").hidden = true;
}

// Runs `action(ask)` after `wait` milliseconds. If it fails, `failed(problem)` takes away whatever
// the view shows that no longer holds.
export async function act(options, action) {
  const { doing = "Asking the service…", wait = 0, failed } = options;
  reset();
  const mine = (running = new AbortController());
  section.ariaBusy = "true";
  byId("doing").textContent = doing;
  byId("working").hidden = false;
  try {
    if (wait) await new Promise((resume) => setTimeout(resume, wait));
    mine.signal.throwIfAborted();
    await action((...question) => ask(mine.signal, ...question));
    if (mine === running) reset();
  } catch (error) {
    if (mine !== running) return;
    reset();
    if (!(error instanceof Problem)) throw error;
    failed?.(error);
    again = () => act(options, action);
    complain(error);
    if (mine.signal.aborted) byId("retry").focus();
  }
}

export function complain({ message, facts }) {
  byId("problem").hidden = false;
  byId("problem-text").textContent = message;
  byId("retry").hidden = !facts?.retry;
}

export function showCurl(url, body) {
  byId("curl").textContent = asCurl(url, body);
}

// Numbers come as strings, so that none is ever rounded. What is asked `quietly` gets no curl line.
async function ask(signal, path, parameters, { quietly, ...options } = {}) {
  signal.throwIfAborted();
  const url = address(path, { ...parameters, ints: "string" });
  if (!quietly) showCurl(url, options.body);
  return request(url, { signal, ...options }).finally(() => signal.throwIfAborted());
}
