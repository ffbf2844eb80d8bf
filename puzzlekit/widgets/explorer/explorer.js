// The explorer's page: the board, what the search does in words, and the tree so far.

import { sizeOf } from "../scene/render.js";
import { button, html, setText } from "../shared/dom.js";
import { keyHelp } from "../shared/keys.js";
import { mount } from "../shared/mount.js";
import { written } from "../shared/numbers.js";
import { Player } from "./player.js";
import { Search } from "./search.js";
import { Stage } from "./stage.js";
import { TreeView } from "./view.js";

const WIDE = 1.8; // A board this much wider than high goes above the tree, and not beside it.

class ExplorerPage {
  /** @type {Search} */
  search;

  constructor(model, frame) {
    const { root, say } = this.frame = frame;
    const player = this.player = new Player(
      model,
      frame,
      (step, manner) => this.draw(step, manner),
    );
    this.view = new TreeView(player);
    this.stage = new Stage(say);
    this.title = html("b");
    this.totals = html("span", { class: "pk-totals" });
    this.warning = html("span", { class: "pk-cut-off" });
    this.faults = html("span", { class: "pk-row pk-faults" });
    this.further = button("", () => this.goOn(), { title: "G" });
    player.keys.d = (backwards) => this.seek("dead end", backwards);
    player.keys.s = (backwards) => this.seek("solution", backwards);
    player.keys.g = () => this.goOn();
    this.layout = html(
      "div",
      { class: "pk-layout" },
      html(
        "div",
        { class: "pk-row pk-heading" },
        this.title,
        this.totals,
        this.warning,
        this.faults,
      ),
      this.stage.element,
      player.story,
      this.view.element,
      player.controls([], [
        button(say("next dead end"), () => this.seek("dead end"), { title: "D" }),
        button(say("next solution"), () => this.seek("solution"), { title: "S" }),
        ...this.view.tools,
      ]),
    );
    player.counter.after(this.further);
    root.append(
      this.layout,
      keyHelp([
        ["← →", say("key step")],
        [say("space"), say("key play")],
        ["D S", say("key seek")],
        ["↑ ↓ , .", say("key walk")],
      ]),
    );
    // Whatever is about the same thing as what is pointed at lights up: see the style sheet.
    root.addEventListener("pointerover", ({ target }) => {
      this.layout.dataset.lit = target.closest("[data-about]")?.dataset.about ?? "";
    });
    root.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") this.layout.dataset.lit = "";
    });
  }

  load(data) {
    const { say } = this.frame;
    this.search = new Search(data, say);
    this.view.load(this.search.tree, this.search);
    const [wide, high] = sizeOf(data.puzzle.board.box);
    this.layout.classList.toggle("pk-wide", wide > WIDE * high);
    this.view.askForRoom(this.layout);
    this.title.textContent = data.title;
    this.warning.textContent = data.cutOff ? data.ending.join(" ") : "";
    this.faults.replaceChildren(
      ...data.faults.map((fault) => button(say("fault", fault), () => this.view.pick(fault.node))),
    );
    this.offerFurther();
    this.player.load(data.steps.length - 1);
  }

  /** @param {import("./player.js").Manner} manner */
  draw(step, manner) {
    const { search, search: { data } } = this;
    const isLast = step === this.player.last;
    this.view.goTo(search.nodeAt(step), step, manner);
    this.stage.show(search.sceneAt(step), manner.animate);
    const [nodes, dead, solved] = [null, "dead end", "solution"].map((outcome) =>
      written(search.countBy(step, outcome))
    );
    setText(this.totals, this.frame.say("so far", { nodes, dead, solved }));
    this.further.hidden = !data.further || !(isLast || data.cutOff);

    const [choice, action, outcome] = search.sentencesAt(step);
    const node = data.steps[step];
    const look = node < 0 ? {} : search.look(node);
    const sentences = [
      [choice, "choice", "choice"],
      [action, "action", "move"],
      [outcome, look.solved ? "good" : look.why ? "bad" : "plain", "outcome"],
      ...data.faults.filter((fault) => fault.node === node).map((it) => [it.sentence, "finding"]),
      [manner.remark || (isLast && !data.cutOff && data.ending.join(" ")), "remark"],
    ];
    this.player.story.replaceChildren(
      ...sentences.filter(([text]) => text).flatMap(
        (
          [text, kind, about],
        ) => [html("span", { class: `pk-${kind}`, "data-about": about }, text), " "],
      ),
    );
  }

  seek(outcome, backwards = false) {
    const { player, search } = this;
    const node = search.nearest(outcome, player.step, backwards);
    if (node !== undefined) return player.jump(search.tree.born[node]);
    const none = backwards ? `no earlier ${outcome}` : `no later ${outcome}`;
    player.jump(player.step, { remark: this.frame.say(none), browsing: true });
  }

  offerFurther() {
    const { further } = this.search.data;
    this.further.textContent = further ? this.frame.say(further) : "";
  }

  async goOn() {
    const { root, send, say } = this.frame;
    if (!this.search.data.further) return;
    root.focus({ preventScroll: true }); // The button may be about to go.
    this.further.textContent = say("searching");
    await send({ type: "go_on", nodes: this.search.tree.count });
    this.offerFurther();
  }
}

function render({ model, el }) {
  const frame = mount(model, el, { name: "explorer" });
  const page = new ExplorerPage(model, frame);
  frame.watch("data", (data) => page.load(data));
  frame.watch("step", (step) => page.player.hear(step));
  return () => [page.player, page.view, page.stage, frame].forEach((part) => part.stop());
}

export default { render };
