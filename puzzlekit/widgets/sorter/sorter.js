// Lines of code to put in order. A line moves at once, and Python is told when it has come to rest.

import { button, div, html, keyHelp, setText, withCode } from "../shared/dom.js";
import { mount } from "../shared/mount.js";

const TASK = "Drag the lines into an order that works, or use their arrows. Then press Check.";
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

/** A line that is too long goes on further in than it began, so its indent can still be seen. */
const listing = (code) =>
  code.split(/^/m).map((line) => html("span", { style: `--in: ${line.search(/\S/) + 1}ch` }, line));

const hint = (text) => html("div", {}, withCode(text));

function render({ model, el }) {
  const { root, watch, send, stop } = mount(model, el, { name: "sorter" });
  const lines = model.get("lines"), head = model.get("head");
  const rows = lines.map(makeRow);
  const list = html("div", { class: "pk-sorter-lines", role: "list" }, rows);
  const spoken = html("p", { class: "pk-unseen", "aria-live": "polite" });
  const feedback = html("div", { class: "pk-sorter-feedback", role: "status" });
  const hints = html("div", { class: "pk-sorter-hints", "aria-live": "polite" });
  const check = () => send({ type: "check" });
  const checkButton = button("Check", check, { class: "pk-button pk-primary" });
  const hintButton = button("Hint", () => send({ type: "hint" }));
  let order = model.get("order"), unanswered = 0, dragged = null;

  function makeRow(text, line) {
    const arrow = (sign, label, step) =>
      button(sign, () => nudge(line, step), { "aria-label": label, tabindex: -1 });
    const row = html("div", { class: "pk-sorter-line", role: "listitem", tabindex: -1 });
    row.append(div("pk-sorter-number pk-note"), html("pre", {}, listing(text)));
    row.append(arrow("▲", "Move up", -1), arrow("▼", "Move down", 1));
    row.onpointerdown = (event) => pickUp(event, line);
    row.onpointermove = (event) => dragged === line && moveTo(line, placeAt(event.clientY, line));
    row.onlostpointercapture = () => dragged === line && putDown();
    return row;
  }

  /** The place for a line that is held at this height: past the others whose middle is above. */
  function placeAt(y, line) {
    const boxes = rows.filter((row) => row !== rows[line]).map((r) => r.getBoundingClientRect());
    return boxes.filter((box) => box.top + box.height / 2 < y).length;
  }

  function pickUp(event, line) {
    event.stopPropagation();
    rows[line].focus({ preventScroll: true });
    if (event.button || dragged !== null || event.target.closest("button")) return;
    event.preventDefault();
    rows[line].setPointerCapture(event.pointerId);
    rows[dragged = line].classList.add("pk-sorter-held");
  }

  function putDown() {
    rows[dragged].classList.remove("pk-sorter-held");
    dragged = null;
    report();
  }

  function nudge(line, step) {
    moveTo(line, order.indexOf(line) + step);
    rows[line].focus({ preventScroll: true });
    report();
  }

  function moveTo(line, place) {
    if (place < 0 || place >= order.length || order[place] === line) return;
    order = order.filter((other) => other !== line);
    order.splice(place, 0, line);
    draw(line);
    const number = rows[line].firstChild.textContent;
    setText(spoken, `${lines[line].trim()} is now line ${number}.`);
  }

  async function report() {
    unanswered++;
    await send({ type: "arrange", order });
    unanswered--;
    follow();
  }

  /** Take Python's order, unless the page is ahead of it. */
  function follow() {
    if (unanswered || dragged !== null) return;
    order = model.get("order");
    draw(rows.indexOf(document.activeElement));
  }

  /** The other rows move around the one that stays, which so keeps the focus and the pointer. */
  function draw(stays) {
    if (order.some((line, place) => list.children[place] !== rows[line])) {
      const place = Math.max(order.indexOf(stays), 0), sorted = order.map((line) => rows[line]);
      sorted[place].before(...sorted.slice(0, place));
      sorted[place].after(...sorted.slice(place + 1));
    }
    let number = head.split("\n").length + 1;
    for (const line of order) {
      setText(rows[line].firstChild, String(number));
      number += lines[line].split("\n").length;
    }
  }

  root.addEventListener("keydown", (event) => {
    const line = rows.indexOf(event.target), step = STEPS[event.key];
    if (step && event.shiftKey && line >= 0) nudge(line, step);
    else if (step) rows[order[line < 0 ? 0 : order.indexOf(line) + step]]?.focus();
    else if (event.key === "Enter" && (line >= 0 || event.target === root)) check();
    else return;
    event.preventDefault();
  });

  root.append(
    div("pk-note", TASK),
    html("pre", { class: "pk-sorter-head" }, listing(head)),
    list,
    div("pk-row", checkButton, hintButton),
    feedback,
    hints,
    keyHelp([["↑ ↓", "choose a line"], ["Shift+↑ ↓", "move it"], ["Enter", "check"]]),
  );
  root.after(spoken);

  watch("order", follow);
  if (!model.get("has_hint") && !model.get("hints_shown").length) hintButton.remove();
  watch("has_hint", (has) => (hintButton.disabled = !has));
  watch("hints_shown", (shown) => hints.append(...shown.slice(hints.children.length).map(hint)));
  watch("feedback", (box) => (feedback.innerHTML = box));
  return stop;
}

export default { render };
