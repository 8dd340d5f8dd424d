import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { colourName } from "../core/names.js";
import { board } from "../pieces/board.js";
import { plate } from "./seat.js";

export function wuzifeiTable(state, scene) {
  return h(
    "div.wuzifei",
    namePlate(state, scene, 1 - scene.near),
    board(state.board, { move: state.last_move, picker: scene.picker, flipped: scene.near === 1 }),
    namePlate(state, scene, scene.near),
  );
}

function namePlate(state, scene, seat) {
  const colour = ["white", "black"][seat];
  const count = state.board[colour].length;
  return plate(scene, seat, {
    isActive: state.to_move === colour,
    mark: h("span.stone", { class: colour }),
    notes: [colourName(colour), t(count === 1 ? "1 piece" : `${count} pieces`, `${count} 子`)],
  });
}
