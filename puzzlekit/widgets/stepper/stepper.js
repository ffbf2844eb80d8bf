// The stepper's page. One number, the step, drives the line, the stack, the board and the tree.

import { Player } from "../explorer/player.js";
import { Stage } from "../explorer/stage.js";
import { TreeView } from "../explorer/view.js";
import { outline } from "../scene/render.js";
import { button, div, html, keyHelp, onResize, withCode } from "../shared/dom.js";
import { mount } from "../shared/mount.js";
import { written } from "../shared/numbers.js";
import { CallTree, Values } from "./values.js";

const OVER = "Go to this call's next step, without entering the calls that it makes";
const LOST = "The text of this function is lost, or was edited after Python read it.";
const MARGIN = 38; // So many pixels of code stay in view above and below the current line.
const MOST_PRINTED = 2000; // Only the last so many characters are shown.
/** What is said of each kind of step. After a colon comes the step's value. */
const SENTENCES = {
  call: (call) => `${call} is called.`,
  line: (_, line) => `Line ${line} runs next.`,
  return: (call) => `${call} returns:`,
  yield: (call, line) => `${call} pauses at line ${line}, and yields:`,
  resume: (call, line) => `${call} goes on from line ${line}.`,
  error: (_, line) => `Line ${line} raises an error:`,
  abandon: (call) => `${call} does not catch the error, so it ends.`,
};

class StepperPage {
  code = html("div", { class: "pk-code", role: "group", "aria-label": "Your code" });
  calls = html("div", { class: "pk-calls", role: "list", "aria-label": "The calls under way" });
  output = html("pre");

  constructor(model, frame) {
    const data = this.data = model.get("data");
    const player = this.player = new Player(model, frame, this.draw.bind(this));
    const values = this.values = new Values(data);
    this.printed = [...data.output]; // Python counts an emoji as one character, and so does this.
    this.code.append(...data.sources.map(listing));
    onResize(this.code, () => this.followLine());
    if (data.steps.some(({ board }) => board !== null)) this.stage = new Stage();
    if (data.tree.length) {
      this.tree = new CallTree(data, values);
      this.view = new TreeView(player);
      this.view.load(this.tree.tree, this.tree);
    }

    player.counterText = (step, last) => `Step ${step} of ${last}`;
    const asText = button("Values as text", () => {
      asText.setAttribute("aria-pressed", String(values.asText = !values.asText));
      player.show(player.step, { browsing: true });
    }, { "aria-pressed": "false" });
    const controls = player.controls([
      player.tool("Over", "o", (back) => this.leap(back, false), { title: OVER }),
      player.tool("Out", "u", (back) => this.leap(back, true), { title: "Go to this call's end" }),
    ], [asText, ...(this.view?.tools ?? [])]);

    const warning = data.cutOff && html("span", { class: "pk-cut-off" }, withCode(data.ending));
    const notes = data.notes.map((note) => html("span", {}, withCode(note)));
    const printed = data.output && div("pk-printed", html("b", {}, "Printed"), this.output);
    const below = [this.stage?.element, this.view?.element].filter(Boolean);
    const layout = div(
      below.length ? "pk-layout" : "pk-layout pk-code-only",
      div("pk-row pk-heading", notes, warning),
      div("pk-above", this.code, div("pk-stack", this.calls, printed)),
      player.story,
      below.length > 0 && div("pk-below", below),
      controls,
    );
    const keys = keyHelp([["← →", "step"], ["O", "over"], ["U", "out"], ["Space", "play"]]);
    frame.root.append(layout, keys);
    this.view?.askForRoom(layout);
    player.load(data.steps.length - 1);
  }

  /** The calls that are under way at a step, the innermost first. */
  stackAt(step) {
    const stack = [];
    for (let state = this.data.steps[step].state; state !== null;) {
      const [call, line, scope, caller] = this.data.states[state];
      stack.push({ call, line, scope });
      state = caller;
    }
    return stack;
  }

  /** Go to the next step of a call that made this one, or to this one's next step or its end. */
  leap(backwards, toItsEnd) {
    const { steps, states } = this.data, from = this.player.step;
    const [own, ...callers] = this.stackAt(from).map(({ call }) => call);
    const ends = backwards ? ["call"] : ["return", "yield", "abandon"];
    const fits = ({ kind, state }, step) => {
      const [call] = states[state], isAhead = backwards ? step < from : step > from;
      return isAhead && (call === own ? !toItsEnd || ends.includes(kind) : callers.includes(call));
    };
    const found = backwards ? steps.findLastIndex(fits) : steps.findIndex(fits);
    this.player.jump(found < 0 && !backwards ? this.player.last : found);
  }

