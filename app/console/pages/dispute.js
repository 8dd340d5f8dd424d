// One dispute: the complaint, the evidence, and the rulings.

import { auditReport, outcomeBadge } from "../audit/report.js";
import { get, store } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateAndTime, t } from "../core/language.js";
import { gameTitle, isLive } from "../core/names.js";
import { refresh } from "../core/navigation.js";
import { credentialFor, session } from "../core/session.js";
import { field, form, heading, link, notice, panel, toast } from "../core/widgets.js";
import { sentence } from "../pieces/actions.js";
import { downloadButton, storedEvidence, storedReplay } from "../replay/stored.js";
import { openedBy, rulingName, standing } from "./disputes.js";
import { signInForm } from "./sign-in.js";

export default async function disputePage(visit) {
  const [gameId, id] = visit.parts;
  const options = { key: credentialFor(gameId), signal: visit.signal };
  if (!options.key) return signInForm();
  const dispute = await get(`/v1/disputes/${id}`, options);
  const game = await get(`/v1/games/${dispute.game_id}`, options);
  const { audit } = dispute;
  const { seats } = game;
  const viewer = await storedReplay(game, audit, {
    ...visit,
    query: { step: dispute.seq, ...visit.query },
  });
  const facts = [
    standing(dispute),
    h("span", gameTitle(game)),
    h("span", dateAndTime(dispute.created_at)),
    h("code", id),
  ];
  const complaint = panel(
    t("The complaint", "申诉内容"),
    h("blockquote", { dir: "auto" }, dispute.complaint),
    h("p.quiet", sentence(openedBy(dispute), seats)),
  );
  return [
    heading(
      t("Dispute", "申诉"),
      facts,
      link(`#/games/${game.id}`, t("Open the game", "打开对局")),
      !isLive(game) && downloadButton(game.id),
    ),
    h("div.columns", h("div.stack", complaint, evidence(dispute, seats)), rulings(dispute)),
    viewer.element,
    audit &&
      auditReport(audit, {
        seats,
        jumpTo: viewer.jumpTo,
        evidence: storedEvidence(game.id, dispute.receipt),
      }),
  ];
}

function evidence({ audit, account, receipt_check: receipt }, seats) {
  const title = t("The evidence", "证据");
  if (!audit) {
    return panel(
      title,
      h(
        "p.quiet",
        t(
          "It comes when the game is over, since it shows every hand.",
          "证据会暴露所有手牌，对局结束后才会显示。",
        ),
      ),
    );
  }
  const lines = (label, texts) =>
    texts?.length > 0 && [
      h("h3", label),
      h(
        "ul.account-lines",
        texts.map((text) => h("li", sentence(text, seats))),
      ),
    ];
  return panel(
    title,
    h("div.row", t("The game's audit", "本局审计结果"), outcomeBadge(audit.verdict)),
    receipt && notice(receipt.status === "matches" ? "good" : "warn", receipt.message),
    lines(t("The step in dispute", "有争议的一步"), account?.step),
    lines(t("How the score came about", "得分的由来"), account?.score),
  );
}

function rulings(dispute) {
  const given = dispute.rulings.map(({ outcome, note, by, created_at: time }) =>
    h(
      "div.ruling",
      h("strong", rulingName(outcome)),
      h("p", { dir: "auto" }, note),
      h("small", h("bdi", by), " · ", dateAndTime(time)),
    ),
  );
  const waiting =
    !given.length &&
    h(
      "p.quiet",
      t("There is no ruling yet. It will appear here.", "还没有裁定。裁定后会显示在这里。"),
    );
  return panel(t("The ruling", "裁定"), given, session.key ? rulingForm(dispute) : waiting);
}

function rulingForm(dispute) {
  async function submit(ruling) {
    await store(`/v1/disputes/${dispute.id}/rulings`, ruling, { key: session.key });
    toast(t("The ruling is recorded", "裁定已记录"));
    refresh();
  }
  const option = (value, label) =>
    h(
      "label.check.boxed",
      h("input", { type: "radio", name: "outcome", value, required: true }),
      h("span", label),
    );
  const fields = [
    h(
      "div.stack.tight",
      { role: "radiogroup", "aria-label": t("Outcome", "结论") },
      option("upheld", t("Uphold: the player is right", "成立：玩家说得对")),
      option("dismissed", t("Dismiss: the game stands", "驳回：对局没有问题")),
    ),
    field(
      t("Why", "理由"),
      h("textarea", { name: "note", rows: 3, maxlength: 4000 }),
      t(
        "The player sees this. A ruling cannot be edited, and changes no score.",
        "玩家可以看到理由。裁定不能修改，也不会改变得分。",
      ),
    ),
  ];
  const entry = form(fields, t("Record the ruling", "提交裁定"), submit);
  return dispute.rulings.length
    ? h("details", h("summary", t("Add another ruling", "追加裁定")), entry)
    : entry;
}
