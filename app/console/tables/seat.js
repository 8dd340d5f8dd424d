// What a seat looks like at any table: its name plate, and its pieces as buttons.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { signed, t } from "../core/language.js";
import { playerName, seatName } from "../core/names.js";

export function plate(
  scene,
  seat,
  { isActive, mark, notes = [], score = scene.result?.scores[seat] },
) {
  const name = playerName(scene.seats, seat);
  const details = [...notes, name !== seatName(seat) && seatName(seat)].filter(Boolean);
  return h(
    "div.plate",
    { "data-seat": seat, class: isActive ? "active" : null },
    h("span.avatar", mark ?? icon(scene.seats[seat]?.bot ? "bot" : "person")),
    h("span.naming", h("bdi", { title: name }, name), h("small", details.join(" · "))),
    score != null && h("span.score", { class: score < 0 ? "lost" : null }, signed(score)),
    isActive && h("span.unseen", t("to act", "轮到此座位")),
  );
}

export function pickable(piece, place, picker) {
  if (!picker) return piece;
  const state = { "aria-pressed": picker.picked.includes(place), disabled: !picker.canPick(place) };
  const onclick = () => picker.pick(place);
  return h(
    "button.pick",
    { type: "button", onclick, "data-key": `piece ${place}`, ...state },
    piece,
  );
}
