// The explorer's page: the board, what the search does in words, and the tree so far.

import { outline, sizeOf } from "../scene/render.js";
import { Tree } from "../scene/tree.js";
import { button, div, filled, html, keyHelp, setText } from "../shared/dom.js";
import { mount } from "../shared/mount.js";
import { countWhile, written } from "../shared/numbers.js";
import { Player } from "./player.js";
import { newest, Stage, Thumbnails } from "./stage.js";
import { TreeView } from "./view.js";

const LONGEST_REASON = 14; // Letters.
const CAPTION_WIDTH = 100; // Pixels.
const WIDE = 1.8; // A board this much wider than high goes above the tree, and not beside it.
const KEYS = [
  ["← →", "step"],
  ["Space", "play"],
  ["D S", "dead end, solution"],
  ["↑ ↓ , .", "walk the tree"],
];

function render({ model, el }) {
  const frame = mount(model, el, { name: "explorer" });
  const player = new Player(model, frame, draw);
  const [view, stage] = [new TreeView(player), new Stage()];
  /** @type {Search} */
  let search;

  const [title, totals, warning] = [html("b"), div("pk-totals"), div("pk-cut-off")];
  const faults = div("pk-row pk-faults");
  const heading = div("pk-row pk-heading", title, totals, warning, faults);
  const controls = player.controls([], [
    player.tool("Dead end »", "d", (backwards) => seek("dead end", backwards)),
    player.tool("Solution »", "s", (backwards) => seek("solution", backwards)),
    ...view.tools,
  ]);
  const further = player.tool("", "g", goOn);
  player.counter.after(further);
  const layout = div("pk-layout", heading, stage.element, player.story, view.element, controls);
  frame.root.append(layout, keyHelp(KEYS));

  // Whatever is about the same thing as what is pointed at lights up: see the style sheet.
  const light = (about) => (layout.dataset.lit = about ?? "");
  filled(layout, {
    onpointerover: ({ target }) => light(target.closest("[data-about]")?.dataset.about),
    onpointerleave: ({ pointerType }) => pointerType === "touch" || light(null),
  }, []);

  function load(data) {
    search = new Search(data);
    view.load(search.tree, search);
    view.askForRoom(layout);
    const [wide, high] = sizeOf(data.puzzle.board.box);
    layout.classList.toggle("pk-wide", wide > WIDE * high);
    title.textContent = data.title;
    warning.textContent = data.cutOff ? data.ending.join(" ") : "";
    further.textContent = data.further ?? "";
    const wayTo = ({ node, kind }) =>
      button(`Fault at node ${node}: ${kind}`, () => view.pick(node));
    faults.replaceChildren(...data.faults.map(wayTo));
    player.load(data.steps.length - 1);
  }

  /** @param {import("./player.js").Manner} manner */
  function draw(step, manner) {
    const [{ data }, isLast] = [search, step === player.last];
    view.goTo(search.nodeAt(step), step, manner);
    stage.show(search.sceneAt(step), manner.animate);
    const count = (kind) => written(search.countBy(step, kind));
    const [nodes, dead, solved] = ["node", "dead end", "solution"].map(count);
    setText(totals, `Nodes: ${nodes} · Dead ends: ${dead} · Solutions: ${solved}`);
    further.hidden = !data.further || !(isLast || data.cutOff);

    const [choice, action, outcome] = search.sentencesAt(step);
    const node = data.steps[step];
    const look = node < 0 ? {} : search.look(node);
    player.story.replaceChildren(
      ...sentence(choice, "choice", "choice"),
      ...sentence(action, "action", "move"),
      ...sentence(outcome, look.solved ? "good" : look.why ? "bad" : "plain", "outcome"),
      ...data.faults.flatMap((fault) => sentence(fault.node === node && fault.sentence, "finding")),
      ...sentence(manner.remark || (isLast && !data.cutOff && data.ending.join(" ")), "remark"),
    );
  }

  function seek(kind, backwards) {
    const { step } = player;
    const place = backwards ? search.countBy(step - 1, kind) - 1 : search.countBy(step, kind);
    const node = search.nodesOf[kind][place];
    if (node !== undefined) return player.jump(search.tree.born[node]);
    const remark = `There is no ${backwards ? "earlier" : "later"} ${kind} in this tree.`;
    player.jump(step, { remark, browsing: true });
  }

  async function goOn() {
    if (!search.data.further) return;
    frame.root.focus({ preventScroll: true }); // The button may be about to go.
    further.textContent = "Searching…";
    await frame.send({ type: "go_on", nodes: search.tree.count });
    further.textContent = search.data.further ?? "";
  }

  frame.watch("data", load);
  frame.watch("step", (step) => player.hear(step));
  return () => [player, frame].forEach((part) => part.stop());
}

