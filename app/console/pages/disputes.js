// The queue of disputes.

import { outcomeBadge } from "../audit/report.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateAndTime, t, wording } from "../core/language.js";
import { gameTitle, seatName } from "../core/names.js";
import { address, go } from "../core/navigation.js";
import { session } from "../core/session.js";
import { badge, emptyState, heading, pagedList, segments } from "../core/widgets.js";
import { signInForm } from "./sign-in.js";

export const rulingName = wording({
  upheld: ["Upheld", "申诉成立"],
  dismissed: ["Dismissed", "驳回"],
});

export default async function disputes({ query: { status = "open" }, signal }) {
  if (!session.key) return signInForm();
  const items = [];
  let cursor;
  async function nextPage() {
    const query = { status: status === "all" ? null : status, cursor, limit: 25 };
    const page = await get("/v1/disputes", { key: session.key, signal, query });
    items.push(...page.items);
    cursor = page.next_cursor;
    return { items, hasMore: Boolean(cursor) };
  }
  const whenEmpty = () =>
    emptyState(
      status === "open"
        ? t("No dispute is waiting", "没有待处理的申诉")
        : t("No disputes here", "这里还没有申诉"),
      t(
        "Players open them from a game. You can open one for them from its replay.",
        "玩家可以在对局中发起申诉，你也可以在回放页代为发起。",
      ),
    );
  const choices = [
    ["open", t("Waiting", "待处理")],
    ["ruled", t("Ruled on", "已裁定")],
    ["all", t("All", "全部")],
  ];
  return [
    heading(
      t("Disputes", "申诉"),
      t("Each comes with the game's audit and replay.", "每条申诉都附有该局的审计结果和回放。"),
      segments(t("Status", "状态"), choices, status, (chosen) =>
        go(address("/disputes", { status: chosen })),
      ),
    ),
    await pagedList(nextPage, disputeRow, whenEmpty),
  ];
}

export function disputeRow(dispute) {
  const { audit, seq } = dispute;
  const about = [
    audit?.game && gameTitle(audit),
    openedBy(dispute),
    seq && t(`step ${seq}`, `第 ${seq} 步`),
  ];
  return h(
    "a.entry",
    { href: `#/games/${dispute.game_id}/disputes/${dispute.id}` },
    h(
      "span.about",
      h("strong.excerpt", { dir: "auto" }, dispute.complaint),
      h("small", about.filter(Boolean).join(" · ")),
    ),
    h(
      "span.facts",
      h(
        "span.row",
        audit && [h("small", t("Audit", "审计")), outcomeBadge(audit.verdict)],
        standing(dispute),
      ),
      h("small", dateAndTime(dispute.created_at)),
    ),
  );
}

/** The latest ruling is the one that stands. */
export function standing({ rulings }) {
  return rulings.length
    ? badge("plain", rulingName(rulings.at(-1).outcome))
    : badge("warn", t("Waiting", "待处理"));
}

export function openedBy({ seat }) {
  return seat === null
    ? t("Opened by staff", "由工作人员发起")
    : t(`Opened by ${seatName(seat)}`, `由 ${seatName(seat)}发起`);
}
