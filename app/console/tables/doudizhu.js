import { withArrows } from "../core/arrows.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/language.js";
import { actionWords } from "../pieces/actions.js";
import { card, cardRow } from "../pieces/cards.js";
import { pickable, plate } from "./seat.js";

/** Play goes anticlockwise, so the next seat is on the right. */
export function doudizhuTable(state, scene) {
  const sides = ["near", "right", "left"].map((side, offset) => {
    const seat = (scene.near + offset) % 3;
    const picker = side === "near" ? scene.picker : null;
    return h(
      "div.side",
      { class: side },
      namePlate(state, scene, seat),
      hand(state, seat, picker),
      laid(state, seat),
    );
  });
  return h("div.doudizhu", stake(state), sides);
}

function stake(state) {
  return h(
    "div.stake",
    h("span", t("Kitty", "底牌")),
    h("span.kitty", (state.kitty ?? [null, null, null]).map(card)),
    h("span", t("Multiplier", "倍数")),
    h("strong", `×${state.multiplier}`),
  );
}

function namePlate(state, scene, seat) {
  const isLandlord = state.landlord === seat;
  const role = isLandlord ? t("Landlord", "地主") : t("Peasant", "农民");
  return plate(scene, seat, {
    isActive: state.current_seat === seat,
    mark: isLandlord ? icon("crown") : null,
    notes: [
      state.landlord !== null && role,
      state.doubles?.[seat] > 1 && `×${state.doubles[seat]}`,
    ],
  });
}

function hand(state, seat, picker) {
  const count = state.card_counts[seat];
  const names = state.hands[seat];
  if (!names) {
    const backs = h(
      "span.cards.closed",
      Array.from({ length: count }, () => card()),
    );
    return h("div.hand", backs, count > 0 && h("span.count", t(`${count} left`, `剩 ${count} 张`)));
  }
  // A hand is held with its highest card on the left.
  const cards = names.map((name, place) => pickable(card(name), place, picker)).reverse();
  return h("div.hand", withArrows(h("span.cards", cards)));
}

function laid(state, seat) {
  const isBidding = state.phase === "bidding";
  const action = isBidding ? state.bids[seat] : state.trick[seat];
  if (action?.type === "play") {
    return h(
      "div.laid",
      { class: state.to_beat_seat === seat ? "leading" : null },
      cardRow(action.cards, ""),
    );
  }
  const passed = isBidding ? t("Pass", "不叫") : t("Pass", "不出");
  return h(
    "div.laid",
    action && h("span.said", action.type === "pass" ? passed : actionWords(action)),
  );
}
