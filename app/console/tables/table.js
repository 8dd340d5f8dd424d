import { h } from "../core/dom.js";
import { doudizhuTable } from "./doudizhu.js";
import { mahjongTable } from "./mahjong.js";
import { wuzifeiTable } from "./wuzifei.js";

const TABLES = { doudizhu: doudizhuTable, mahjong: mahjongTable, wuzifei: wuzifeiTable };

/**
 * Draws the `state` of a view or of a replay's frame. The `scene` has:
 * - `seats`, as the API lists them, and `near`, the seat at the bottom;
 * - `result`, once there is one, and `lastActor`, the seat of the latest event;
 * - `picker`, if the near seat may pick pieces: `{canPick(id), picked, pick(id)}`, where an id is a
 *   place in the hand or a point of the board.
 */
export function drawTable(state, scene) {
  return h("div.felt", { "data-game": state.game }, TABLES[state.game](state, scene));
}
