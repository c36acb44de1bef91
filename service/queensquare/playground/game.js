// Queen in the corner. The page knows how a queen moves; the service knows how to win.

import { act, complain } from "./activity.js";
import * as board from "./board.js";
import * as challenge from "./challenge.js";
import { byId, enable, fillForm, onClick, onField, onSubmit } from "./dom.js";
import { report, revealFinding, revealResult } from "./report.js";
import { showReview } from "./review.js";
import { change, inFull, isOn, linkWith, randomSeed } from "./state.js";
import { counted, nameOf } from "./words.js";

export const defaults = {
  a: "7",
  b: "9",
  first: "you",
  level: "5",
  misere: "",
  tolerance: "0",
  seed: "0",
  moves: "", // the cells moved to, as in 3:5,3:4
  losing: "",
  goal: "", // in a puzzle, the number of moves to win in
  levels: "", // those of the service's moves before the level was last changed, as in 0,0,5
};
const AFRESH = { moves: "", goal: "", levels: "" };
const IN_FORM = { inForm: true }; // the memo of a change after which the form must stay in place
const BEST_DEFENCE = "10"; // the level of a puzzle
const PAUSE_MS = 450; // before the service's move, so that the eye can follow
const form = byId("game-options");

let game; // see gameOf
let losing; // {cells}, once they are known, with the `setup` in which they lose
let hints; // those given in this position

export function start() {
  board.start(play);
  onField(form, (field, typed) => {
    if (typed) typeNumber(field);
    else change(choose(field), { memo: IN_FORM });
  });
  onSubmit(form, revealResult);
  onClick("new-game", () => begin({}));
  onClick("challenge", () => {
    act({ doing: "Setting a puzzle…", failed }, async (ask) => {
      begin(await challenge.another(ask, game, form.elements.a.max));
    });
  });
  onClick("undo", () => change(upTo(lastOwnMove())));
  onClick("game-hint", hint);
}

function begin(position) {
  change({ ...AFRESH, ...position, seed: randomSeed() });
  revealResult();
}

// Only a game that is under way goes on at another level, and its result will say so.
function choose(field) {
  if ("losing" in field) return field;
  if (!("level" in field) || game.turn === null) return { ...field, ...AFRESH };
  return { ...field, levels: String(game.levels) };
}

// Each key changes the board and the notes above the form, but the field stays where it is. A
// number that is not finished, or not allowed, changes nothing.
function typeNumber(field) {
  const input = form.elements[Object.keys(field)[0]];
  byId("start-fault").textContent = input.validity.valid ? "" : input.dataset.allowed;
  if (!input.validity.valid) return;
  const top = () => input.getBoundingClientRect().top;
  const before = top();
  byId("game-notes").style.minHeight = `${byId("game-notes").offsetHeight}px`;
  change({ ...field, ...AFRESH }, { replace: game.path.length === 1, memo: IN_FORM });
  scrollBy(0, top() - before);
}

export function show(state, memo) {
  game = gameOf(state);
  hints = [];
  const setup = JSON.stringify([game.path[0], game.rule]);
  if (losing?.setup !== setup) losing = { setup };
  showControls(state);
  if (!memo.inForm) byId("game-notes").style.minHeight = "";
  const refusal = whyUnplayable();
  byId("game-stage").hidden = Boolean(refusal);
  enable("undo", !refusal && lastOwnMove() >= 0);
  enable("game-hint", !refusal && game.turn === "you");
  if (refusal) {
    report("There is no game to play.");
    return complain({ message: refusal });
  }
  draw();
  report(prompt());
  if (!memo.inForm) board.revealFocalCell();
  act({ wait: game.turn === "service" ? PAUSE_MS : 0, failed }, async (ask) => {
    await markLosingCells(ask);
    if (game.turn === "service") await reply(ask, memo);
    else if (game.turn === null) await review(ask);
  });
}

function showControls(state) {
  fillForm(form, { ...state, level: game.level }, defaults);
  form.elements.level.disabled = game.goal > 0;
  form.elements.losing.indeterminate = false;
  byId("start-fault").textContent = "";
  byId("game-rule").textContent = ruleInWords(game.rule);
  const unsolved = game.goal > 0 && { moves: "", losing: "" }; // these give a puzzle's answer away
  byId("game-link").textContent = inFull(linkWith({ ...unsolved }));
  showReview(null);
}

function failed() {
  form.elements.losing.indeterminate = game.showsLosing && !losing.cells;
  if (game.turn === "service") report("The service has not moved yet.");
}

