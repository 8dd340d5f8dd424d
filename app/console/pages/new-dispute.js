// The dialog in which a player, or an agent on their behalf, opens a dispute.

import { store } from "../core/api.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/language.js";
import { go } from "../core/navigation.js";
import { mySeat, session } from "../core/session.js";
import { button, checkbox, field, form } from "../core/widgets.js";

/** `currentSeq()` gives the step on show, if there is one. */
export function disputeButton(id, currentSeq, seat = mySeat(id)) {
  return button([icon("flag"), t("Open a dispute", "发起申诉")], () =>
    openDialog(id, currentSeq?.(), seat),
  );
}

function openDialog(id, seq, seat) {
  async function submit({ complaint, aboutStep, pasted }) {
    const body = {
      complaint,
      seq: aboutStep ? seq : null,
      receipt: seat?.receipt ?? readReceipt(pasted),
    };
    const dispute = await store(`/v1/games/${id}/disputes`, body, {
      key: seat?.token ?? session.key,
    });
    go(`#/games/${id}/disputes/${dispute.id}`);
  }
  const title = t("Open a dispute", "发起申诉");
  const fields = [
    field(
      t("What went wrong?", "哪里有问题？"),
      h("textarea", { name: "complaint", rows: 4, required: true, maxlength: 4000 }),
    ),
    seq &&
      checkbox(t(`It is about step ${seq}`, `针对第 ${seq} 步`), {
        name: "aboutStep",
        checked: true,
      }),
    seat?.receipt
      ? h(
          "p.quiet",
          t(
            "Your last receipt from this game goes with it, as evidence.",
            "你在本局的最后一张回执会作为证据一并提交。",
          ),
        )
      : receiptField(),
  ];
  const cancel = button(t("Cancel", "取消"), () => dialog.close());
  const dialog = h(
    "dialog.panel",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", title),
    form(fields, t("Send", "提交"), submit, cancel),
  );
  document.getElementById("page").append(dialog);
  dialog.showModal();
}

function receiptField() {
  return h(
    "details",
    h("summary", t("The player has a receipt", "玩家提供了回执")),
    field(t("Paste it here", "粘贴到这里"), h("textarea.code", { name: "pasted", rows: 3 })),
  );
}

function readReceipt(text) {
  try {
    return text?.trim() ? JSON.parse(text) : null;
  } catch {
    throw new Error(
      t(
        "The receipt cannot be read. Paste it whole, from { to }.",
        "无法读取回执。请完整粘贴，从 { 到 }。",
      ),
    );
  }
}
