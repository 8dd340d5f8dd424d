// Trades the invitation in a friend's link for a seat. It waits for a click, so previews use none up.

import { store } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { refresh, rewrite } from "../core/navigation.js";
import { keepSeat, mySeats } from "../core/session.js";
import { form } from "../core/widgets.js";
import { nameField } from "./lobby.js";

export default function join({ parts: [id, invitation] }) {
  function sitAt(seat) {
    rewrite(`#/play/${id}/${seat}`);
    refresh();
  }
  const taken = mySeats().find((each) => each.invitation === invitation);
  if (taken) return sitAt(taken.seat);

  async function submit({ player }) {
    const { seat, token } = await store(`/v1/games/${id}/join`, {
      invitation,
      player: player.trim(),
    });
    keepSeat({ id, seat, token, invitation });
    sitAt(seat);
  }
  return h(
    "section.panel.narrow",
    h("h1", t("You are invited to a game", "朋友邀请你来一局")),
    h("p.quiet", t("A seat is kept for you. You need no account.", "座位已经留好，无需注册。")),
    form(nameField({ required: true }), t("Take the seat", "入座"), submit),
  );
}
