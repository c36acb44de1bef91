// Building a square, and stepping through its construction.

import { handOver } from "./check.js";
import { actionsOf, address } from "./client.js";
import { byId, element, onSubmit } from "./dom.js";

const act = actionsOf(byId("build"));
const form = byId("recipe");
const { order, method, seed } = form.elements;

let built; // the service's answer
let step = 0;

export function start() {
  onSubmit(form, build);
  // On input and not on change, which would rebuild under a click that takes the focus away.
  form.addEventListener("input", () => form.checkValidity() && build());
  byId("back").addEventListener("click", () => show(step - 1));
  byId("next").addEventListener("click", () => show(step + 1));
  byId("from-start").addEventListener("click", () => show(0));
  byId("check-built").addEventListener("click", () => handOver(built.square));
  build();
}

function build() {
  act(async (ask) => {
    const n = order.valueAsNumber;
    const { methods } = await ask("squares/methods", { order: n }, { quietly: true });
    const chosen = methods.find(({ name }) => name === method.value) ?? methods[0];
    method.replaceChildren(...methods.map(({ name }) => new Option(name.replace("_", "-"), name)));
    method.value = chosen?.name;
    byId("method-summary").textContent = chosen?.summary ?? "";

    const recipe = { method: method.value, seed: seed.value.trim() };
    built = await ask(`squares/${n}`, { ...recipe, explain: true });
    byId("constant").textContent = `Every line sums to ${built.magic_constant}.`;
    const links = Object.entries({ json: "json", csv: "csv", text: "txt", npy: "npy", svg: "svg" });
    byId("downloads").replaceChildren(
      "Download",
      ...links.map(([format, suffix]) => {
        const href = address(`squares/${n}`, { ...recipe, format });
        return element("a", { href, download: `square-${n}.${suffix}` }, format);
      }),
    );
    show(built.explanation.length - 1);
  });
}

function show(wanted) {
  const steps = built?.explanation ?? [];
  if (!steps[wanted]) return;
  step = wanted;
  byId("figures").replaceChildren(...steps[step].grids.map(figure));
  byId("step-text").textContent = steps[step].text;
  byId("step-count").textContent = `Step ${step + 1} of ${steps.length}`;
  byId("back").ariaDisabled = byId("from-start").ariaDisabled = String(step === 0);
  byId("next").ariaDisabled = String(step === steps.length - 1);
}

function figure({ title, cells }) {
  const largest = Math.max(...cells.flat().map(Number));
  const rows = cells.map((row) => element("tr", {}, ...row.map((label) => cell(label, largest))));
  const table = element("table", { className: "grid" }, element("caption", {}, title), ...rows);
  table.style.setProperty("--columns", cells[0].length);
  return element("div", { className: "scroll" }, table);
}

function cell(label, largest) {
  const node = element("td", {}, label ?? "");
  if (label && largest) node.style.setProperty("--shade", `${(45 * label) / largest}%`);
  return node;
}
