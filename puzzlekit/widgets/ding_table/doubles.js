// The second half of a doubled key or click would land on the next card, and cost a penalty.

import { html, setText } from "../shared/dom.js";

const DOUBLE = 400; // milliseconds between two presses of one key, by the keyboard's own clock

/** Stop such a press, unless `mayRepeat(event)`. Gives the element that says so. */
export function guardAgainstDoubles({ root, say }, mayRepeat) {
  const note = html("span", { class: "pk-doubled", role: "status" });
  function judge(event, doubled) {
    const stopped = doubled && !mayRepeat(event);
    setText(note, stopped ? say("doubled") : "");
    if (!stopped) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  let before = null;
  root.addEventListener("keydown", (event) => {
    const again = event.key === before?.key && event.timeStamp - before.timeStamp < DOUBLE;
    const acts = event.key.length === 1 || (event.key === "Enter" && !event.shiftKey);
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    before = event;
    judge(event, (again || event.repeat) && acts && !modified);
  }, { capture: true });
  root.addEventListener("click", (event) => {
    judge(event, event.detail > 1 && Boolean(event.target.closest("button")));
  }, { capture: true });
  return note;
}
