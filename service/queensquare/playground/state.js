// All state lives in the URL, as in #build?order=10&method=strachey. A view changes the URL and is
// then drawn from it, so that reloading, Back and a shared link need no code of their own.

let views; // by name: {defaults, start(), show(state, memo)}
let onShow;
let changes = 0;
// Each view's latest address, kept over a reload or a visit to the API page.
const visited = JSON.parse(stored((storage) => storage.getItem(location.pathname)) ?? "{}");

export function route(allViews, beforeShowing) {
  [views, onShow] = [allViews, beforeShowing];
  if (!location.hash && visited.last) history.replaceState(null, "", visited.last);
  addEventListener("popstate", show);
  show();
}

// The view that an address names, and its state. Every value is a string.
function parsed(hash = location.hash) {
  const [, wanted, query] = hash.match(/^#?([^?]*)\??(.*)/);
  const view = Object.hasOwn(views, wanted) ? wanted : Object.keys(views)[0];
  const given = new URLSearchParams(query);
  const entries = Object.entries(views[view].defaults);
  return { view, state: Object.fromEntries(entries.map(([k, v]) => [k, given.get(k) ?? v])) };
}

// The address of a view in a state. What is at its default is left out.
export function link(view, state) {
  const changed = Object.entries(state).filter(([k, v]) => String(v) !== views[view].defaults[k]);
  const query = String(new URLSearchParams(changed)).replace(/%(2C|2F|3A|3B)/g, decodeURIComponent);
  return `#${view}${query && "?"}${query}`;
}

export function linkWith(changed) {
  const { view, state } = parsed();
  return link(view, { ...state, ...changed });
}

export const inFull = (hash) => new URL(hash, location.href).href;

// A tick is "1" or "" in the state, but people write links too.
export const isOn = (value) => !/^(|0|false|no|off)$/i.test(value);

// Back undoes a change, unless it is made with `replace`, as typing is. A `memo` is what the view
// has to say about the change; it stays with this entry of the history, and is not shared.
export function change(changed, { replace = false, memo = {} } = {}) {
  history[replace ? "replaceState" : "pushState"](memo, "", linkWith(changed));
  show();
}

// To any view, in a state of its own.
export function go(view, state) {
  history.pushState({}, "", link(view, state));
  show();
}

// For a draft, which the view need not answer.
export function keep(changed) {
  history.replaceState(history.state, "", linkWith(changed));
  remember();
}

export const lastAddress = (view) => visited[view] ?? `#${view}`;

export const lastState = (view) => parsed(lastAddress(view)).state;

// For a slow action to learn whether the user has gone on to something else.
export const changesSoFar = () => changes;

function remember() {
  visited.last = visited[parsed().view] = linkWith({});
  stored((storage) => storage.setItem(location.pathname, JSON.stringify(visited)));
}

function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // storage is forbidden or full
  }
}

function show() {
  const { view, state } = parsed();
  changes++;
  remember();
  onShow(view);
  views[view].show(state, history.state ?? {});
}

export const randomSeed = () => Math.floor(Math.random() * 1e6);
