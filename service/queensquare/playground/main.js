import * as build from "./build.js";
import * as check from "./check.js";
import * as game from "./game.js";

const views = { game, build, check };
const started = new Set();

function route() {
  const wanted = location.hash.slice(1);
  const current = Object.hasOwn(views, wanted) ? wanted : "game";
  for (const name of Object.keys(views)) {
    document.getElementById(name).hidden = name !== current;
    document.querySelector(`nav [href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
  }
  if (!started.has(current)) views[current].start();
  started.add(current);
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
route();
