// Tells the player which keys work.

import { html } from "./dom.js";

/**
 * A line that lists keys, such as [["R", "turn"]]. It can be seen only while they work.
 * @param {string[][]} pairs
 */
export function keyHelp(pairs) {
  const parts = pairs.map(([key, what]) => html("span", {}, html("kbd", {}, key), ` ${what}`));
  return html("div", { class: "pk-note pk-keys" }, parts);
}
