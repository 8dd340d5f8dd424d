// What the pages of a stored game and of its disputes share: its replay, its record and its facts.

import { get, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { dateAndTime, t } from "../core/language.js";
import { isLive, statusBadge } from "../core/names.js";
import { credentialFor, mySeat, session } from "../core/session.js";
import { button } from "../core/widgets.js";
import { replayViewer } from "./viewer.js";

export function storedReplay(game, audit, visit) {
  const options = { key: credentialFor(game.id), signal: visit.signal };
  const frames = async (seat) =>
    (await get(`/v1/games/${game.id}/replay`, { ...options, query: { seat } })).frames;
  // While the game is live, only a server key may look through a seat that is not its own.
  const seesSeats = !isLive(game) || session.me.role === "server";
  const liveOverview = session.key ? t("Public view", "公开视角") : t("Your view", "你的视角");
  return replayViewer(
    {
      frames,
      seats: game.seats,
      findings: audit?.findings ?? [],
      viewpoints: seesSeats ? game.seats.map(({ seat }) => seat) : [],
      overview: isLive(game) ? liveOverview : t("All open", "全部明牌"),
      canLink: true,
    },
    visit,
  );
}

/** What the browser's own verifier is given. */
export function storedEvidence(id, receipt = mySeat(id)?.receipt) {
  return async () => ({
    record: await (await fetchRecord(id)).json(),
    receipts: receipt ? [receipt] : [],
  });
}

export function downloadButton(id) {
  async function download() {
    const href = URL.createObjectURL(await (await fetchRecord(id)).blob());
    h("a", { href, download: `${id}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return button([icon("download"), t("Download the record", "下载记录")], download);
}

export function gameFacts(game) {
  return [
    statusBadge(game),
    h("span", dateAndTime(game.created_at)),
    game.reference && h("span", t("Reference ", "业务编号 "), h("bdi", game.reference)),
    h("code", game.id),
  ];
}

function fetchRecord(id) {
  return send("GET", `/v1/games/${id}/record`, { key: credentialFor(id) });
}
