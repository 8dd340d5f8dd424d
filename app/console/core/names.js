// What people call the things that the API gives as codes.

import { h } from "./dom.js";
import { t, wording } from "./language.js";
import { badge } from "./widgets.js";

export const GAMES = ["doudizhu", "mahjong", "wuzifei"];

export const gameName = wording({
  doudizhu: ["Dou Dizhu", "斗地主"],
  mahjong: ["Mahjong", "麻将"],
  wuzifei: ["Wuzifei", "五子飞"],
});

export const rulesName = wording({
  standard: ["Standard", "标准"],
  classic: ["Classic", "经典"],
  competition: ["Competition", "竞技"],
  app: ["App style", "欢乐玩法"],
  basic: ["Basic", "基本和牌"],
  mcr: ["Chinese Official", "国标"],
  botzone: ["Botzone", "Botzone 国标"],
  sichuan: ["Sichuan", "四川血战"],
  sichuan_app: ["Sichuan, app style", "四川血战（换三张）"],
});

export const gameTitle = ({ game, rules }) => `${gameName(game)} · ${rulesName(rules)}`;

export const statusName = wording({
  seeding: ["Waiting to deal", "等待发牌"],
  playing: ["In play", "进行中"],
  finished: ["Finished", "已结束"],
  aborted: ["Aborted", "已中止"],
  imported: ["Imported", "已导入"],
});

export const isLive = (game) => ["seeding", "playing"].includes(game.status);

export const statusBadge = (game) =>
  badge(isLive(game) ? "good" : "plain", statusName(game.status));

export const playName = wording({
  single: ["Single", "单张"],
  pair: ["Pair", "对子"],
  trio: ["Trio", "三张"],
  trio_single: ["Trio with a single", "三带一"],
  trio_pair: ["Trio with a pair", "三带一对"],
  straight: ["Straight", "顺子"],
  pair_chain: ["Chain of pairs", "连对"],
  airplane: ["Airplane", "飞机"],
  airplane_singles: ["Airplane with singles", "飞机带单"],
  airplane_pairs: ["Airplane with pairs", "飞机带对"],
  four_singles: ["Four with two singles", "四带二"],
  four_pairs: ["Four with two pairs", "四带两对"],
  bomb: ["Bomb", "炸弹"],
  rocket: ["Rocket", "王炸"],
});

export const windName = wording({
  east: ["East", "东"],
  south: ["South", "南"],
  west: ["West", "西"],
  north: ["North", "北"],
});

export const suitName = wording({
  m: ["characters", "万"],
  p: ["dots", "筒"],
  s: ["bamboo", "条"],
});

export const colourName = wording({ white: ["White", "白方"], black: ["Black", "黑方"] });

export const seatName = (seat) => t(`Seat ${seat}`, `${seat} 号座位`);

/** A guest's name keeps its `guest:` mark. */
export function playerName(seats, seat) {
  const { player, bot } = seats[seat] ?? {};
  return player || (bot ? t(`Bot ${seat}`, `电脑 ${seat}`) : seatName(seat));
}

/** In the seat's colour, and isolated so that a right-to-left name cannot reorder its sentence. */
export function who(seats, seat) {
  const name = playerName(seats, seat);
  return h("bdi.who", { "data-seat": seat, title: `${seatName(seat)}: ${name}` }, name);
}
