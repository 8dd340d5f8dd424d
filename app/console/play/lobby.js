// Sets up a table: the game, its rules, and who sits in the other seats.

import { get, store } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { dateAndTime, t } from "../core/language.js";
import { gameName, seatName } from "../core/names.js";
import { go } from "../core/navigation.js";
import { keepSeat, mySeats, session } from "../core/session.js";
import {
  badge,
  emptyState,
  field,
  form,
  heading,
  link,
  panel,
  segments,
  select,
} from "../core/widgets.js";
import { demonstrations } from "../pages/demonstration.js";
import { emblem } from "../pieces/emblem.js";
import { rulesChooser } from "../rules/rule-sets.js";

const NAME = "caipan.name";

let chosenGame = "doudizhu";

export default async function lobby({ signal }) {
  const { games } = await get("/v1/rules", { signal });
  const hasServerKey = session.me.role === "server";
  const demonstration =
    hasServerKey &&
    panel(t("Or watch the bots", "或观看电脑对局"), h("div.choices", demonstrations(signal)));
  return [
    heading(
      t("Play", "开一局"),
      t("Against bots, or with friends by link.", "和电脑对战，或用链接邀请朋友。"),
    ),
    h(
      "div.columns",
      hasServerKey || session.me.guests ? newTable(games) : closed(),
      h("div.stack", myTables(), demonstration),
    ),
  ];
}

function newTable(games) {
  const settings = h("div");
  function choose(name) {
    chosenGame = name;
    fill(settings, tableForm(games.find((game) => game.name === name)));
  }
  choose(chosenGame);
  const choices = games.map(({ name }) => [name, [emblem(name), gameName(name)]]);
  return h(
    "section.panel.new-table",
    segments(t("Game", "游戏"), choices, chosenGame, choose),
    settings,
  );
}

function tableForm(game) {
  const terms = {};
  const others = Array.from({ length: game.seats - 1 }, (_, index) => index + 1);
  const bots =
    game.name === "wuzifei"
      ? [
          ["easy", t("An easy bot", "电脑（简单）")],
          ["hard", t("A hard bot", "电脑（困难）")],
        ]
      : [["bot", t("A bot", "电脑")]];
  const limits = [30, 60, 300].map((seconds) => [
    seconds,
    seconds < 100 ? t(`${seconds} seconds`, `${seconds} 秒`) : t("5 minutes", "5 分钟"),
  ]);
  const limit = select([["", t("No limit", "不限时")], ...limits], 60, { name: "seconds" });
  const occupant = (seat) =>
    select([...bots, ["friend", t("A friend", "朋友")]], null, { name: `seat${seat}` });
  const fields = [
    rulesChooser(
      game.rule_sets.filter((rules) => rules.playable),
      terms,
    ),
    h("div.fields", nameField(), field(t("Time for each move", "每步限时"), limit)),
    h(
      "div.fields",
      others.map((seat) => field(seatName(seat), occupant(seat))),
    ),
  ];
  return form(fields, t("Start the game", "开始对局"), (values) =>
    create({
      game: game.name,
      ...terms,
      seats: [
        { player: values.player.trim() || null },
        ...others.map((seat) => seatFor(values[`seat${seat}`])),
      ],
      turn_seconds: Number(values.seconds) || null,
      wait_for_joins: true,
      wait_for_seeds: game.name !== "wuzifei",
    }),
  );
}

function seatFor(occupant) {
  if (occupant === "friend") return { invite: true };
  return { bot: true, level: occupant === "bot" ? null : occupant };
}

/** With no server key this makes a guest table, whose answer has the same shape. */
async function create(request) {
  const { id, game, seats } = await store("/v1/games", request, {
    key: session.me.role === "server" ? session.key : null,
  });
  const invitations = seats
    .filter((each) => each.invitation)
    .map(({ seat, invitation }) => ({ seat, invitation }));
  keepSeat({ id, game, seat: 0, token: seats[0].token, invitations });
  go(`#/play/${id}/0`);
}

export function nameField(attributes) {
  const oninput = (event) => localStorage.setItem(NAME, event.target.value);
  const value = localStorage.getItem(NAME);
  return field(
    t("Your name", "你的名字"),
    h("input", {
      name: "player",
      maxlength: 40,
      pattern: ".*\\S.*",
      value,
      oninput,
      ...attributes,
    }),
  );
}

function myTables() {
  const rows = mySeats()
    .filter((each) => each.game)
    .slice(0, 6)
    .map(({ id, seat, game, time, over }) =>
      h(
        "li",
        h(
          "a.entry",
          { href: `#/play/${id}/${seat}` },
          h("span.about", h("strong", gameName(game)), h("small", dateAndTime(time))),
          over ? badge("plain", t("Over", "已结束")) : badge("good", t("Resume", "继续")),
        ),
      ),
    );
  const none = h(
    "p.quiet",
    t(
      "Games that you join in this browser are listed here.",
      "你在这个浏览器中参加的对局会列在这里。",
    ),
  );
  return panel(t("Your tables", "你的牌桌"), rows.length ? h("ul.listing", rows) : none);
}

function closed() {
  return emptyState(
    t("Starting a game needs a server key", "开局需要服务端密钥"),
    t(
      "Guest tables are off on this service. You can still join a game from a friend's link.",
      "本服务没有开放访客开局。你仍可以通过朋友的链接加入对局。",
    ),
    link("#/sign-in", t("Sign in", "登录")),
  );
}
