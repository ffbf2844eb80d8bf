// A recorded search, as Python packs it: what is on the board and in the tree at each step.

import { outline } from "../scene/render.js";
import { newest, Thumbnails } from "./thumbnails.js";
import { countWhile } from "../shared/numbers.js";
import { Tree } from "../scene/tree.js";

const LONGEST_REASON = 14;
const CAPTION_WIDTH = 100;

export class Search {
  constructor(data) {
    const { steps, parent } = this.data = data;
    const born = new Int32Array(parent.length);
    for (let step = steps.length - 1; step > 0; step--) {
      if (steps[step] > 0) born[steps[step]] = step;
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

  /** The first node of a kind after a step, or the last one before it. */
  nearest(kind, step, backwards) {
    const place = backwards ? this.countBy(step - 1, kind) - 1 : this.countBy(step, kind);
    return this.nodesOf[kind][place];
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
