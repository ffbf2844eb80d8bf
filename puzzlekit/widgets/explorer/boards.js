// The explorer's boards: the big one beside the tree, and the small ones that are its nodes.

import { pathOf, svg } from "../shared/dom.js";

const THUMBNAIL = { width: 96, height: 46, smallestSide: 3.5 }; // In pixels.
const WINDOW = [18, 18]; // The big board shows at most this much, in sides of a cell.

export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

export class Boards {
  constructor(tree) {
    const { box, cells, areas } = tree.data;
    Object.assign(this, { tree, box, cells: pathOf(cells), areas: pathOf(areas) });
    this.size = [box[2] - box[0], box[3] - box[1]];
    this.scale = Math.min(THUMBNAIL.width / this.size[0], THUMBNAIL.height / this.size[1]);
    this.readable = this.scale >= THUMBNAIL.smallestSide;
    this.height = this.readable ? Math.max(22, this.scale * this.size[1]) : 22;
    this.background = this.empty();
    this.made = new Map();
  }

  empty() {
    return [
      svg("path", { class: "pk-cells", d: this.cells }),
      svg("path", { class: "pk-edge", d: this.areas }),
    ];
  }

  tilesAt(node) {
    const laid = this.tree.pathTo(node).slice(1);
    return [...this.tree.data.start, ...laid.map((step) => this.tree.tile(step))];
  }

  /** A node's board, centred on (0, 0). Where that would be too fine, its newest tile's name. */
  thumbnail(node) {
    if (this.made.size > 1000) this.made.clear();
    if (!this.made.has(node)) {
      this.made.set(node, this.readable ? this.small(node) : this.name(node));
    }
    return this.made.get(node);
  }

  small(node) {
    const [x, y] = [0, 1].map((axis) => -this.box[axis] - this.size[axis] / 2);
    return svg(
      "g",
      { transform: `scale(${this.scale}) translate(${x} ${y})` },
      svg("path", { class: "pk-cells", d: this.areas }),
      this.tilesAt(node).map((tile) => tileShape(tile)),
      markedShape(this.tree.look(node)),
    );
  }

  name(node) {
    const tile = this.tree.tile(node) ?? { colour: "#F4F1E8", ink: "#000000" };
    const words = node ? `tile ${tile.label.slice(0, 8)}` : "start";
    return svg(
      "g",
      {},
      svg("rect", { x: -44, y: -10, width: 88, height: 20, rx: 4, fill: tile.colour }),
      svg("text", { class: "pk-label", fill: tile.ink, "font-size": 12 }, words),
    );
  }

  /** Draw the board after a step, with the tile that was just laid or lifted picked out. */
  drawBig(element, step) {
    const { tree } = this;
    const [node, moved] = [tree.nodeAt(step), Math.abs(tree.steps[step])];
    const [tile, lifted] = [tree.tile(moved), tree.steps[step] < 0];
    const size = this.size.map((side, axis) => Math.min(side, WINDOW[axis]));
    const corner = size.map((side, axis) =>
      clamp((tile?.at[axis] ?? -Infinity) - side / 2, this.box[axis], this.box[axis + 2] - side)
    );
    const near = (other) =>
      other.at.every((v, axis) => Math.abs(v - corner[axis]) < 2 * WINDOW[axis]);
    const tiles = this.tilesAt(node).filter(near);
    const chosen = tile && !lifted && tree.look(tree.parent[moved]).chosen;
    const parts = [
      ...this.background,
      ...tiles.map((one) => tileShape(one)),
      tile && svg("path", { class: lifted ? "pk-lifted" : "pk-newest", d: pathOf(tile.loops) }),
      chosen && svg("path", { class: "pk-chosen", d: pathOf(chosen) }),
      ...tiles.map((one) => tileLabel(one)),
      markedShape(tree.look(node)),
    ];
    element.setAttribute(
      "viewBox",
      [...corner.map((v) => v - 0.2), ...size.map((v) => v + 0.4)].join(" "),
    );
    element.replaceChildren(...parts.filter(Boolean));
  }
}

function tileShape(tile) {
  return svg("path", { class: "pk-tile", d: tile.d ??= pathOf(tile.loops), fill: tile.colour });
}

function tileLabel({ label, at, ink }) {
  const size = Math.min(0.5, 1.1 / label.length);
  return svg(
    "text",
    { class: "pk-label", x: at[0], y: at[1], fill: ink, "font-size": size },
    label,
  );
}

function markedShape({ marked }) {
  return marked.length > 0 && svg("path", { class: "pk-marked", d: pathOf(marked) });
}
