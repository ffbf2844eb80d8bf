// A dialog that lies over a DING! widget, and the keys that work while none is open.

import { button, html } from "../shared/dom.js";

export function makeDialog({ root, say }, onToggle = () => {}) {
  const element = html("div", { class: "pk-dialog", role: "dialog", hidden: true });
  root.append(element);
  function show(shown) {
    element.hidden = !shown;
    root.querySelector(".pk-stage").inert = shown;
    onToggle();
  }
  function close() {
    if (element.hidden) return;
    root.focus({ preventScroll: true });
    show(false);
  }
  function open(title, ...content) {
    const closer = button(say("close"), close);
    const head = html("div", { class: "pk-row" }, html("b", {}, title), closer);
    element.replaceChildren(head, ...content);
    element.setAttribute("aria-label", title);
    show(true);
    const first = /** @type {HTMLElement} */ (element.querySelector("[data-first]"));
    (first ?? closer).focus();
  }
  return { open, close, isOpen: () => !element.hidden };
}

/** Run a key's action, from `actions()`. A control that was reached with Tab keeps its own keys. */
export function listenForKeys(root, dialog, actions) {
  root.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const pressesButton = event.target !== root && (key === "Enter" || key === " ");
    const choosesOption = event.target.matches("select") && key.startsWith("Arrow");
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (modified || pressesButton || choosesOption || (key === "Enter" && event.shiftKey)) return;
    const action = dialog.isOpen() ? { Escape: dialog.close }[key] : actions()[key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || key.startsWith("Arrow")) action();
  });
  // After a click or a tap on a button, the keys belong to the table again.
  root.addEventListener("click", (event) => {
    const onButton = event.detail && event.target.closest("button");
    if (onButton && !dialog.isOpen()) root.focus({ preventScroll: true });
  });
}
