import { withArrows } from "../core/arrows.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { playerName, suitName, windName } from "../core/names.js";
import { tile } from "../pieces/tiles.js";
import { pickable, plate } from "./seat.js";

const SIDES = ["near", "right", "far", "left"];

export function mahjongTable(state, scene) {
  const seated = SIDES.map((side, offset) => [side, state.seats[(scene.near + offset) % 4]]);
  const each = (draw) => seated.map(([side, player]) => draw(side, player));
  return h(
    "div.mahjong",
    each((side, player) => h("div.nameplace", { class: side }, namePlate(state, scene, player))),
    each((side, player) => rack(state, side, player, side === "near" ? scene.picker : null)),
    h(
      "div.pond",
      compass(state, seated),
      each((side, player) => river(state, scene, side, player)),
    ),
  );
}

function namePlate(state, scene, { seat, wind, void_suit: voidSuit, won }) {
  return plate(scene, seat, {
    isActive: state.active_seat === seat,
    mark: t(windName(wind)[0], windName(wind)),
    notes: [
      voidSuit && t(`no ${suitName(voidSuit)}`, `缺${suitName(voidSuit)}`),
      won && t("won", "已和"),
    ],
    score: state.payments.length || scene.result ? state.scores[seat] : null,
  });
}

function rack(state, side, player, picker) {
  const win = state.wins.find((each) => each.seat === player.seat);
  return h(
    "div.rack",
    { class: side, role: "group", "aria-label": windName(player.wind) },
    win?.hand ? winningHand(win) : concealed(state, player, picker),
    player.melds.map(meld),
    player.flowers.length > 0 &&
      h(
        "span.set.flowers",
        player.flowers.map((name) => tile(name)),
      ),
  );
}

function winningHand(win) {
  return h(
    "span.set.held",
    win.hand.map((name) => tile(name)),
    tile(win.tile, "apart lit"),
  );
}

/** The tile just drawn stands apart, at the end. */
function concealed(state, player, picker) {
  const names = player.hand ?? Array(player.hand_count).fill(null);
  const drawnAt =
    state.drawn && state.active_seat === player.seat ? names.lastIndexOf(state.drawn) : -1;
  const tiles = names.map((name, place) => pickable(tile(name), place, picker));
  if (drawnAt >= 0) {
    tiles[drawnAt].classList.add("apart");
    tiles.push(...tiles.splice(drawnAt, 1));
  }
  return withArrows(h("span.set.held", tiles));
}

/** A concealed kong has its two outer tiles face down, and a claimed tile is tinted. */
function meld({ type, tiles, claimed_tile: claimed }) {
  const names = type === "concealed_kong" ? [null, tiles?.[0], tiles?.[0], null] : tiles;
  const claimedAt = claimed ? names.indexOf(claimed) : -1;
  return h(
    "span.set.meld",
    names.map((name, place) => tile(name, place === claimedAt ? "claimed" : "")),
  );
}

function river(state, scene, side, { seat, discards }) {
  const isOffering = state.offer?.seat === seat && state.offer.kind === "discard";
  const isLatest = isOffering || (state.phase === "draw" && scene.lastActor === seat);
  const name = playerName(scene.seats, seat);
  return h(
    "div.river",
    { class: side, role: "group", "aria-label": t(`Discards of ${name}`, `${name} 的弃牌`) },
    discards.map((each, place) =>
      tile(each, isLatest && place === discards.length - 1 ? "lit" : ""),
    ),
  );
}

function compass(state, seated) {
  const round = state.round_wind && windName(state.round_wind);
  return h(
    "div.compass",
    { "data-turn": seated.find(([, player]) => player.seat === state.active_seat)?.[0] },
    round && h("small", t(`${round} round`, `${round}风圈`)),
    h("strong", state.wall_count),
    h("small", t("tiles left", "余牌")),
  );
}
