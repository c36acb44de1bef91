// Small helpers for elements and forms.

import { isOn } from "./state.js";

export const byId = (id) => document.getElementById(id);

// Strings among the children become text nodes, so nothing is ever parsed as markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function setItems(list, texts) {
  list.replaceChildren(...texts.map((text) => element("li", {}, text)));
}

// Not `disabled`, which would throw the keyboard's focus away when a button disables itself.
export function enable(id, enabled) {
  byId(id).ariaDisabled = String(!enabled);
}

export function onClick(id, action) {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled !== "true" && action());
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

const isTick = (field) => field.type === "checkbox";

// Calls `action` with {name: value}, and with whether the field is typed in, not picked from.
export function onField(form, action) {
  form.addEventListener("input", ({ target }) => {
    if (!target.name) return;
    const value = isTick(target) ? (target.checked ? "1" : "") : target.value;
    action({ [target.name]: value }, !isTick(target) && target.tagName !== "SELECT");
  });
}

// Some fields belong to one choice, or to a few, which their `data-for` lists.
export function showPartsFor(form, ...choices) {
  for (const part of form.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").some((choice) => choices.includes(choice));
  }
}

// An option that is not at its default unfolds, so that none acts unseen.
export function fillForm(form, state, defaults) {
  for (const field of form.elements) {
    const value = state[field.name];
    if (value === undefined) continue;
    const [key, wanted] = isTick(field) ? ["checked", isOn(value)] : ["value", value];
    if (field[key] === wanted) continue;
    field[key] = wanted;
    if (value !== defaults[field.name]) field.closest("details")?.setAttribute("open", "");
  }
}
