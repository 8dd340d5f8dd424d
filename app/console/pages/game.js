// A stored game: its replay, its audit and its disputes.

import { auditReport, outcomeBadge } from "../audit/report.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { gameTitle, isLive } from "../core/names.js";
import { refresh } from "../core/navigation.js";
import { credentialFor } from "../core/session.js";
import { button, heading, notice } from "../core/widgets.js";
import { downloadButton, gameFacts, storedEvidence, storedReplay } from "../replay/stored.js";
import { disputeRow } from "./disputes.js";
import { disputeButton } from "./new-dispute.js";
import { signInForm } from "./sign-in.js";

export default async function gamePage(visit) {
  const [id] = visit.parts;
  const options = { key: credentialFor(id), signal: visit.signal };
  if (!options.key) return signInForm();
  try {
    return await wholeGame(id, options, visit);
  } catch (problem) {
    if (problem.code !== "damaged_rows") throw problem;
    // A game that was tampered with is the one whose audit matters most.
    const audit = await get(`/v1/games/${id}/audit`, options);
    return [
      heading(t("A damaged game", "已损坏的对局")),
      notice("warn", problem.message),
      auditReport(audit, { seats: [] }),
    ];
  }
}

async function wholeGame(id, options, visit) {
  const game = await get(`/v1/games/${id}`, options);
  const [audit, disputes] = await Promise.all([
    isLive(game) ? null : get(`/v1/games/${id}/audit`, options),
    get("/v1/disputes", { ...options, query: { game_id: id } }),
  ]);
  const viewer = await storedReplay(game, audit, visit);
  const report =
    audit &&
    auditReport(audit, { seats: game.seats, jumpTo: viewer.jumpTo, evidence: storedEvidence(id) });
  return [
    heading(
      gameTitle(game),
      gameFacts(game),
      audit &&
        button([t("Audit", "审计"), outcomeBadge(audit.verdict)], () => report.scrollIntoView()),
      audit && downloadButton(id),
      disputeButton(id, viewer.currentSeq),
    ),
    isLive(game) && stillInPlay(),
    viewer.element,
    report,
    disputes.items.length > 0 && [
      h("h2", t("Disputes over this game", "本局的申诉")),
      h(
        "ul.listing",
        disputes.items.map((dispute) => h("li", disputeRow(dispute))),
      ),
    ],
  ];
}

function stillInPlay() {
  const text = t(
    "This game is still in play. The open hands, the audit and the record come when it is over.",
    "这局仍在进行。对局结束后才能查看全部手牌、审计结果和记录。",
  );
  return notice(
    "warn",
    h("div.row", text, button(t("Refresh", "刷新"), refresh, { class: "small" })),
  );
}