  draw(step, manner) {
    const now = this.data.steps[step], stack = this.stackAt(step);
    this.view?.goTo(this.tree.nodeAt(stack), step, manner);
    if (this.stage) this.showBoard(this.data.values[now.board], stack[0].scope, manner.animate);
    this.showStory(now, stack[0], step === this.player.last);
    this.showCalls(stack, now.outside, Math.max(step - 1, 0));
    this.showLines(stack, now.kind);
    const printed = this.printed.slice(Math.max(0, now.printed - MOST_PRINTED), now.printed);
    this.output.textContent = printed.join("");
    this.output.scrollTop = this.output.scrollHeight;
  }

  /** The board, with the cell and the move that the innermost call has in its variables. */
  showBoard(board, scope, animate) {
    const { values, puzzles } = this.data, roles = { cell: "chosen", move: "lifted" };
    this.stage.element.style.visibility = board ? "" : "hidden";
    if (!board) return;
    const marked = Object.values(scope).map((n) => values[n]).filter(({ shape }) => shape);
    const marks = board.puzzle ? [] : marked.map(({ kind, shape }) => outline(shape, roles[kind]));
    const tiles = this.values.tiles(board);
    this.stage.show({ puzzle: puzzles[board.puzzle], tiles, marks }, animate);
  }

  showStory({ kind, value }, { call, line }, isLast) {
    const { calls, ending, cutOff, expected } = this.data;
    const isBad = kind === "error" || kind === "abandon";
    const parts = [
      html("b", { class: isBad && "pk-bad" }, SENTENCES[kind](calls[call].text, line)),
    ];
    if (value !== null) parts.push(this.values.draw(value));
    if (isLast && !cutOff) {
      if (expected === null) parts.push(div("pk-remark", ending));
      else parts.push(html("b", {}, "The check expected:"), this.values.draw(expected));
    }
    this.player.story.replaceChildren(...parts);
  }

  /** A box for each call, with its variables. What differs from the `earlier` step is marked. */
  showCalls(stack, outside, earlier) {
    const { calls, nearest, steps } = this.data;
    const before = new Map(this.stackAt(earlier).map(({ call, scope }) => [call, scope]));
    const boxes = stack.slice(0, nearest).map(({ call, line, scope }, depth) => {
      const [kind, note] = depth ? ["caller", "waits at line"] : ["running", "at line"];
      return this.box(kind, calls[call].text, `${note} ${line}`, scope, before.get(call) ?? scope);
    });
    if (Object.keys(outside).length) {
      const was = { ...outside, ...steps[earlier].outside };
      boxes.splice(1, 0, this.box("outside", "", "Outside the function", outside, was));
    }
    const more = stack.length - nearest;
    if (more > 0) boxes.push(this.box("caller", "", `More calls that wait: ${written(more)}`, {}));
    this.calls.replaceChildren(...boxes);
  }

  box(kind, title, note, scope, before) {
    const variables = Object.entries(scope).map(([name, value]) => {
      const isNew = value !== before[name];
      const label = html("b", { title: isNew && "just changed" }, name);
      const attributes = { class: `pk-variable${isNew ? " pk-changed" : ""}`, "data-name": name };
      return html("div", attributes, label, this.values.draw(value, before[name]));
    });
    const heading = html("header", {}, title && html("code", {}, title), div("pk-note", note));
    return html("div", { class: `pk-call pk-${kind}`, role: "listitem" }, heading, variables);
  }

  /** Light the current line by the `kind` of step, and mark the lines at which calls wait. */
  showLines(stack, kind) {
    this.code.querySelectorAll("[data-mark]").forEach((row) => row.removeAttribute("data-mark"));
    const rows = stack.map(({ call, line }) => {
      const { source } = this.data.calls[call], text = this.code.children[source];
      return text.children[line - this.data.sources[source].first] ?? text;
    });
    this.line = rows[0];
    rows.forEach((row) => row.setAttribute("data-mark", row === this.line ? kind : "waits"));
    this.followLine();
  }

  followLine() {
    const { code, line: { offsetTop, offsetHeight } } = this;
    const least = offsetTop + offsetHeight + MARGIN - code.clientHeight;
    code.scrollTop = Math.min(Math.max(code.scrollTop, least), offsetTop - MARGIN);
  }
}

function listing({ first, lines }) {
  const rows = lines.map((text, n) => {
    const code = html("code", { style: `--indent: ${text.search(/\S|$/)}ch` }, text);
    return html("div", { class: "pk-line", "data-line": first + n }, code);
  });
  return div("pk-source", rows.length ? rows : div("pk-remark", LOST));
}

function render({ model, el }) {
  const frame = mount(model, el, { name: "stepper" });
  const page = new StepperPage(model, frame);
  frame.watch("step", (step) => page.player.hear(step));
  return () => [page.player, frame].forEach((part) => part.stop());
}

export default { render };
