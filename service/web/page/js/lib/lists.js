// What arrays lack.

export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

export function clamp(value, lowest, highest) {
  return Math.min(highest, Math.max(lowest, value));
}
