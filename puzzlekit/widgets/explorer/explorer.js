// The explorer's controls: buttons, keys and the slider all move one number, the step.

import { button, html, svg } from "../shared/dom.js";
import { mount } from "../shared/mount.js";
import { Boards, clamp } from "./boards.js";
import { keysHelp, press } from "./keys.js";
import { Tree } from "./tree.js";
import { TreeView } from "./view.js";

const SPEEDS = [1, 3, 15, 200, 5000]; // Steps a second.

class Explorer {
  constructor(root, send) {
    Object.assign(this, { root, send, step: 0, playing: 0 });
    this.view = new TreeView({ onPick: (node) => this.pick(node), onToggle: () => this.fold() });
    this.build();
    root.addEventListener("keydown", (event) => press(this, event));
  }

  build() {
    const { view } = this;
    const tool = (text, name, key, action) =>
      button(text, action, { "aria-label": name, title: `${name} (${key})` });
    this.parts = {
      heading: html("span", { class: "pk-heading" }),
      ending: html("span", { class: "pk-ending" }),
      more: button("", () => this.goOn(), { title: "G" }),
      board: svg("svg", { class: "pk-board", role: "img", "aria-label": "The board at this step" }),
      story: html("div", { class: "pk-story", role: "status" }),
      faults: html("div", { class: "pk-faults" }),
      counter: html("span", { class: "pk-note pk-counter" }),
      slider: html("input", {
        type: "range",
        min: 0,
        "aria-label": "Step",
        oninput: (event) => this.jump(+event.target.value),
      }),
      play: button("Play", () => this.play(!this.playing), {
        class: "pk-button pk-primary pk-run",
        title: "Space",
      }),
      speed: html(
        "select",
        { class: "pk-button", "aria-label": "Speed" },
        SPEEDS.map((n) =>
          html("option", { value: n, selected: n === 1 }, `${n.toLocaleString("en")} / s`)
        ),
      ),
      fold: button("Fold", () => this.fold(), { class: "pk-button pk-fold", title: "F" }),
      all: button("Unfold all", () => this.foldAll(), { class: "pk-button pk-all", title: "A" }),
    };
    const p = this.parts;
    this.root.append(
      html("div", { class: "pk-row" }, p.heading, p.ending, p.more),
      html(
        "div",
        { class: "pk-panes" },
        view.element,
        html("div", { class: "pk-side" }, p.board, p.story, p.faults),
      ),
      html("div", { class: "pk-row" }, p.slider, p.counter),
      html(
        "div",
        { class: "pk-row" },
        tool("‹ Back", "Step back", "←", () => this.jump(this.step - 1)),
        tool("Step ›", "Step forward", "→", () => this.jump(this.step + 1)),
        p.play,
        p.speed,
        tool("Dead end »", "Next dead end", "D", () => this.seek("dead end", 1)),
        tool("Solution »", "Next solution", "S", () => this.seek("solution", 1)),
        html("span", { class: "pk-gap" }),
        p.fold,
        p.all,
        tool("−", "Zoom out", "-", () => view.zoomBy(1 / 1.6)),
        tool("+", "Zoom in", "+", () => view.zoomBy(1.6)),
        tool("Fit", "Fit the tree, or zoom back in", "0", () => view.fit()),
      ),
      keysHelp(),
    );
  }

  load(data) {
    const p = this.parts;
    this.tree = new Tree(data);
    this.boards = new Boards(this.tree);
    this.view.show(this.tree, this.boards);
    p.heading.replaceChildren(html("b", {}, `${data.title}:`), ` ${data.totals}.`);
    p.ending.textContent = data.ending;
    p.ending.classList.toggle("pk-cut-off", data.cutOff);
    p.more.hidden = !data.more;
    this.waiting(false);
    p.faults.replaceChildren(
      ...data.faults.map(({ node, kind }) =>
        button(`Fault at node ${node}: ${kind}`, () => this.pick(node))
      ),
    );
    p.slider.max = this.last;
    this.show(this.step);
  }

  get last() {
    return this.tree.steps.length - 1;
  }

