// What the view that is shown has to say: one sentence, and the findings below it.

import { setItems } from "./dom.js";

const part = (selector) => document.querySelector(`section:not([hidden]) ${selector}`);

// The `tone` is "good", "bad" or neither. Falsy sentences are left out.
export function report(text, sentences = [], tone = "") {
  Object.assign(part(".status"), { textContent: text, className: `status ${tone}` });
  if (part(".findings")) setItems(part(".findings"), sentences.filter(Boolean));
}

// For when the control that has the keyboard's focus is about to vanish.
export const focusReport = () => part(".status").focus();

// On a phone the findings are below the buttons, and so may be below the screen.
export function revealFinding(index) {
  part(".findings").children[index]?.scrollIntoView({ block: "nearest" });
}

// On a phone the forms are below the board or the grid that they change.
export function revealResult() {
  if (part(".layout").getBoundingClientRect().top < 0) part(".layout").scrollIntoView();
}
