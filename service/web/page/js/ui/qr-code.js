// Drawing a QR code.

import { svg } from "../lib/dom.js";

// Readers need this many blank squares around it.
const MARGIN = 4;

/**
 * @param {number[][]} rows 1 is a dark square.
 * @param {string} label
 */
export function qrCode(rows, label) {
  const side = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `${-MARGIN} ${-MARGIN} ${side} ${side}`;
  return svg(
    "svg.qr-code",
    { viewBox, role: "img", "aria-label": label },
    svg("path", { d: squares.join("") }),
  );
}
