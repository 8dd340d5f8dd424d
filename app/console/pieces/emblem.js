import { h } from "../core/dom.js";
import { cardRow } from "./cards.js";
import { tileRow } from "./tiles.js";

const PIECES = {
  doudizhu: () => cardRow(["As", "2h", "R"], ""),
  mahjong: () => tileRow(["1s", "7z", "5p"], ""),
  wuzifei: () => ["white", "black", "white"].map((colour) => h("span.stone", { class: colour })),
};

/** A few of a game's pieces on a patch of felt, to stand for it. */
export const emblem = (game) => h("span.emblem", { "aria-hidden": true }, PIECES[game]());
