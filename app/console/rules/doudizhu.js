import { fill, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { playName } from "../core/names.js";
import { segments } from "../core/widgets.js";
import { card, cardRow, rankName, RANKS, readCards } from "../pieces/cards.js";
import { pieceEntry } from "./entry.js";
import { verdict, working } from "./verdict.js";

const KIT = { rows: [RANKS], draw: card, read: readCards, write: (names) => names.join(" ") };
const MOST_MOVES_SHOWN = 60;

export const terms = {};
let draft = { route: "validate", play: "8888", previous: "QQ", hand: "" };

export function examples() {
  const example = (fields) => () =>
    (draft = { route: "validate", play: "", previous: "", hand: "", ...fields });
  return [
    [t("A bomb on a pair", "炸弹压对子"), example({ play: "8888", previous: "QQ" })],
    [t("An airplane", "飞机带翅膀"), example({ play: "333444 79" })],
    [t("A straight with a 2", "带 2 的顺子"), example({ play: "JQKA2" })],
    [
      t("What beats this?", "什么能压过？"),
      example({ route: "moves", hand: "33 4567 9999 QQ 22", previous: "JJ" }),
    ],
  ];
}

export function editor(changed) {
  const boxes = h("div.stack");
  function draw() {
    const { box, palette } = pieceEntry(KIT, changed);
    const isJudging = draft.route === "validate";
    fill(
      boxes,
      isJudging &&
        box(t("The play", "要出的牌"), draft, "play", {
          placeholder: t("Empty is a pass", "留空表示不出"),
        }),
      box(t("The hand", "手牌"), draft, "hand", {
        placeholder: isJudging ? t("Optional", "选填") : null,
      }),
      box(t("The play to beat", "上家出的牌"), draft, "previous", {
        placeholder: t("Empty on a lead", "首出时留空"),
      }),
      palette,
    );
  }
  function choose(route) {
    draft.route = route;
    draw();
    changed();
  }
  draw();
  const questions = [
    ["validate", t("Is it legal?", "能不能出？")],
    ["moves", t("What can be played?", "有哪些出法？")],
  ];
  return [segments(t("Question", "问题"), questions, draft.route, choose), boxes];
}

export function request() {
  const { route, play, previous, hand } = draft;
  return [route, route === "validate" ? { play, previous, hand } : { hand, previous }];
}

export const answer = (route, reply) => (route === "validate" ? judgement(reply) : moveList(reply));

function judgement({ legal, play, factor, reason }) {
  return [
    verdict(legal, legal ? t("Legal", "可以出") : t("Not legal", "不能出"), reason?.message),
    play && h("div.cloth", cardRow(play.cards, "large")),
    play &&
      working([
        [t("Read as", "牌型"), playName(play.type)],
        [t("Ranked by", "比较的点数"), rankName(play.rank)],
        play.length > 1 && [t("Ranks in a row", "连续的点数"), play.length],
        legal && [
          t("Effect on the stake", "对倍数的影响"),
          factor > 1 ? `×${factor}` : t("none", "无"),
        ],
      ]),
  ];
}

function moveList({ moves, can_pass: canPass }) {
  const rest = moves.length - MOST_MOVES_SHOWN;
  const title = t(`Legal plays: ${moves.length}`, `共有 ${moves.length} 种出法`);
  return [
    verdict(
      moves.length > 0,
      title,
      canPass
        ? t("A pass is allowed.", "也可以不出。")
        : t("The leader may not pass.", "首出不能不出。"),
    ),
    working(
      moves
        .slice(0, MOST_MOVES_SHOWN)
        .map((move) => [cardRow(move.cards, "tiny"), playName(move.type)]),
    ),
    rest > 0 &&
      h("p.quiet", t(`${rest} more are in the JSON below.`, `另有 ${rest} 种，见下方的 JSON。`)),
  ];
}
