// The controls that move through a replay: buttons, the slider, autoplay and the keyboard.

import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/language.js";
import { select } from "../core/widgets.js";

const STEP_MS = 900;
const SPEEDS = [0.5, 1, 2, 4];

/** `show(place)` draws a step. Gives the element, `goTo(place)` and `reset(count, place)`. */
export function transport(show, signal) {
  let place = 0;
  let count = 1;
  let timer = null;

  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("Step", "步骤"),
    oninput: () => goTo(slider.valueAsNumber),
  });
  const speed = select(
    SPEEDS.map((each) => [each, `${each}×`]),
    1,
    { "aria-label": t("Speed", "速度") },
  );
  const player = h("button.button.primary.square", { type: "button", onclick: toggle });
  const moves = {
    first: () => goTo(0),
    back: () => goTo(place - 1),
    forward: () => goTo(place + 1),
    last: () => goTo(count - 1),
  };

  function move(next) {
    place = Math.min(Math.max(next, 0), count - 1);
    slider.value = place;
    slider.setAttribute("aria-valuetext", show(place));
  }

  function goTo(next) {
    setPlaying(false);
    move(next);
  }

  function setPlaying(isPlaying) {
    clearTimeout(timer);
    timer = isPlaying ? setTimeout(advance, STEP_MS / speed.value) : null;
    const label = isPlaying ? t("Pause", "暂停") : t("Autoplay", "自动播放");
    if (player.title === label) return;
    player.title = player.ariaLabel = label;
    fill(player, icon(isPlaying ? "pause" : "play"));
  }

  function advance() {
    move(place + 1);
    setPlaying(place < count - 1);
  }

  function toggle() {
    if (timer) return setPlaying(false);
    if (place === count - 1) move(0);
    setPlaying(true);
  }

  function onKey(event) {
    const { target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    if (target.closest("input, select, textarea, dialog")) return;
    const keys = {
      ArrowLeft: moves.back,
      ArrowRight: moves.forward,
      Home: moves.first,
      End: moves.last,
    };
    if (target.closest(".timeline"))
      Object.assign(keys, { ArrowUp: moves.back, ArrowDown: moves.forward });
    if (!target.closest("button, a, summary")) keys[" "] = toggle;
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  }

  const stepper = (name, label) =>
    h(
      "button.button.square",
      { type: "button", onclick: moves[name], title: label, "aria-label": label },
      icon(name),
    );
  const element = h(
    "div.transport",
    stepper("first", t("First step", "第一步")),
    stepper("back", t("Previous step", "上一步")),
    player,
    stepper("forward", t("Next step", "下一步")),
    stepper("last", t("Last step", "最后一步")),
    slider,
    speed,
  );

  function reset(newCount, newPlace) {
    count = newCount;
    slider.max = count - 1;
    goTo(newPlace);
  }

  addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { element, goTo, reset };
}
