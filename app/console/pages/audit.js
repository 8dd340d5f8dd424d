// Audits and replays a file. It needs no key, and the file is kept only in this tab's memory.

import { auditReport, outcomeBadge } from "../audit/report.js";
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/language.js";
import { gameTitle } from "../core/names.js";
import { address, go, refresh, rewrite } from "../core/navigation.js";
import { session } from "../core/session.js";
import { button, field, form, heading, notice, segments } from "../core/widgets.js";
import { replayViewer } from "../replay/viewer.js";

// Its second play does not beat its first.
const EXAMPLE = {
  format: "caipan-record/1",
  game: "doudizhu",
  deal: { hands: ["3456789TJQKA2222B", "333444555666777KK", "888999TTTJJJQQQKR"], kitty: "AAA" },
  actions: [
    { seat: 0, type: "bid", value: 3 },
    { seat: 0, type: "play", cards: "Q" },
    { seat: 1, type: "play", cards: "7" },
  ],
};

let file = null;

export default async function auditPage(visit) {
  takeDrops(visit.signal);
  if (!file) return intake();
  const options = { key: session.key, signal: visit.signal };
  let audits;
  try {
    ({ audits } = await post("/v1/audits", file, options));
  } catch (error) {
    if (visit.signal.aborted || error.status === 401) throw error;
    file = null;
    return intake(error.message);
  }
  const index = audits[visit.query.game] ? Number(visit.query.game) : 0;
  const audit = audits[index];
  const { viewer, seats } = audit.game ? await fileReplay(audit, index, visit, options) : {};
  const record = recordsIn(await file.text())[index];
  const evidence = audit.game && record && (() => ({ record, receipts: [] }));
  const facts = [
    h("bdi", file.name),
    audit.game && h("span", gameTitle(audit)),
    audit.reference && h("bdi", audit.reference),
  ];
  return [
    heading(
      t("Audit a record", "审计记录"),
      facts,
      button(t("Audit another", "审计另一份"), () => choose(null)),
    ),
    audits.length > 1 && gameChooser(audits, index),
    auditReport(audit, { seats, jumpTo: viewer?.jumpTo, evidence }),
    viewer?.element,
  ];
}

async function fileReplay(audit, index, visit, options) {
  const replay = (seat) => post("/v1/replays", file, { ...options, query: { index, seat } });
  const { seats, frames } = await replay(null);
  const source = {
    seats,
    frames: async (seat) => (seat === null ? frames : (await replay(seat)).frames),
    findings: audit.findings,
    viewpoints: [...seats.keys()],
    overview: t("All open", "全部明牌"),
  };
  return { seats, viewer: await replayViewer(source, visit) };
}

function choose(chosen) {
  file = chosen;
  rewrite("#/audit");
  refresh();
}

function takeDrops(signal) {
  function onDrag(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.querySelector(".dropzone")?.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") choose(event.dataTransfer.files[0]);
  }
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag, { signal });
}

function intake(complaint) {
  const chooseText = (text, name) => choose(new File([text], name));
  const paste = form(
    field(
      t("Or paste it here", "或粘贴到这里"),
      h("textarea.code", { name: "text", rows: 8, required: true, spellcheck: "false" }),
    ),
    t("Audit it", "开始审计"),
    ({ text }) => chooseText(text, t("Pasted text", "粘贴的内容")),
    button(t("Try an example", "试试示例"), () =>
      chooseText(JSON.stringify(EXAMPLE), t("An example", "示例")),
    ),
  );
  const dropzone = h(
    "label.dropzone",
    icon("upload"),
    h("strong", t("Drop a file here, or choose one", "把文件拖到这里，或点击选择")),
    h(
      "span.quiet",
      t("A game's record, a file of many, or a Botzone log", "一局或多局的记录，或 Botzone 日志"),
    ),
    h("input.unseen", { type: "file", onchange: (event) => choose(event.target.files[0]) }),
  );
  return [
    heading(
      t("Audit a record", "审计记录"),
      t(
        "Every move and the score are checked. No key is needed, and nothing is stored.",
        "逐步核对操作和计分。无需密钥，也不会保存任何内容。",
      ),
    ),
    complaint && notice("bad", complaint),
    h("div.columns.even", dropzone, h("div.panel", paste)),
  ];
}

function gameChooser(audits, index) {
  const valid = audits.filter((audit) => audit.verdict === "valid").length;
  const choices = audits.map((audit, place) => [place, [place + 1, outcomeBadge(audit.verdict)]]);
  return h(
    "section.panel.many",
    h(
      "h2",
      t(
        `Games in this file: ${audits.length}. Valid: ${valid}.`,
        `文件中共有 ${audits.length} 局，其中 ${valid} 局有效`,
      ),
    ),
    segments(t("Game", "对局"), choices, index, (game) => go(address("/audit", { game }))),
  );
}

/** A record, an array of them, or one a line. A text log has none for the browser to verify. */
function recordsIn(text) {
  for (const json of [text, `[${text.trim().split(/\s*\n\s*/)}]`]) {
    try {
      return [JSON.parse(json)].flat();
    } catch {
      continue;
    }
  }
  return [];
}
