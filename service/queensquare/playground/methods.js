// The list of methods to choose from.

import { element } from "./dom.js";

let catalogue; // all of them, once asked for

export const titleOf = (name) => name.replace("_", "-");

export const summaryOf = (name) => catalogue.find((method) => method.name === name).summary;

// A chosen method stays chosen at an order that it does not fit, and the service says why not.
export async function offerMethods(ask, select, order, chosen) {
  const list = (parameters) => ask("squares/methods", parameters, { quietly: true });
  catalogue ??= (await list({})).methods;
  const { methods } = await list({ order });
  const fitting = methods.map(({ name }) => name);
  const others = catalogue.filter(({ name }) => !fitting.includes(name));
  const groups = [group("For this order", methods), group("For other orders", others)];
  select.replaceChildren(new Option("automatic", ""), ...groups.filter((each) => each.firstChild));
  select.value = chosen;
}

function group(label, methods) {
  const options = methods.map(({ name }) => new Option(titleOf(name), name));
  return element("optgroup", { label }, ...options);
}
