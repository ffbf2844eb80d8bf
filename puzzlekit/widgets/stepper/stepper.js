// The stepper's page. One number, the step, drives the line, the stack, the board and the tree.

import { Player } from "../explorer/player.js";
import { Stage } from "../explorer/stage.js";
import { TreeView } from "../explorer/view.js";
import { outline } from "../scene/render.js";
import { button, html, withCode } from "../shared/dom.js";
import { keyHelp } from "../shared/keys.js";
import { mount } from "../shared/mount.js";
import { CallTree } from "./calls.js";
import { CodePane } from "./code.js";
import { Run } from "./run.js";
import { StackPane } from "./stack.js";
import { Values } from "./values.js";

class StepperPage {
  constructor(model, frame) {
    const { root } = this.frame = frame;
    const data = this.data = model.get("data");
    const player = this.player = new Player(
      model,
      frame,
      (step, manner) => this.draw(step, manner),
    );
    const [run, values] = [this.run = new Run(data), this.values = new Values(data)];
    this.code = new CodePane(data);
    this.stack = new StackPane(run, values);
    if (data.steps.board.some((board) => board !== null)) this.stage = new Stage();
    if (data.tree.length) {
      this.calls = new CallTree(data, values);
      this.view = new TreeView(player);
      this.view.load(this.calls.tree, this.calls);
    }

    player.counterText = (step, last) => `Step ${step} of ${last}`;
    player.keys.o = (backwards) => player.jump(run.over(player.step, backwards ? -1 : 1));
    player.keys.u = (backwards) => player.jump(run.out(player.step, backwards ? -1 : 1));
    const asText = button("Values as text", () => {
      asText.setAttribute("aria-pressed", String(values.asText = !values.asText));
      player.show(player.step, { browsing: true });
    }, { "aria-pressed": "false" });
    const controls = player.controls([
      button("Over", () => player.keys.o(false), {
        title: "Go to this call's next step, without entering the calls that it makes",
      }),
      button("Out", () => player.keys.u(false), { title: "Go to where this call ends" }),
    ], [asText, ...(this.view?.tools ?? [])]);

    const warning = data.cutOff && html("span", { class: "pk-cut-off" }, withCode(data.ending));
    const notes = data.notes.map((note) => html("span", {}, withCode(note)));
    const below = [this.stage?.element, this.view?.element].filter(Boolean);
    root.append(
      html(
        "div",
        { class: below.length ? "pk-layout" : "pk-layout pk-code-only" },
        html("div", { class: "pk-row pk-heading" }, notes, warning),
        html("div", { class: "pk-above" }, this.code.element, this.stack.element),
        player.story,
        below.length > 0 && html("div", { class: "pk-below" }, below),
        controls,
      ),
      keyHelp([
        ["← →", "step"],
        ["O", "over"],
        ["U", "out"],
        ["Space", "play"],
      ]),
    );
    this.view?.askForRoom(root.querySelector(".pk-layout"));
    this.resizing = new ResizeObserver(() => this.code.follow());
    this.resizing.observe(this.code.element);
    player.load(data.steps.call.length - 1);
  }

  /** @param {import("../explorer/player.js").Manner} manner */
  draw(step, manner) {
    const stack = this.run.stack(step);
    this.view?.goTo(this.calls.nodeAt(stack), step, manner);
    if (this.stage) this.showBoard(step, stack[0].scope, manner.animate);
    this.tell(step);
    this.stack.show(stack, step);
    this.code.show(stack, this.data.steps.kind[step]);
  }

  /** The board, with the cell and the move that the innermost call has in its variables. */
  showBoard(step, scope, animate) {
    const { values, puzzles, steps } = this.data;
    const board = values[steps.board[step]];
    this.stage.element.style.visibility = board ? "" : "hidden";
    if (!board) return;
    const tiles = this.values.tiles(board);
    const kinds = board.puzzle === 0 ? { cell: "chosen", move: "lifted" } : {};
    const marks = scope.map(([, value]) => values[value]).filter(({ kind }) => kinds[kind]).map(
      ({ kind, shape }) => outline(shape, kinds[kind]),
    );
    this.stage.show({ puzzle: puzzles[board.puzzle], tiles, marks }, animate);
  }

  tell(step) {
    const { sentences, steps, ending, cutOff, expected } = this.data;
    const isBad = ["error", "abandon"].includes(steps.kind[step]);
    const parts = [html("b", { class: isBad && "pk-bad" }, sentences[steps.sentence[step]])];
    if (steps.value[step] !== null) parts.push(this.values.draw(steps.value[step]));
    if (step === this.player.last && !cutOff) {
      if (expected === null) parts.push(html("span", { class: "pk-remark" }, ending));
      else parts.push(html("b", {}, "The check expected:"), this.values.draw(expected));
    }
    this.player.story.replaceChildren(...parts);
  }

  stop() {
    this.resizing.disconnect();
    [this.player, this.frame].forEach((part) => part.stop());
  }
}

function render({ model, el }) {
  const frame = mount(model, el, { name: "stepper" });
  const page = new StepperPage(model, frame);
  frame.watch("step", (step) => page.player.hear(step));
  return () => page.stop();
}

export default { render };
