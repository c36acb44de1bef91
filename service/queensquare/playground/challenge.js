// "Win in three": a game that starts from one of the service's puzzles.

import { Problem } from "./client.js";
import { randomSeed } from "./state.js";
import { counted } from "./words.js";

const MOVES = 3;
const TRIES = 12; // with no tolerance, nearly every puzzle fits on the board

// The state in which a new one starts. It is never the position that the game has now.
export async function another(ask, { rule, path: [now] }, largestPile) {
  for (let tried = 0; tried < TRIES; tried++) {
    const parameters = { moves: MOVES, seed: randomSeed(), ...rule };
    const { position, moves } = await ask("wythoff/puzzle", parameters);
    const [a, b] = [Number(position.a), Number(position.b)];
    if (Math.max(a, b) <= largestPile && (a !== now.a || b !== now.b)) {
      return { a, b, first: "you", goal: moves };
    }
  }
  throw new Problem("With this tolerance the puzzles are too large for the board. Lower it.");
}

export const task = (goal) => `Win in ${counted(goal, "move")}. Only one first move does it.`;

export function outcome(goal, { won, moves }) {
  if (!won) return "Undo, and try another move.";
  return moves > goal ? `But it took ${moves} moves, not ${goal}.` : "The puzzle is solved.";
}
