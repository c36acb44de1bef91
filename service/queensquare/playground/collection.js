// The list of several squares that were read together.

import { asJson, countBlanks } from "./cells.js";
import { refusalOnly } from "./client.js";
import { byId, element } from "./dom.js";
import { counted } from "./words.js";
import { headline, toneOf } from "./verdict.js";

export function hideCollection() {
  byId("collection").hidden = true;
}

// A verdict for each grid, or none for one that has blanks. A mistyped cell is that grid's problem.
export async function judgeAll(ask, grids) {
  const full = grids.filter((grid) => !countBlanks(grid));
  const body = `{"squares":[${full.map((grid) => `{"square":${asJson(grid)}}`)}]}`;
  const { results } = await ask("squares/verify/batch", {}, { body, quietly: true }).catch(
    refusalOnly,
  );
  return grids.map((grid) => (countBlanks(grid) ? null : results?.shift()));
}

function describe(verdict) {
  if (!verdict) return "No verdict yet.";
  return verdict.problem?.detail ?? `${verdict.order}×${verdict.order}. ${headline(verdict)}`;
}

// With `onPick`, each square is a button, and the one at `picked` is current.
export function showCollection(verdicts, picked, onPick) {
  const list = byId("collection-items");
  const hadFocus = list.contains(document.activeElement);
  const magic = verdicts.filter((verdict) => verdict?.magic).length;
  byId("collection").hidden = false;
  byId("collection-title").textContent =
    `${counted(verdicts.length, "square")}${verdicts.some(Boolean) ? `, ${magic} magic` : ""}`;
  list.replaceChildren(
    ...verdicts.map((verdict, index) => {
      const text = describe(verdict);
      const tone = verdict?.problem ? "bad" : verdict ? toneOf(verdict) : "";
      const item = element("li", { className: tone });
      const button = {
        type: "button",
        ariaCurrent: index === picked || null,
        onclick: () => onPick(index),
      };
      item.append(onPick ? element("button", button, text) : text);
      return item;
    }),
  );
  if (hadFocus) list.querySelector("[aria-current]")?.focus();
}
