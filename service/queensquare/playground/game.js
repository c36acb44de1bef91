// Queen in the corner. The page knows how a queen moves; the service knows how to win.

import { actionsOf } from "./client.js";
import { byId, element, onSubmit } from "./dom.js";

const act = actionsOf(byId("game"));
const form = byId("new-game");
const PAUSE_MS = 450; // before the service's move, so that the eye can follow

let game; // {size, misere, queen, from, turn, losing, hint}

export function start() {
  onSubmit(form, newGame);
  byId("hint").addEventListener("click", hint);
  byId("show-losing").addEventListener("change", draw);
  byId("board").addEventListener("keydown", moveFocus);
  newGame();
}

function newGame() {
  const { a, b, first, misere } = form.elements;
  const queen = { a: a.valueAsNumber, b: b.valueAsNumber };
  const size = Math.max(queen.a, queen.b, 7) + 1;
  game = { size, queen, misere: misere.checked, turn: null, losing: [] };
  layOutBoard();
  say(null, "Setting up. If that fails, press New game.");
  act(async (ask) => {
    const whole = { a: `0:${size}`, b: `0:${size}`, misere: game.misere };
    game.losing = (await ask("wythoff/board", whole)).losing;
    if (!queen.a && !queen.b) return say(null, "The queen is in the corner already.");
    if (first.value === "you") return say("you", "Your move. The dots show where you may go.");
    await reply(ask, "The service could not move. Press New game.");
  });
}

const analyse = (ask) => ask(`wythoff/${game.queen.a}/${game.queen.b}`, { misere: game.misere });
const named = ({ a, b }) => `(${a}, ${b})`;
const same = (one, other) => one?.a === other.a && one?.b === other.b;

function moveTo(to) {
  Object.assign(game, { from: game.queen, queen: to, hint: null });
}

function play(to) {
  if (game.turn !== "you" || !isLegal(to)) return;
  const before = { ...game };
  moveTo(to);
  act((ask) => reply(ask, "The service could not answer. Try your move again.", before));
}

// If the request fails, the game goes back to `before` and the player reads the `apology`.
async function reply(ask, apology, before = game) {
  const playing = game;
  say(null, "The service is moving…");
  const pause = new Promise((resume) => setTimeout(resume, PAUSE_MS));
  const [analysis] = await Promise.all([analyse(ask), pause]).catch((error) => {
    if (game === playing) say((game = before).turn, apology);
    throw error;
  });
  if (game !== playing) return;
  if (analysis.game_over) return say(null, `You reached the corner. ${ending(!game.misere)}`);
  moveTo(analysis.best_move.to);
  if (analysis.best_move.remoteness === 0) {
    return say(null, `The service reached the corner. ${ending(game.misere)}`);
  }
  say("you", `The service moved to ${named(game.queen)}. Your move.`);
}

const ending = (won) => (won ? "You win!" : "You lose.");

function hint() {
  if (game.turn !== "you") return;
  act(async (ask) => {
    const { outcome, remoteness, best_move: move } = await analyse(ask);
    game.hint = move.to;
    const turns = `${remoteness} turn${remoteness === 1 ? "" : "s"}`;
    const advice = outcome === "win" ? `wins in ${turns}` : `holds out longest: ${turns}`;
    say("you", `${named(move.to)} ${advice}.`);
  });
}

function isLegal(to) {
  const [left, down] = [game.queen.a - to.a, game.queen.b - to.b];
  return left >= 0 && down >= 0 && left + down > 0 && (!left || !down || left === down);
}

function say(turn, text) {
  game.turn = turn;
  byId("game-status").textContent = text;
  draw();
}

function layOutBoard() {
  const cells = [];
  for (let b = game.size - 1; b >= 0; b--) {
    for (let a = 0; a < game.size; a++) {
      const cell = element("button", { type: "button", onclick: () => play({ a, b }) });
      Object.assign(cell.dataset, { a, b });
      cell.classList.toggle("dark", (a + b) % 2 === 0);
      cells.push(cell);
    }
  }
  byId("board").replaceChildren(...cells);
  byId("game").style.setProperty("--size", game.size);
}

function draw() {
  const hadFocus = byId("board").contains(document.activeElement);
  for (const cell of byId("board").children) {
    const at = { a: Number(cell.dataset.a), b: Number(cell.dataset.b) };
    const marks = {
      queen: same(game.queen, at),
      legal: game.turn === "you" && isLegal(at),
      losing: byId("show-losing").checked && game.losing.some((each) => same(each, at)),
      hint: same(game.hint, at),
      previous: same(game.from, at),
      corner: !at.a && !at.b,
    };
    for (const [name, on] of Object.entries(marks)) cell.classList.toggle(name, on);
    cell.ariaLabel = [named(at), ...Object.keys(marks).filter((name) => marks[name])].join(", ");
    cell.tabIndex = marks.queen ? 0 : -1;
    if (marks.queen && hadFocus) cell.focus();
  }
  for (const pile of ["a", "b"]) {
    const stones = Array.from({ length: game.queen[pile] }, () => element("i"));
    byId(`pile-${pile}`).replaceChildren(...stones);
    byId(`count-${pile}`).textContent = game.queen[pile];
  }
  byId("hint").ariaDisabled = String(game.turn !== "you");
}

function moveFocus(event) {
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
  if (!(event.key in steps)) return;
  event.preventDefault();
  const [right, up] = steps[event.key];
  const [a, b] = [Number(event.target.dataset.a) + right, Number(event.target.dataset.b) + up];
  const next = byId("board").querySelector(`[data-a="${a}"][data-b="${b}"]`);
  if (!next) return;
  // One cell at a time is a tab stop, so that Tab leaves the board.
  for (const cell of byId("board").children) cell.tabIndex = cell === next ? 0 : -1;
  next.focus();
}
