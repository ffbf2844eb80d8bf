// The page's words, and a box to say them in.

import { html } from "../../../widgets/shared/dom.js";

const WORDS = await (await fetch(new URL("../words.json", import.meta.url))).json();

export function say(key, blanks = {}) {
  return WORDS[key].replace(/{(\w+)}/g, (_, name) => blanks[name]);
}

/** Resolves to true if the pupil chooses `yes`. Without `yes`, there is only a Close button. */
export function dialog(title, content, yes = "") {
  const choices = [
    yes && html("button", { value: "yes", class: "pk-yes" }, yes),
    html("button", { formnovalidate: true }, say(yes ? "cancel" : "close")),
  ];
  const form = html(
    "form",
    { method: "dialog" },
    html("h2", {}, title),
    content.map((each) => (typeof each === "string" ? html("p", {}, each) : each)),
    html("div", {}, choices.filter(Boolean)),
  );
  const box = html("dialog", { class: "pk-site-dialog", "aria-label": title }, form);
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue === "yes");
    })
  );
}
