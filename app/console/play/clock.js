// Time at the table: the countdown to a deadline, and the pace at which others' moves are shown.

import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/language.js";
import { segments } from "../core/widgets.js";

const PACE = "caipan.pace";
const MOVE_MS = { slow: 1400, normal: 700, instant: 0 };
const MINOR_EVENTS = ["seeds", "deal", "draw", "flower", "landlord", "payments"];
const URGENT_SECONDS = 10;

const pace = () => localStorage.getItem(PACE) ?? "normal";

export function pauseAfter(event) {
  if (document.hidden) return 0;
  return MOVE_MS[pace()] / (MINOR_EVENTS.includes(event.type) ? 3 : 1);
}

export function paceChooser() {
  const choices = [
    ["slow", t("Slow", "慢速")],
    ["normal", t("Normal", "正常")],
    ["instant", t("Instant", "即时")],
  ];
  const label = t("Pace", "节奏");
  const choose = (chosen) => localStorage.setItem(PACE, chosen);
  return h("div.toolbar.pace", h("small", label), segments(label, choices, pace(), choose));
}

/** The deadline is by the server's clock, and this device's may be wrong. */
export function clock(signal) {
  const element = h("span.clock", { role: "timer" });
  let deadline = null;
  let serverAhead = 0;

  function tick() {
    element.hidden = !deadline;
    if (!deadline) return;
    const left = Math.max(0, Math.ceil((Date.parse(deadline) - Date.now() - serverAhead) / 1000));
    element.classList.toggle("urgent", left <= URGENT_SECONDS);
    fill(element, icon("clock"), `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  }

  const ticker = setInterval(tick, 500);
  signal.addEventListener("abort", () => clearInterval(ticker));
  return {
    element,
    /** Views that were paced are old by the time they are shown, so the freshest one is trusted. */
    synchronise(view) {
      const ahead = Date.parse(view.server_time) - Date.now();
      serverAhead = serverAhead ? Math.max(serverAhead, ahead) : ahead;
    },
    show(view) {
      deadline = view?.deadline;
      tick();
    },
  };
}
