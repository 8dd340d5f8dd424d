// An audit: its verdict, each check, the findings, and the browser's own second opinion.

import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t, wording } from "../core/language.js";
import { badge, button } from "../core/widgets.js";
import { sentence } from "../pieces/actions.js";

const LOOKS = {
  valid: ["good", "tick"],
  passed: ["good", "tick"],
  invalid: ["bad", "cross"],
  failed: ["bad", "cross"],
  error: ["bad", "cross"],
  incomplete: ["warn", "alert"],
  warning: ["warn", "alert"],
  not_checked: ["plain", "dash"],
};

const outcomeName = wording({
  valid: ["Valid", "有效"],
  invalid: ["Invalid", "无效"],
  incomplete: ["Incomplete", "不完整"],
  passed: ["Passed", "通过"],
  failed: ["Failed", "未通过"],
  not_checked: ["Not checked", "未检查"],
  error: ["Error", "错误"],
  warning: ["Warning", "警告"],
});

const checkName = wording({
  deal: ["The deal", "发牌"],
  moves: ["The moves", "操作"],
  score: ["The score", "计分"],
  chain: ["The log", "日志"],
  signature: ["The signature", "签名"],
  commitment: ["The sealed seed", "种子承诺"],
  receipt: ["The receipt", "回执"],
});

const verdictMeaning = wording({
  valid: ["The game was played by the rules.", "这局对局符合规则。"],
  invalid: ["Something in this record is wrong.", "这份记录有问题。"],
  incomplete: [
    "The game is legal as far as it goes, but stops early.",
    "已有的操作均合法，但对局没有下完。",
  ],
});

const authenticityMeaning = wording({
  verified: ["The record is signed, and unchanged since.", "记录带有签名，且签名后未被改动。"],
  unsigned: ["The record is not signed.", "记录没有签名。"],
  unknown_key: ["The record is signed by an unknown key.", "记录由未知的密钥签名。"],
  failed: ["The record was changed after it was signed.", "记录在签名后被改动过。"],
});

/** For a verdict, a check's status or a finding's severity. */
export function outcomeBadge(outcome) {
  const [tone, mark] = LOOKS[outcome];
  return badge(tone, icon(mark), outcomeName(outcome));
}

/** `evidence()`, if there is any, gives the `record` and `receipts` for the browser to verify. */
export function auditReport(audit, { seats, jumpTo, evidence }) {
  const [tone, mark] = LOOKS[audit.verdict];
  const verdict = h(
    "div.verdict",
    { class: tone },
    h("span.stamp", icon(mark)),
    h(
      "div",
      h("h2", t("Audit: ", "审计结果："), outcomeName(audit.verdict)),
      h("p", verdictMeaning(audit.verdict), t(" ", ""), authenticityMeaning(audit.authenticity)),
    ),
  );
  return h(
    "section.panel.report",
    verdict,
    audit.findings.length > 0 &&
      h(
        "ul.findings",
        audit.findings.map((each) => findingRow(each, seats, jumpTo)),
      ),
    h(
      "ul.checks",
      audit.checks.map((check) => checkRow(check, sentence(check.message, seats))),
    ),
    h("p.quiet", audit.limits),
    evidence && secondOpinion(evidence, jumpTo),
  );
}

function findingRow({ severity, message, line, seq }, seats, jumpTo) {
  const place = line && h("span.quiet", t(` Line ${line} of the file.`, `（文件第 ${line} 行）`));
  return h(
    "li",
    outcomeBadge(severity),
    h("span", sentence(message, seats), place),
    jumpButton(seq, jumpTo),
  );
}

function checkRow({ name, status }, ...message) {
  return h(
    "li",
    { "data-check": name },
    h("strong", checkName(name)),
    outcomeBadge(status),
    h("span", message),
  );
}

function jumpButton(seq, jumpTo) {
  if (!seq || !jumpTo) return null;
  return button([t(`Go to step ${seq}`, `查看第 ${seq} 步`), icon("forward")], () => jumpTo(seq), {
    class: "small",
  });
}

function secondOpinion(evidence, jumpTo) {
  const outcome = h("ul.checks", { "aria-live": "polite" });
  async function verify() {
    const [{ verifyRecord }, { record, receipts }, { keys }] = await Promise.all([
      import("../verifier.mjs"),
      evidence(),
      get("/v1/signing-keys"),
    ]);
    const { checks } = await verifyRecord(record, { publicKeys: keys, receipts });
    fill(
      outcome,
      checks.map((check) =>
        checkRow(check, t(check.message.en, check.message.zh), " ", jumpButton(check.seq, jumpTo)),
      ),
    );
  }
  const why = t(
    "You need not take the server's word: your browser can redo the shuffle, and check the log and the signature.",
    "不必只听服务器的结论：浏览器可以自行重算洗牌，并核对日志和签名。",
  );
  const start = button([icon("shield"), t("Verify in this browser", "在本浏览器中验证")], verify);
  return h("div.second-opinion", h("div.row", start, h("p.quiet", why)), outcome);
}
