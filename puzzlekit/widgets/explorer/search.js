// A recorded search, as Python packs it: what is on the board and in the tree at each step.

import { outline } from "../scene/render.js";
import { newest, Thumbnails } from "./thumbnails.js";
import { countWhile } from "../shared/numbers.js";
import { Tree } from "../scene/tree.js";

const LONGEST_REASON = 14;
const CAPTION_WIDTH = 100;

export class Search {
  constructor(data, say) {
    const { steps, parent } = this.data = data;
    this.say = say;
    const born = new Int32Array(parent.length);
    for (let step = steps.length - 1; step > 0; step--) {
      if (steps[step] > 0) born[steps[step]] = step;
    }
    this.tree = new Tree(parent, born, (node) => this.look(node).solved);
    const nodes = [...parent.keys()];
    this.outcomes = {
      "dead end": nodes.filter((node) => this.look(node).why),
      solution: nodes.filter((node) => this.look(node).solved),
    };
    this.unfinished = new Set(data.cutOff ? data.unfinished : []);
    this.thumbnails = new Thumbnails(data.puzzle.board.box, say, CAPTION_WIDTH);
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
    return [
      ...this.data.start,
      ...this.tree.pathTo(node).slice(1).map((above) => this.tile(above)),
    ];
  }

  /** What was chosen, what was done, and what came of it. */
  sentencesAt(step) {
    return this.data.words.slice(3 * step, 3 * step + 3).map((n) => this.data.sentences[n]);
  }

  /** How many of the nodes with an outcome, or of all nodes, are made by a step. */
  countBy(step, outcome) {
    const nodes = this.outcomes[outcome];
    return countWhile(
      nodes?.length ?? this.tree.count,
      (n) => this.tree.born[nodes?.[n] ?? n] <= step,
    );
  }

  /** The first node with an outcome after a step, or the last one before it. */
  nearest(outcome, step, backwards) {
    return this
      .outcomes[outcome][
        backwards ? this.countBy(step - 1, outcome) - 1 : this.countBy(step, outcome)
      ];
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
    if (solved) return { caption: `✓ ${this.say("solution")}`, sign: "✓" };
    if (why) return { caption: `✗ ${why.slice(0, LONGEST_REASON)}`, sign: "✗", mood: "dead" };
    if (!isOver) return {};
    const caption = untried && this.tree.isOpen(node)
      ? this.say("untried", { moves: untried })
      : "";
    return { caption, mood: this.unfinished.has(node) ? "unfinished" : "" };
  }
}
