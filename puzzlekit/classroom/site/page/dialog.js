// A box in which the page tells or asks something.

import { html } from "../../../widgets/shared/dom.js";

/**
 * Resolves to "yes" if the pupil chooses `yes`, and to "" for `no`. Either button may be left out.
 * A button in `content` gives its own value by calling `close` on the box.
 * @returns {Promise<string>}
 */
export function dialog(title, content, yes = "", no = yes ? "Cancel" : "Close") {
  const paragraph = (each) => (typeof each === "string" ? html("p", {}, each) : each);
  const form = html(
    "form",
    { method: "dialog" },
    html("h2", {}, title),
    [content].flat().filter(Boolean).map(paragraph),
    html(
      "footer",
      {},
      yes !== "" && html("button", { value: "yes", class: "pk-yes" }, yes),
      no !== "" && html("button", { value: "" }, no),
    ),
  );
  const box = html("dialog", { class: "pk-site-dialog", "aria-label": title }, form);
  document.body.append(box);
  box.showModal();
  box.scrollTop = 0; // The focus may have gone to a button at the end.
  return new Promise((resolve) =>
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue);
    })
  );
}

export const problem = (text) => text && html("p", { role: "alert" }, text);

export const showFailure = (text) => dialog("That did not work", text);