// How many of the first `moves` are the service's.
const repliesIn = (moves, youStart) => Math.floor((moves + (youStart ? 0 : 1)) / 2);

function gameOf(state) {
  const path = [`${state.a}:${state.b}`, ...state.moves.split(",").filter(Boolean)].map((cell) => {
    const [a, b] = cell.split(":").map(Number);
    return { a, b };
  });
  const queen = path.at(-1);
  const youStart = state.first !== "service";
  const yours = (path.length % 2 === 1) === youStart;
  const goal = Number(state.goal);
  const level = goal > 0 ? BEST_DEFENCE : state.level;
  const earlier = state.levels.split(",");
  const replies = repliesIn(path.length - 1, youStart);
  return {
    path,
    queen,
    youStart,
    turn: queen.a + queen.b === 0 ? null : yours ? "you" : "service",
    rule: { misere: isOn(state.misere) || "", tolerance: Number(state.tolerance) || "" },
    goal,
    level,
    levels: Array.from({ length: replies }, (_, k) => earlier[k] || level), // of each reply
    seed: state.seed,
    showsLosing: isOn(state.losing),
  };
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
  const levels = game.levels.slice(0, repliesIn(count, game.youStart));
  return {
    moves: [...game.path.slice(1, count + 1), ...more].map(({ a, b }) => `${a}:${b}`).join(","),
    levels: levels.every((level) => level === game.level) ? "" : String(levels),
  };
}

function prompt() {
  if (game.turn === "service") return "The service is moving…";
  if (game.turn === null) {
    return `${isOwnMove(game.path.length - 2) ? "You" : "The service"} reached the corner.`;
  }
  if (game.path.length > 1) return `The service moved to ${nameOf(game.queen)}. Your move.`;
  return game.goal > 0 ? challenge.task(game.goal) : "Your move. Pick a dot.";
}

const mayPlay = (to) => game.turn === "you" && isLegal(game.queen, to);

function draw() {
  const marks = { losing: game.showsLosing ? losing.cells : null, hint: hints.at(-1) };
  board.draw({ path: game.path, over: game.turn === null, mayPlay, ...marks });
}

function play(to) {
  if (mayPlay(to)) change(upTo(game.path.length, to));
}

async function reply(ask, memo) {
  const { queen, rule, level, seed } = game;
  const { move } = await ask(`wythoff/${queen.a}/${queen.b}/move`, { level, seed, ...rule });
  change(upTo(game.path.length, move.to), { replace: true, memo });
}

async function review(ask) {
  const body = JSON.stringify({ positions: game.path.map(({ a, b }) => [a, b]) });
  const { moves, winner } = await ask("wythoff/review", game.rule, { body });
  const graded = moves.map((move, index) => ({
    ...move,
    own: isOwnMove(index),
    before: linkWith(upTo(index)),
  }));
  const won = (winner === "first") === game.youStart;
  const played = { won, moves: graded.filter(({ own }) => own).length };
  const easiest = Math.min(...game.levels);
  report(`${prompt()} ${won ? "You win!" : "You lose."}`, [
    game.goal > 0 && challenge.outcome(game.goal, played),
    easiest < game.level && `The service played part of this game at level ${easiest}.`,
  ]);
  showReview(graded);
}

// A hint calls this too, since it may have cancelled the action that was to fetch the cells.
async function markLosingCells(ask) {
  if (!game.showsLosing || losing.cells) return;
  const { columns, rows } = board.sizeFor(game.path[0]);
  const whole = { a: `0:${columns}`, b: `0:${rows}`, ...game.rule };
  losing.cells = (await ask("wythoff/board", whole, { quietly: true })).losing;
  form.elements.losing.indeterminate = false;
  draw();
}

// Each press gives one more of the service's hints.
function hint() {
  const { queen, rule } = game;
  act({ failed }, async (ask) => {
    await markLosingCells(ask);
    const all = (await ask(`wythoff/${queen.a}/${queen.b}/hint`, rule)).hints;
    hints = all.slice(0, hints.length + 1);
    const { move } = hints.at(-1);
    const texts = hints.map(({ text }) => text);
    const marked = move && `The hint marks ${nameOf(move.to)}.`;
    report(`Your move. ${marked ?? `This is hint ${hints.length} of ${all.length}.`}`, texts);
    enable("game-hint", hints.length < all.length);
    draw();
    if (move) board.revealFocalCell();
    revealFinding(hints.length - 1); // last, since a phone may not have room for both
  });
}
