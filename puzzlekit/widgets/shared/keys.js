// Who gets the keys: the widget or the notebook.

import { html } from "./dom.js";

/**
 * A line that lists keys, such as [["R", "turn"]]. It can be seen only while they work.
 * @param {string[][]} pairs
 */
export function keyHelp(pairs) {
  const parts = pairs.map(([key, what]) => html("span", {}, html("kbd", {}, key), ` ${what}`));
  return html("div", { class: "pk-note pk-keys" }, parts);
}

/** Ctrl+S should still save the notebook, so repeat it outside the widget's frame. */
export function passOnSave(event, outside) {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  const repeated = new KeyboardEvent("keydown", event);
  event.stopPropagation();
  if (!outside.dispatchEvent(repeated)) event.preventDefault();
}
