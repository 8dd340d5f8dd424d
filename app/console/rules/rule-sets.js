// Chooses a rule set and its options, from what `GET /v1/rules` lists.

import { fill, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { rulesName } from "../core/names.js";
import { checkbox, field, select } from "../core/widgets.js";

/** Keeps `terms.rules` and `terms.options` up to date. The latter has only what was changed. */
export function rulesChooser(ruleSets, terms, onChange = () => {}) {
  const details = h("div.stack.tight");
  terms.rules ??= ruleSets[0].name;

  function drawDetails() {
    const { summary, options } = ruleSets.find(({ name }) => name === terms.rules);
    const controls = Object.entries(options).map(([name, option]) =>
      optionControl(option, terms.options?.[name] ?? option.default, (value) => {
        terms.options = { ...terms.options, [name]: value };
        if (value === option.default) delete terms.options[name];
        onChange();
      }),
    );
    fill(
      details,
      h("small", summary),
      controls.length > 0 &&
        h("details", h("summary", t("House rules", "自定义规则")), h("div.stack", controls)),
    );
  }

  function onchange(event) {
    terms.rules = event.target.value;
    delete terms.options;
    drawDetails();
    onChange();
  }

  drawDetails();
  const names = ruleSets.map(({ name }) => [name, rulesName(name)]);
  return h(
    "div.stack.tight",
    field(t("Rule set", "规则"), select(names, terms.rules, { onchange })),
    details,
  );
}

function optionControl(option, value, set) {
  const { type, meaning, choice_meanings: choices, minimum, maximum, default: usual } = option;
  if (type === "boolean")
    return checkbox(meaning, { checked: value, onchange: (event) => set(event.target.checked) });
  if (choices) {
    return field(
      meaning,
      select(Object.entries(choices), value, { onchange: (event) => set(event.target.value) }),
    );
  }
  const onchange = ({ target }) => set(target.value === "" ? usual : target.valueAsNumber);
  return field(
    meaning,
    h("input", { type: "number", min: minimum, max: maximum, value, onchange }),
  );
}
