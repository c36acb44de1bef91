// A finished game, move by move.

import { byId, element } from "./dom.js";
import { revealResult } from "./report.js";
import { nameOf } from "./words.js";

const GRADES = {
  best: () => "The best move.",
  inaccuracy: (better) => `Not the best: ${better} was better.`,
  blunder: (better) => `A blunder: ${better} would have won.`,
};

// The graded moves, each with whether it is the player's `own`, and a link to `before` it.
export function showReview(moves) {
  byId("review").hidden = !moves;
  byId("review-moves").replaceChildren(...(moves ?? []).map(item));
}

function item({ move, grade, best_move: best, own, before }) {
  const what = element("b", {}, `${own ? "You" : "The service"} to ${nameOf(move.to)}.`);
  const replay =
    own && grade !== "best"
      ? [" ", element("a", { href: before, onclick: revealResult }, "Play from here")]
      : [];
  return element("li", { className: grade }, what, " ", GRADES[grade](nameOf(best.to)), ...replay);
}
