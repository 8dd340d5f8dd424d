// Draws the Wuzifei board: 25 points, from a1 to e5.

import { withArrows } from "../core/arrows.js";
import { h, svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { colourName } from "../core/names.js";

const FILES = [..."abcde"];
const RANKS = [..."12345"];
const LINES = [
  ...RANKS.map((rank) => [`a${rank}`, `e${rank}`]),
  ...FILES.map((file) => [`${file}1`, `${file}5`]),
  ["a1", "e5"],
  ["e1", "a5"],
  ["c1", "a3", "c5", "e3", "c1"],
];

const POINTS = RANKS.toReversed().flatMap((rank) => FILES.map((file) => file + rank));

/**
 * `move` is marked with its captures. `picker` makes points into buttons, and has `canPick(point)`,
 * `picked` and `pick(point)`. `flipped` is the board as Black sees it.
 */
export function board(position, { move, picker, flipped = false } = {}) {
  const points = flipped ? POINTS.toReversed() : POINTS;
  const centre = (point) => {
    const place = points.indexOf(point);
    return [14 + 18 * (place % 5), 14 + 18 * Math.floor(place / 5)];
  };
  const line = (kind, through) =>
    svg("polyline", { class: kind, points: through.map(centre).join(" ") });
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": true },
    LINES.map((through) => line("line", through)),
    FILES.map((file) => svg("text", { x: centre(`${file}1`)[0], y: 97.5 }, file)),
    RANKS.map((rank) => svg("text", { x: 3.6, y: centre(`a${rank}`)[1] + 1.2 }, rank)),
    move && line("trail", [move.from, move.to]),
  );
  const places = points.map((point) => place(point, position, move, picker));
  return h("div.board", drawing, withArrows(h("div.points", places)));
}

function place(point, position, move, picker) {
  const colour = ["white", "black"].find((each) => position[each].includes(point));
  const marks = [move?.to === point && "moved", move?.capture?.includes(point) && "taken"];
  const stone = colour && h("span.stone", { class: [colour, ...marks].filter(Boolean).join(" ") });
  const label = `${point} ${colour ? colourName(colour) : t("empty", "空位")}`;
  if (!picker?.canPick(point))
    return h("span.point", colour && { role: "img", "aria-label": label }, stone);
  const state = {
    "aria-label": label,
    "aria-pressed": picker.picked.includes(point),
    "data-key": point,
  };
  return h("button.point", { type: "button", onclick: () => picker.pick(point), ...state }, stone);
}
