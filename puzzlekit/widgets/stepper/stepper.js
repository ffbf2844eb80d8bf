// The stepper's page. One number, the step, drives the line, the stack, the board and the tree.

import { Player } from "../explorer/player.js";
import { Stage } from "../explorer/stage.js";
import { TreeView } from "../explorer/view.js";
import { outline } from "../scene/render.js";
import { button, div, html, keyHelp, withCode } from "../shared/dom.js";
import { mount } from "../shared/mount.js";
import { CallTree } from "./calls.js";
import { CodePane } from "./code.js";
import { Run } from "./run.js";
import { StackPane } from "./stack.js";
import { Values } from "./values.js";

const OVER = "Go to this call's next step, without entering the calls that it makes";

class StepperPage {
  constructor(model, frame) {
    const data = this.data = model.get("data");
    const player = this.player = new Player(model, frame, this.draw.bind(this));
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
    const leap = (way) => (backwards) => player.jump(run[way](player.step, backwards ? -1 : 1));
    const asText = button("Values as text", () => {
      asText.setAttribute("aria-pressed", String(values.asText = !values.asText));
      player.show(player.step, { browsing: true });
    }, { "aria-pressed": "false" });
    const controls = player.controls([
      player.tool("Over", "o", leap("over"), { title: OVER }),
      player.tool("Out", "u", leap("out"), { title: "Go to where this call ends" }),
    ], [asText, ...(this.view?.tools ?? [])]);

    const warning = data.cutOff && html("span", { class: "pk-cut-off" }, withCode(data.ending));
    const notes = data.notes.map((note) => html("span", {}, withCode(note)));
    const below = [this.stage?.element, this.view?.element].filter(Boolean);
    const layout = div(
      below.length ? "pk-layout" : "pk-layout pk-code-only",
      div("pk-row pk-heading", notes, warning),
      div("pk-above", this.code.element, this.stack.element),
      player.story,
      below.length > 0 && div("pk-below", below),
      controls,
    );
    const keys = keyHelp([["← →", "step"], ["O", "over"], ["U", "out"], ["Space", "play"]]);
    frame.root.append(layout, keys);
    this.view?.askForRoom(layout);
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
}

function render({ model, el }) {
  const frame = mount(model, el, { name: "stepper" });
  const page = new StepperPage(model, frame);
  frame.watch("step", (step) => page.player.hear(step));
  return () => [page.player, frame].forEach((part) => part.stop());
}

export default { render };
