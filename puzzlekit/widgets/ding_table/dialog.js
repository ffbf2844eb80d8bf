// A dialog that lies over a DING! table, and how the table reads keys and presses.

import { button, div, html, setText } from "../shared/dom.js";

const DOUBLE = 400; // milliseconds between two presses of one key, by the keyboard's own clock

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
    const closer = button(say("Close"), close);
    const head = div("pk-row", html("b", {}, title), closer);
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

/**
 * The second half of a double press would land on the next card, and cost a penalty.
 * Stop it, unless `mayRepeat(event)`. Gives the element that says so.
 */
export function stopDoublePresses({ root, say }, mayRepeat) {
  const note = html("span", { class: "pk-double-press", role: "status" });
  function judge(event, doubled) {
    const stopped = doubled && !mayRepeat(event);
    setText(note, stopped ? say("That was a double press, so it counted once.") : "");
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
