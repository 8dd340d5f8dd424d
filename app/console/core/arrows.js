// Lets the arrow keys move among a group of buttons, such as a hand, a palette or the board.

const DIRECTIONS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The group becomes one stop of the Tab key. Gives it back. */
export function withArrows(group) {
  const buttons = [...group.querySelectorAll("button:enabled")];
  const stop = buttons.find((each) => each.ariaPressed === "true") ?? buttons[0];
  for (const each of buttons) each.tabIndex = each === stop ? 0 : -1;
  group.addEventListener("keydown", (event) => {
    const step = DIRECTIONS[event.key];
    if (!step) return;
    const isVertical = ["ArrowUp", "ArrowDown"].includes(event.key);
    const next = buttons.at((buttons.indexOf(event.target) + step) % buttons.length);
    ((isVertical && inNextRow(buttons, event.target, step)) || next).focus();
    event.preventDefault();
  });
  return group;
}

function inNextRow(buttons, current, step) {
  const from = current.getBoundingClientRect();
  const offsets = buttons.map((button) => {
    const { x, y } = button.getBoundingClientRect();
    return { button, down: y - from.y, distance: Math.hypot(2 * (x - from.x), y - from.y) };
  });
  const beyond = offsets.filter(({ down }) => down * step > from.height / 2);
  return beyond.sort((one, other) => one.distance - other.distance)[0]?.button;
}
