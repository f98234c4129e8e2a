// JSON in localStorage. Where a browser forbids or has filled that, values last until a reload.

const PREFIX = "skipbo:";
const unsaved = new Map();

export function load(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Saving null removes the key. */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function clear() {
  for (const key of [...storedKeys(), ...unsaved.keys()]) save(key, null);
}

export function isKept(key) {
  return !unsaved.has(key);
}

export function loadAll(start) {
  const keys = new Set([...storedKeys(), ...unsaved.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(start))
    .map(load)
    .filter(Boolean);
}

function storedKeys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
