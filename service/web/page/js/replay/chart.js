// Each side's chance of winning, move by move. Lines differ in their dashes as well as in colour.

import { sidesOf } from "../game/seating.js";
import { namesOf, percent } from "../game/words.js";
import { el, svg } from "../lib/dom.js";

export function chancesChart(chances, costlyTurns, playhead) {
  const { view } = playhead.frame;
  const sides = sidesOf(view);
  const byIndex = new Map(chances.map(({ version, seats }) => [playhead.indexOf(version), seats]));
  const chanceAt = (index, seat) => byIndex.get(index)?.[seat] ?? 0;
  const across = (index) => index / playhead.last;

  const lines = sides.map(([seat]) => {
    const points = [...byIndex].map(([index, seats]) => `${across(index)},${1 - seats[seat]}`);
    return svg("polyline.series", { "data-side": seat, points: points.join(" ") });
  });
  const markers = costlyTurns.map(({ version, seat }, order) => {
    const index = playhead.indexOf(version);
    return el(
      "span.marker",
      { "--x": across(index), "--y": chanceAt(index, seat), "data-index": index },
      order + 1,
    );
  });
  const plot = el(
    "div.plot",
    { role: "img", "aria-label": "Chances of winning over the game. The figures follow." },
    [1, 0.5, 0].map((share) => el("span.gridline", { "--y": share, "data-label": percent(share) })),
    svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, lines.toReversed()),
    el("span.cursor"),
    markers,
  );
  seekOnPress(plot, playhead);

  const figures = sides.map(() => el("strong"));
  const key = sides.map((side, order) =>
    el("li", {}, swatch(side[0]), el("bdi.name", {}, namesOf(view, side)), figures[order]),
  );
  const follow = () => {
    plot.style.setProperty("--now", across(playhead.index));
    sides.forEach(
      ([seat], order) => (figures[order].textContent = percent(chanceAt(playhead.index, seat))),
    );
  };
  playhead.addEventListener("seek", follow);
  follow();
  return [plot, el("ul.key", {}, key)];
}

function swatch(seat) {
  return svg(
    "svg",
    { viewBox: "0 0 28 4", "aria-hidden": "true" },
    svg("polyline.series", { "data-side": seat, points: "0,2 28,2" }),
  );
}

function seekOnPress(plot, playhead) {
  const seek = ({ buttons, clientX, target }) => {
    if (buttons !== 1) return;
    const { x, width } = plot.getBoundingClientRect();
    playhead.seek(
      Number(target.dataset.index ?? Math.round((playhead.last * (clientX - x)) / width)),
    );
  };
  plot.addEventListener("pointerdown", seek);
  plot.addEventListener("pointermove", seek);
}
