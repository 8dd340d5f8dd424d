// The small parts that every page is made of.

import { withArrows } from "./arrows.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./language.js";

const TOAST_MS = 4000;
let toastTimer;

/** A tone is `good`, `bad`, `warn` or `plain`. */
export const badge = (tone, ...content) => h("span.badge", { class: tone }, content);

export function notice(tone, ...content) {
  return h("div.notice", { class: tone, role: tone === "bad" ? "alert" : null }, content);
}

export const link = (href, ...content) => h("a.button", { href }, content);

export function heading(title, subtitle, ...actions) {
  return h(
    "div.heading",
    h("div", h("h1", title), subtitle && h("div.subtitle", subtitle)),
    h("div.row", actions),
  );
}

export const panel = (title, ...content) => h("section.panel", title && h("h2", title), content);

export function loading(text = t("Loading…", "加载中…")) {
  return h("div.loading", { role: "status" }, h("span.spinner"), text);
}

export function emptyState(title, text, ...actions) {
  return h("div.empty", h("h2", title), h("p", text), h("div.row", actions));
}

export function failure(error, retry) {
  if (error.status === undefined) console.error(error);
  const title =
    error.status === 404 ? t("Not found", "没有找到") : t("That did not work", "出错了");
  const again = button(t("Try again", "重试"), retry);
  return h("div", { role: "alert" }, emptyState(title, error.message, again));
}

export function toast(text) {
  const place = document.getElementById("toast");
  fill(place, h("span", text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(place), TOAST_MS);
}

/** While `work` runs the button shows that it is busy, and takes no second click. */
export function button(content, work, attributes = {}) {
  const onclick = () => whileBusy(element, work, (error) => toast(error.message));
  const element = h("button.button", { type: "button", onclick, ...attributes }, content);
  return element;
}

/** `submit` gets the named fields' values. What it throws is shown above the button. */
export function form(fields, label, submit, ...otherButtons) {
  const errors = h("div.slot");
  const sender = h("button.button.primary", label);
  function onsubmit(event) {
    event.preventDefault();
    fill(errors);
    const work = () => submit(Object.fromEntries(new FormData(event.target)));
    whileBusy(sender, work, (error) => fill(errors, notice("bad", error.message)));
  }
  return h("form.stack", { onsubmit }, fields, errors, h("div.row", sender, otherButtons));
}

async function whileBusy(element, work, onError) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", true);
  try {
    await work();
  } catch (error) {
    if (error.name !== "AbortError") onError(error);
  } finally {
    element.removeAttribute("aria-busy");
  }
}

export function field(label, control, help) {
  return h("div.field", h("label", h("span", label), control), help && h("small", help));
}

export function checkbox(label, attributes) {
  return h("label.check", h("input", { type: "checkbox", ...attributes }), h("span", label));
}

/** `choices` are `[value, label]` pairs. */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, label]) =>
    h("option", { value: String(value), selected: value === chosen }, label),
  );
  return h("select", attributes, options);
}

/** A row of buttons of which one is pressed. `choices` are `[value, label]` pairs. */
export function segments(label, choices, chosen, choose) {
  const buttons = choices.map(([value, content], index) => {
    function onclick() {
      buttons.forEach((each, place) => each.setAttribute("aria-pressed", place === index));
      choose(value);
    }
    const state = { "aria-pressed": value === chosen, "data-key": `${label} ${value}` };
    return h("button", { type: "button", onclick, ...state }, content);
  });
  return withArrows(h("div.segments", { role: "group", "aria-label": label }, buttons));
}

export function copyButton(label, textToCopy, attributes, iconName = "copy") {
  async function copy() {
    // The clipboard is closed to a page that is served over plain HTTP from another machine.
    if (!navigator.clipboard) return void prompt(t("Copy this:", "请复制："), textToCopy());
    await navigator.clipboard.writeText(textToCopy());
    toast(t("Copied", "已复制"));
  }
  return button([icon(iconName), h("span", label)], copy, attributes);
}

/** A list that grows a page at a time. `nextPage` gives `{items, hasMore}`, with every item so far. */
export async function pagedList(nextPage, drawItem, whenEmpty) {
  const place = h("div.stack");
  async function grow() {
    const { items, hasMore } = await nextPage();
    fill(
      place,
      items.length
        ? h(
            "ul.listing",
            items.map((item) => h("li", drawItem(item))),
          )
        : whenEmpty(),
      hasMore && button(t("Show more", "显示更多"), grow, { "data-key": "more" }),
    );
  }
  await grow();
  return place;
}
