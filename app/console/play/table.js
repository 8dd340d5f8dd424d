// A seat at a live table. It keeps nothing but the seat's token, so a reload loses nothing.

import { pause } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/language.js";
import { gameTitle, isLive } from "../core/names.js";
import { refresh } from "../core/navigation.js";
import { keepSeat, mySeat } from "../core/session.js";
import { button, emptyState, failure, heading, link, notice } from "../core/widgets.js";
import { actionLabel, sentence } from "../pieces/actions.js";
import { ledger } from "../tables/ledger.js";
import { tableStage } from "../tables/stage.js";
import { CHOICES } from "./choices.js";
import { Seat } from "./client.js";
import { clock, paceChooser, pauseAfter } from "./clock.js";
import { actionButton, gameOver, invitations, prompt, stillInvited } from "./panels.js";

const MOST_LINES = 40;

export default async function table({ parts: [id, number], signal }) {
  const mine = mySeat(id, Number(number));
  if (!mine) return notSeated();
  const seat = new Seat(id, mine.token, signal);
  let view = await seat.view().catch((error) => {
    if (error.status !== 401) throw error;
  });
  if (!view) return notSeated();
  const past = (await seat.frames()).filter(({ seq }) => seq <= view.seq).slice(-MOST_LINES);
  const choices = CHOICES[view.game];
  let frame = null; // An event that is on show while the table catches up with `view`.
  let answeredTurn = null;
  let picked = [];

  const stage = tableStage(signal);
  const [buttons, message] = [h("div.buttons"), h("div.slot", { "aria-live": "polite" })];
  const [status, invited, ledgerPlace] = [
    h("p.prompt", { role: "status" }),
    h("div.slot"),
    h("section.panel.ledger"),
  ];
  const log = h("ol.log", past.reverse().map(logLine));
  const timer = clock(signal);
  const isMyTurn = () => !frame && view.legal_actions.length > 0 && view.turn !== answeredTurn;

  function draw() {
    const state = frame?.state ?? view.state;
    const result = frame ? null : view.result;
    const picker = isMyTurn() && {
      picked,
      pick,
      canPick: (piece) => choices.canPick(view, picked, piece),
    };
    const scene = {
      seats: view.seats,
      near: mine.seat,
      result,
      picker: picker || null,
      lastActor: frame?.event.seat,
    };
    stage.draw(state, scene);
    fill(ledgerPlace, ledger(state, scene));
    fill(status, frame ? sentence(frame.text, view.seats) : prompt(view, isMyTurn()));
    if (isMyTurn()) {
      const offered = choices
        .actions(view, picked)
        .map((action) => actionButton(action, view, () => send(action)));
      fill(
        buttons,
        offered,
        button([icon("bulb"), t("Hint", "提示")], hint, { "data-key": "hint" }),
      );
    } else {
      fill(buttons, !frame && !isLive(view) && gameOver(view));
    }
    timer.show(frame ? null : view);
  }

  function logLine({ text }) {
    return h("li", sentence(text, view.seats));
  }

  function pick(piece) {
    const outcome = choices.click(view, picked, piece);
    if (outcome.action) return send(outcome.action);
    picked = outcome.picked;
    draw();
  }

  async function hint() {
    const { turn } = view;
    const action = await seat.hint();
    if (turn !== view.turn) return;
    picked = choices.picksFor(view, action);
    fill(
      message,
      notice("good", h("div.row", t("A bot would choose:", "电脑会选择："), actionLabel(action))),
    );
    draw();
  }

  async function send(action) {
    answeredTurn = view.turn;
    fill(message);
    draw();
    try {
      keepReceipt(await (action.type === "seed" ? seat.sendSeed(view) : seat.act(view, action)));
    } catch (error) {
      if (signal.aborted) return;
      answeredTurn = null;
      fill(message, notice("bad", sentence(error.message, view.seats)));
      draw();
    }
  }

  /** A receipt is evidence of how the log stood, so one is never given up for a later copy. */
  function keepReceipt({ receipt }) {
    const kept = mySeat(id, mine.seat)?.receipt;
    if (!kept || receipt.seq > kept.seq || (receipt.seq === kept.seq && receipt.action))
      keepSeat({ id, seat: mine.seat, receipt });
  }

  async function onFrame(next, isLatest) {
    frame = next;
    log.prepend(logLine(frame));
    log.children[MOST_LINES]?.remove();
    const shownFor = isLatest ? 0 : pauseAfter(frame.event);
    if (!shownFor) return;
    draw();
    await pause(shownFor);
  }

  function onView(next) {
    if (next.turn !== view.turn) picked = [];
    if (next.turn !== view.turn || message.querySelector(".warn")) fill(message);
    [view, frame] = [next, null];
    keepReceipt(view);
    keepSeat({ id, seat: mine.seat, game: view.game, over: !isLive(view) });
    timer.synchronise(view);
    fill(invited, invitations(view, mine));
    if (view.status === "seeding" && isMyTurn()) send({ type: "seed" });
    else draw();
    // A keyboard whose button went away with the last action is given the next decision.
    if ([stage.element, buttons].includes(document.activeElement)) {
      (stage.element.querySelector('[tabindex="0"]') ?? buttons.firstElementChild)?.focus({
        preventScroll: true,
      });
    }
  }

  const onOffline = () =>
    fill(
      message,
      notice("warn", t("The connection is lost. Trying again…", "连接已断开，正在重连…")),
    );
  // A friend's arrival is no event, so while one is awaited the view is asked for more often.
  const waitSeconds = () => (stillInvited(view, mine).length ? 3 : 25);
  seat.follow(view, { onFrame, onView, onOffline, waitSeconds }).catch((error) => {
    if (!signal.aborted) fill(message, failure(error, refresh));
  });

  return [
    heading(gameTitle(view)),
    invited,
    h(
      "div.replay.live",
      h(
        "div.stack.tight",
        stage.element,
        h("div.deck", h("div.turn", status, timer.element), buttons),
        message,
      ),
      h(
        "div.beside",
        h(
          "section.panel.history",
          h("h2", t("Latest moves", "最新动态")),
          h("div.scroller", log),
          paceChooser(),
        ),
        ledgerPlace,
      ),
    ),
  ];
}

function notSeated() {
  return emptyState(
    t("You have no seat at this table", "你不在这一桌"),
    t(
      "A seat stays with the browser that took it. Ask the host for an invitation.",
      "座位只保存在入座时所用的浏览器中。请向房主索取邀请链接。",
    ),
    link("#/play", t("Start a game", "开一局")),
  );
}
