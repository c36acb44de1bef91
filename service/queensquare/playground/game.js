// Queen in the corner. The page knows how a queen moves; the service knows how to win.

import { act, complain } from "./activity.js";
import * as board from "./board.js";
import { byId, enable, fillForm, onClick, onField, onSubmit } from "./dom.js";
import { report, revealResult } from "./report.js";
import { showReview } from "./review.js";
import { change, linkWith, randomSeed } from "./state.js";
import { counted, nameOf } from "./words.js";

// `moves` are the cells moved to, as in 3:5,3:4.
export const defaults = {
  a: "7",
  b: "9",
  first: "you",
  level: "5",
  misere: "",
  tolerance: "0",
  seed: "0",
  moves: "",
  losing: "",
};
const PAUSE_MS = 450; // before the service's move, so that the eye can follow
const form = byId("game-options");

let game; // {path, queen, rule, youStart, turn, level, seed}
let marks; // the hint and the losing cells, with the `setup` in which those lose

export function start() {
  board.start(play);
  onField(form, (field, typed) => {
    const goesOn = "level" in field || "losing" in field;
    change(goesOn ? field : { ...field, moves: "" }, { replace: typed && game.path.length === 1 });
  });
  onSubmit(form, revealResult);
  onClick("new-game", () => {
    change({ moves: "", seed: randomSeed() });
    revealResult();
  });
  onClick("undo", () => change(upTo(lastOwnMove())));
  onClick("game-hint", hint);
}

export function show(state) {
  fillForm(form, state, defaults);
  game = gameOf(state);
  const setup = JSON.stringify([game.path[0], game.rule, state.losing]);
  marks = { setup, losing: marks?.setup === setup ? marks.losing : null };
  const refusal = whyUnplayable();
  byId("game-stage").hidden = Boolean(refusal);
  byId("game-rule").textContent = ruleInWords(game.rule);
  enable("undo", !refusal && lastOwnMove() >= 0);
  enable("game-hint", !refusal && game.turn === "you");
  showReview(null);
  if (refusal) {
    report("There is no game to play.");
    return complain({ message: refusal });
  }
  draw();
  report(prompt());
  const failed = () => game.turn === "service" && report("The service has not moved yet.");
  act({ wait: game.turn === "service" ? PAUSE_MS : 0, failed }, async (ask) => {
    if (state.losing && !marks.losing) await markLosingCells(ask);
    if (game.turn === "service") await reply(ask);
    else if (game.turn === null) await review(ask);
  });
}

function gameOf({ a, b, moves, first, misere, tolerance, level, seed }) {
  const path = [`${a}:${b}`, ...moves.split(",").filter(Boolean)].map((cell) => {
    const [a, b] = cell.split(":").map(Number);
    return { a, b };
  });
  const queen = path.at(-1);
  const youStart = first !== "service";
  const yours = (path.length % 2 === 1) === youStart;
  const turn = queen.a + queen.b === 0 ? null : yours ? "you" : "service";
  const rule = { misere: misere && "true", tolerance: Number(tolerance) || "" };
  return { path, queen, rule, youStart, turn, level, seed };
}

function isLegal(from, to) {
  const [left, down] = [from.a - to.a, from.b - to.b];
  if (![to.a, to.b, left, down].every((n) => Number.isInteger(n) && n >= 0)) return false;
  const isDiagonal = Math.abs(left - down) <= Number(game.rule.tolerance);
  return left + down > 0 && (!left || !down || isDiagonal);
}

function whyUnplayable() {
  const [start, ...moves] = game.path;
  const invalid = [...form.elements].find((field) => !field.validity.valid);
  if (invalid) return invalid.dataset.allowed;
  if (start.a + start.b === 0) return "The queen would start in the corner. Put a stone on a pile.";
  if (!moves.every((to, i) => isLegal(game.path[i], to))) {
    return "This link holds a move that the rules forbid.";
  }
  return null;
}

function ruleInWords({ misere, tolerance }) {
  const slant = tolerance && `A diagonal move may be off by up to ${counted(tolerance, "cell")}. `;
  const ending = `Whoever reaches the corner ${misere ? "loses" : "wins"}.`;
  return `Move the queen left, down or diagonally. ${slant}${ending}`;
}

const isOwnMove = (index) => (index % 2 === 0) === game.youStart;
const lastOwnMove = () => game.path.slice(1).findLastIndex((_, index) => isOwnMove(index));

// The state after so many moves, and then these.
function upTo(count, ...more) {
  return {
    moves: [...game.path.slice(1, count + 1), ...more].map(({ a, b }) => `${a}:${b}`).join(","),
  };
}

function prompt() {
  if (game.turn === "service") return "The service is moving…";
  if (game.turn === null) {
    return `${isOwnMove(game.path.length - 2) ? "You" : "The service"} reached the corner.`;
  }
  return game.path.length > 1
    ? `The service moved to ${nameOf(game.queen)}. Your move.`
    : "Your move. Pick a dot.";
}

const mayPlay = (to) => game.turn === "you" && isLegal(game.queen, to);
const draw = () => board.draw({ path: game.path, over: game.turn === null, mayPlay, ...marks });

function play(to) {
  if (mayPlay(to)) change(upTo(game.path.length, to));
}

async function reply(ask) {
  const { queen, rule, level, seed } = game;
  const { move } = await ask(`wythoff/${queen.a}/${queen.b}/move`, { level, seed, ...rule });
  change(upTo(game.path.length, move.to), { replace: true });
}

async function review(ask) {
  const body = JSON.stringify({ positions: game.path.map(({ a, b }) => [a, b]) });
  const { moves, winner } = await ask("wythoff/review", game.rule, { body });
  report(`${prompt()} ${(winner === "first") === game.youStart ? "You win!" : "You lose."}`);
  showReview(
    moves.map((move, index) => ({ ...move, own: isOwnMove(index), before: linkWith(upTo(index)) })),
  );
}

async function markLosingCells(ask) {
  const { columns, rows } = board.sizeFor(game.path[0]);
  const whole = { a: `0:${columns}`, b: `0:${rows}`, ...game.rule };
  const { losing } = await ask("wythoff/board", whole, { quietly: true });
  marks.losing = losing;
  draw();
}

function hint() {
  const { queen, rule } = game;
  act({}, async (ask) => {
    const { outcome, best_move: move } = await ask(`wythoff/${queen.a}/${queen.b}`, rule);
    marks.hint = move.to;
    draw();
    if (outcome === "win") report(`Move to ${nameOf(move.to)}, and you can win.`);
    else report(`No move is sure to win. ${nameOf(move.to)} holds out longest.`);
  });
}
