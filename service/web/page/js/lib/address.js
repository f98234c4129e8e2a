// The part of the address after `#`, which names the screen. It never holds a token.

export function address(path, query = {}) {
  return `#${path}${queryText(query)}`;
}

export function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export function currentAddress() {
  const [path, query] = location.hash.slice(1).split("?");
  return { path: path || "/", query: new URLSearchParams(query) };
}

export function go(path, query) {
  location.hash = address(path, query);
}

/** Changes the address without changing the screen, or adding to the history. */
export function rewrite(path, query) {
  history.replaceState(null, "", address(path, query));
}

/** Shows another screen in place of this one, or this one afresh. */
export function redirect(path, query) {
  rewrite(path, query);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function linkTo(path, query) {
  return location.origin + location.pathname + address(path, query);
}
