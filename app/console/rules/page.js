// Try the rules: a question on the left, and on the right its answer and the command that gave it.
//
// A game's module keeps its question, so that it outlives a change of language. It has `terms`,
// `examples()`, `editor(changed)`, `request()` giving `[route, body]`, and
// `answer(route, reply)`.

import { get, post, urlOf } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { gameName, GAMES } from "../core/names.js";
import { go } from "../core/navigation.js";
import { button, copyButton, heading, loading, panel, segments } from "../core/widgets.js";
import { rulesChooser } from "./rule-sets.js";
import { unanswerable } from "./verdict.js";

const TYPING_MS = 200;

export default async function rulesPage({ parts: [name = GAMES[0]], signal }) {
  const [{ games }, game] = await Promise.all([
    get("/v1/rules", { signal }),
    import(`./${name}.js`),
  ]);
  const { rule_sets: ruleSets } = games.find((each) => each.name === name);
  const [editor, chooser] = [h("div.stack"), h("div")];
  const answer = h("section.panel.answer", { "aria-live": "polite" }, loading());
  const [command, json] = [h("pre", { tabindex: 0 }), h("pre", { tabindex: 0 })];
  // On a phone the answer is below the question, so its headline stays in sight.
  const headline = h("div.headline", {
    "aria-hidden": true,
    onclick: () => answer.scrollIntoView(),
  });
  let timer;
  let latest = 0;

  async function ask() {
    const mine = ++latest;
    const [route, fields] = game.request();
    const path = `/v1/${name}/${route}`;
    const body = withoutBlanks({ ...fields, ...game.terms });
    let shown, raw;
    try {
      raw = await post(path, body, { signal });
      shown = game.answer(route, raw);
    } catch (error) {
      raw = { status: error.status, code: error.code, detail: error.message };
      const messages = error.errors?.length
        ? error.errors.map((each) => each.message)
        : [error.message];
      shown = unanswerable(messages);
    }
    if (mine !== latest || signal.aborted) return;
    fill(answer, shown);
    fill(headline, answer.firstElementChild.cloneNode(true));
    fill(command, curl(path, body));
    fill(json, JSON.stringify(raw, null, 2));
  }

  function changed() {
    clearTimeout(timer);
    timer = setTimeout(ask, TYPING_MS);
  }

  function start() {
    fill(editor, game.editor(changed));
    fill(chooser, rulesChooser(ruleSets, game.terms, changed));
    ask();
  }

  const examples = game
    .examples()
    .map(([label, load]) => button(label, () => start(load()), { class: "small" }));
  const tabs = GAMES.map((each) => [each, gameName(each)]);
  start();
  return [
    heading(
      t("Try the rules", "试规则"),
      t("Click or type, and the referee answers as you go.", "点选或输入，裁判随即给出判定。"),
      segments(t("Game", "游戏"), tabs, name, (chosen) => go(`#/rules/${chosen}`)),
    ),
    h("div.row", h("span.quiet", t("Examples", "示例")), examples),
    h(
      "div.columns.even.question",
      h("section.panel", editor, chooser, headline),
      h(
        "div.stack.answers",
        answer,
        panel(
          null,
          h(
            "div.toolbar",
            h("h2", t("Ask it from your own code", "在你的代码中调用")),
            copyButton(t("Copy", "复制"), () => command.textContent, { class: "small" }),
          ),
          command,
          h("details", h("summary", t("The answer as JSON", "JSON 格式的回答")), json),
        ),
      ),
    ),
  ];
}

/** What is blank or off is left out, to keep the command short. An empty `play` is a pass. */
function withoutBlanks(body) {
  const isBlank = (value) => !value || (typeof value === "object" && !Object.keys(value).length);
  return Object.fromEntries(
    Object.entries(body).filter(([name, value]) => name === "play" || !isBlank(value)),
  );
}

function curl(path, body) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const headers = [
    "Content-Type: application/json",
    ...(language() === "zh" ? ["Accept-Language: zh"] : []),
  ];
  const parts = [
    `curl ${urlOf(path)}`,
    ...headers.map((header) => `-H ${quoted(header)}`),
    `-d ${quoted(JSON.stringify(body))}`,
  ];
  return parts.join(" \\\n  ");
}
