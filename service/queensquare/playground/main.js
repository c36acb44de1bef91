// Starts the views, and shows the one that the URL names.

import * as activity from "./activity.js";
import * as build from "./build.js";
import * as check from "./check.js";
import * as copying from "./copying.js";
import { byId } from "./dom.js";
import * as game from "./game.js";
import * as mark from "./mark.js";
import * as puzzle from "./puzzle.js";
import { lastAddress, route } from "./state.js";

const views = { game, puzzle, build, check, mark };
const tabs = Object.fromEntries(
  [...document.querySelectorAll("nav a")].map((tab) => [tab.hash.slice(1), tab]),
);

function switchTo(name) {
  activity.reset(byId(name));
  for (const each in views) tabs[each].href = lastAddress(each);
  if (!byId(name).hidden) return;
  for (const each in views) {
    byId(each).hidden = each !== name;
    tabs[each].ariaCurrent = each === name ? "page" : null;
  }
  document.title = `${tabs[name].textContent} · queensquare`;
  scrollTo(0, 0);
}

activity.start();
copying.start();
for (const view of Object.values(views)) view.start();
route(views, switchTo);