  show(step, remark = "") {
    const { tree, parts: p } = this;
    this.step = step = clamp(step, 0, this.last);
    this.view.goTo(step);
    this.boards.drawBig(p.board, step);
    const { node } = this.view;
    const faults = tree.data.faults.filter((fault) => fault.node === tree.steps[step]);
    const [choice, action, outcome] = tree.sentencesAt(step);
    const line = (text, name) => (text ? [html("p", { class: name }, `${text} `)] : []);
    p.story.replaceChildren(
      ...line(choice, "pk-choice"),
      ...line(action, "pk-action"),
      ...line(
        outcome,
        tree.steps[step] < 0 ? "" : `pk-${tree.look(node).outcome.replace(" ", "-")}`,
      ),
      ...faults.flatMap((fault) => line(fault.sentence, "pk-finding")),
      ...line(remark || (step === this.last && tree.data.ending), "pk-remark"),
    );
    p.slider.value = step;
    const [now, last] = [step, this.last].map((n) => n.toLocaleString("en"));
    p.counter.textContent = `Step ${now} of ${last} · node ${node}`;
    this.showFolds();
  }

  showFolds() {
    const { tree, parts: p } = this;
    const isLeaf = tree.size[this.view.node] === 1;
    p.fold.textContent = isLeaf || tree.isOpen(this.view.node) ? "Fold" : "Unfold";
    p.fold.setAttribute("aria-disabled", isLeaf);
    p.all.textContent = tree.allOpen ? "Fold all" : "Unfold all";
  }

  /** Go to a step by hand, and tell Python. */
  jump(step, remark) {
    this.show(step, remark);
    this.play(false);
  }

  pick(node) {
    if (node !== undefined) this.jump(this.tree.firstStep[node]);
  }

  seek(outcome, direction) {
    const { tree } = this;
    const step = tree.findStep(this.step, direction, (node) => tree.look(node).outcome === outcome);
    const none = `There is no ${direction > 0 ? "later" : "earlier"} ${outcome} in this tree.`;
    this.jump(step ?? this.step, step === null ? none : "");
  }

  fold() {
    this.refold(() => this.tree.toggle(this.view.node));
  }

  foldAll() {
    this.refold(() => this.tree.unfoldAll(!this.tree.allOpen));
  }

  refold(change) {
    this.view.steady(this.view.node, change);
    this.view.follow();
    this.showFolds();
  }

  /** Start or stop playing. The clock sets the pace, so a slow computer skips frames. */
  play(on) {
    const { parts: p } = this;
    cancelAnimationFrame(this.playing);
    this.playing = 0;
    p.play.textContent = on ? "Pause" : "Play";
    p.story.setAttribute("aria-live", on ? "off" : "polite");
    if (!on) return this.send({ type: "step", step: this.step });
    if (this.step === this.last) this.show(0);
    let [before, due] = [null, 0.7];
    const frame = (now) => {
      due += (Math.min(now - (before ?? now), 500) / 1000) * p.speed.value;
      if (due >= 1) this.show(this.step + Math.floor(due));
      [before, due] = [now, due % 1];
      if (this.step === this.last) this.play(false);
      else this.playing = requestAnimationFrame(frame);
    };
    this.playing = requestAnimationFrame(frame);
  }

  goOn() {
    if (!this.tree.data.more) return;
    this.root.focus({ preventScroll: true }); // The button may be about to go.
    this.waiting(true);
    this.send({ type: "go_on", nodes: this.tree.count });
  }

  waiting(busy) {
    this.parts.more.textContent = busy ? "Searching…" : this.tree.data.more;
  }
}

function render({ model, el }) {
  const { root, watch, send, stop } = mount(model, el, {
    name: "explorer",
    label: "Search tree explorer",
  });
  const echoes = []; // Steps that we told Python of, and that it will send back to us.
  const explorer = new Explorer(root, (message) => {
    if (message.type === "step") {
      if (message.step === (echoes.at(-1) ?? model.get("step"))) return;
      echoes.push(message.step);
    }
    send(message);
  });
  watch("data", (data) => explorer.load(data));
  watch("step", (step) => {
    if (echoes.includes(step)) echoes.splice(0, echoes.indexOf(step) + 1);
    else explorer.show(step);
  });
  watch("error", () => explorer.waiting(false));
  const resizing = new ResizeObserver(() => explorer.view.resized());
  resizing.observe(explorer.view.element);
  return () => {
    cancelAnimationFrame(explorer.playing);
    resizing.disconnect();
    stop();
  };
}

export default { render };
