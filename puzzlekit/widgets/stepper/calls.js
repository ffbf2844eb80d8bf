// The tree of calls. A node shows the call's board or cells if it has any, and else its arguments.

import { newest, Thumbnails } from "../explorer/stage.js";
import { GAP } from "../explorer/view.js";
import { Tree } from "../scene/tree.js";

const LETTER = 7.9; // The pixels for a letter of a node's text,
const SMALL_LETTER = 7; // and for one of its caption.

export class CallTree {
  /** @param {import("./values.js").Values} values */
  constructor(data, values) {
    const nodes = this.nodes = data.tree;
    this.data = data;
    this.values = values;
    const born = nodes.map(({ call }) => data.calls[call].history[0][0]);
    this.tree = new Tree(nodes.map((node) => node.parent), born, (node) => nodes[node].solved);
    this.nodeOf = new Map(nodes.map(({ call }, node) => [call, node]));

    const longest = (key) => nodes.reduce((most, node) => Math.max(most, node[key].length), 1);
    const narrowest = Math.max(
      48,
      SMALL_LETTER * longest("caption") + GAP,
      nodes.length > 60 ? 84 : 0,
    );
    const faces = nodes.map((_, node) => this.value(node)).filter(Boolean);
    if (faces.length) {
      const cells = [...new Set(faces.flatMap((face) => face.cells ?? []))];
      const box = cells.length ? values.box(cells) : data.puzzles[faces[0].puzzle].board.box;
      this.thumbnails = new Thumbnails(box, narrowest);
      if (cells.length && !this.thumbnails.readable) this.thumbnails = undefined;
    }
    this.width = this.thumbnails?.width ??
      Math.max(narrowest, LETTER * longest("text") + 2 * GAP + 2);
    this.height = this.thumbnails?.height ?? 22;
  }

  /** The node of the innermost call that has one: a helper belongs to the call that uses it. */
  nodeAt(stack) {
    return this.nodeOf.get(stack.find(({ call }) => this.nodeOf.has(call))?.call) ?? 0;
  }

  value(node) {
    return this.data.values[this.nodes[node].face];
  }

  face(node) {
    const { thumbnails, values } = this;
    const value = this.value(node) ?? {};
    if (!thumbnails) {
      return { kind: "text", role: "call-text", text: this.nodes[node].text, size: 13 };
    }
    if (value.kind !== "board") return thumbnails.centred(values.cellShapes(value));
    return thumbnails.board(this.data.puzzles[value.puzzle], values.tiles(value));
  }

  dot(node) {
    const value = this.value(node);
    return newest(value?.kind === "board" ? this.values.tiles(value) : []);
  }

  /** What a call returns is shown only once it has. */
  status(node, step) {
    const { ended, caption } = this.nodes[node];
    if (ended === null || ended > step) return {};
    return { caption, mood: this.data.steps.kind[ended] === "abandon" ? "dead" : "ended" };
  }
}
