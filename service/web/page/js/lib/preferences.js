// What this browser's owner has chosen.

import { load, save } from "./storage.js";

const DEFAULTS = { name: "", level: "medium", pace: "normal", sound: false, operatorKey: null };

export function preference(name) {
  return load("preferences")?.[name] ?? DEFAULTS[name];
}

export function prefer(name, value) {
  save("preferences", { ...load("preferences"), [name]: value });
}

export function playerName() {
  return preference("name") || "Player";
}