/** A sentence and the space after it, if there is any text. */
function sentence(text, look, about = null) {
  return text ? [html("span", { class: `pk-${look}`, "data-about": about }, text), " "] : [];
}

/** A recorded search, as Python packs it: what is on the board and in the tree at each step. */
class Search {
  constructor(data) {
    const { steps, parent } = this.data = data;
    const born = new Int32Array(parent.length);
    for (const [step, node] of steps.entries()) {
      if (node > 0) born[node] ||= step;
    }
    this.tree = new Tree(parent, born, (node) => this.look(node).solved);
    const nodes = [...parent.keys()];
    this.nodesOf = {
      node: nodes,
      "dead end": nodes.filter((node) => this.look(node).why),
      solution: nodes.filter((node) => this.look(node).solved),
    };
    this.unfinished = new Set(data.cutOff ? data.unfinished : []);
    this.thumbnails = new Thumbnails(data.puzzle.board.box, CAPTION_WIDTH);
    this.width = this.thumbnails.width;
    this.height = this.thumbnails.height;
  }

  look(node) {
    return this.data.looks[this.data.look[node]];
  }

  tile(node) {
    return this.data.tiles[this.data.tile[node]];
  }

  /** The node whose board is on show after a step. */
  nodeAt(step) {
    const node = this.data.steps[step];
    return node < 0 ? this.data.parent[-node] : node;
  }

  tilesAt(node) {
    const moves = this.tree.pathTo(node).slice(1);
    return [...this.data.start, ...moves.map((above) => this.tile(above))];
  }

  /** What was chosen, what was done, and what came of it. */
  sentencesAt(step) {
    return this.data.words.slice(3 * step, 3 * step + 3).map((n) => this.data.sentences[n]);
  }

  /** How many of a kind ("node", "dead end" or "solution") are made by a step. */
  countBy(step, kind) {
    const nodes = this.nodesOf[kind];
    return countWhile(nodes.length, (n) => this.tree.born[nodes[n]] <= step);
  }

  /** @returns {import("./stage.js").Scene} */
  sceneAt(step) {
    const [choice, , outcome] = this.sentencesAt(step);
    const node = Math.abs(this.data.steps[step]);
    const [moved, isLifted] = [this.tile(node), this.data.steps[step] < 0];
    const [{ chosen }, { marks: blocked }] = [this.look(this.data.parent[node]), this.look(node)];
    const marks = [
      isLifted && { ...outline(moved, "lifted"), about: "move" },
      choice && chosen && { ...outline(chosen, "chosen"), about: "choice" },
      outcome && blocked && { ...blocked, about: "outcome" },
    ].filter(Boolean);
    return { puzzle: this.data.puzzle, tiles: this.tilesAt(this.nodeAt(step)), moved, marks };
  }

  // The rest gives the tree's view its faces.

  face(node) {
    const tiles = node || this.thumbnails.readable ? this.tilesAt(node) : [];
    return this.thumbnails.board(this.data.puzzle, tiles, this.look(node).marks);
  }

  dot(node) {
    return newest(node ? [this.tile(node)] : []);
  }

  status(node, step) {
    const moved = Math.abs(this.data.steps[step]);
    const isChooser = node === this.data.parent[moved] && this.sentencesAt(step)[0];
    const about = node === moved ? "move outcome" : isChooser ? "choice" : undefined;
    return { ...this.verdict(node, step === this.data.steps.length - 1), about };
  }

  /** Which moves were never tried is known only at the end. */
  verdict(node, isOver) {
    const { solved, why, untried } = this.look(node);
    const fault = this.data.faults.find((one) => one.node === node);
    if (fault) return { caption: fault.kind, sign: "!", mood: "fault" };
    if (solved) return { caption: "✓ solution", sign: "✓" };
    if (why) return { caption: `✗ ${why.slice(0, LONGEST_REASON)}`, sign: "✗", mood: "dead" };
    if (!isOver) return {};
    const caption = untried && this.tree.isOpen(node) ? `${untried} not tried` : "";
    return { caption, mood: this.unfinished.has(node) ? "unfinished" : "" };
  }
}

export default { render };
