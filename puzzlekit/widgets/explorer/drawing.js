// One frame of a tree. Only what is in view is drawn, however big the tree is.

import { draw, group } from "../scene/render.js";
import { clamp, written } from "../shared/numbers.js";

/** The least zoom for a face, share of a column for a caption, and pixels for the rest. */
export const LEAST = { zoom: 0.55, caption: 0.85, sign: 32, number: 19, dot: 7 };
export const CAPTION = 21; // The pixels between two rows of faces.
export const GAP = 8; // And between two columns, at a zoom of 1.

export class TreeDrawing {
  /** @type {Map<number, number[]>} */
  spots = new Map();

  /**
   * @param {import("./view.js").TreeView} view
   * @param {number} toGo How much of their glide the nodes still have before them, from 1 to 0.
   */
  constructor(view, toGo) {
    this.view = view;
    this.toGo = toGo;
    this.tree = view.tree;
    this.faces = view.faces;
    this.zoom = view.zoom;
    this.column = view.column;
    this.row = view.row;
    this.isNear = this.zoom >= LEAST.zoom;
  }

  shapes() {
    const { tree, row, view } = this;
    const lines = { future: [], past: [], path: [], wins: [] };
    const [shapes, queue] = [[], [0]];
    this.place(0);
    for (const node of queue) {
      const [x, y] = this.spots.get(node);
      if (y > view.size[1] + row) continue;
      if (y > -row) shapes.push(this.nodeShape(node, x, y));
      if (!tree.isOpen(node)) continue;
      for (const run of this.runsInView(node)) {
        const child = run.find((one) => this.hasWon(one)) ?? run[run.length >> 1];
        const [toX, toY] = this.place(child);
        if (run.length === 1 && tree.width[child] * this.column >= LEAST.dot) queue.push(child);
        else shapes.push(this.wedge(run, toX, toY));
        if (toY > -row) lines[this.lineKind(run)].push(this.line(x, y, toX, toY));
      }
    }
    const paths = Object.entries(lines).map(([kind, runs]) =>
      draw({ kind: "lines", role: `link ${kind}`, runs })
    );
    const centres = [this.spots.get(view.node) ?? view.spotOf(view.node)];
    const ring = this.isNear ? [] : [draw({ kind: "discs", role: "ring", centres, radius: 13 })];
    return [...paths, ...shapes, ...ring];
  }

  /** Where a node is in this frame. A new one grows out of its parent. */
  place(node) {
    const { from } = this.view.glide;
    const to = this.view.spotOf(node, this.column, this.row);
    const start = from.get(node) ?? from.get(this.tree.parent[node]) ?? to;
    this.spots.set(node, to.map((v, axis) => v + (start[axis] - v) * this.toGo));
    return this.spots.get(node);
  }

  /** The children in view. Those too narrow to see are bundled with their neighbours. */
  *runsInView(node) {
    const { tree, column, view } = this;
    let [run, pixels] = [[], 0];
    for (const child of tree.childrenOnShow(node)) {
      const [left, own] = [(tree.left[child] - view.x) * column, tree.width[child] * column];
      if (left + own < -column) continue;
      if (left > view.size[0] + column) break;
      if (run.length && (pixels >= LEAST.dot || own >= LEAST.dot)) {
        yield run;
        [run, pixels] = [[], 0];
      }
      run.push(child);
      pixels += own;
    }
    if (run.length) yield run;
  }

  isFuture(node) {
    return this.tree.born[node] > this.view.step;
  }

  hasWon(node) {
    return this.tree.winStep[node] <= this.view.step;
  }

  lineKind(run) {
    if (this.isFuture(run[0])) return "future";
    if (run.some((node) => this.hasWon(node))) return "wins";
    return run.some((node) => this.tree.path.has(node)) ? "path" : "past";
  }

  line(x, y, toX, toY) {
    const bend = toY - (this.faces.height * this.zoom) / 2 - 4;
    return this.isNear ? [[x, y], [x, bend], [toX, bend], [toX, toY]] : [[x, y], [toX, toY]];
  }

  /** Subtrees too narrow to draw become one wedge, as deep as the deepest of them. */
  wedge(run, x, y) {
    const { tree } = this;
    const deep = run.reduce((most, node) => Math.max(most, tree.height[node]), 0) * this.row + 6;
    const half = run.reduce((sum, node) => sum + tree.width[node], 0) * this.column * 0.5;
    const loops = [[[x, y], [x + half, y + deep], [x - half, y + deep]]];
    return draw({ kind: "shape", role: `wedge ${this.lineKind(run)}`, loops });
  }

  nodeShape(node, x, y) {
    const { tree, view } = this;
    const status = this.faces.status(node, this.isFuture(node) ? view.horizon : view.step);
    const folded = tree.size[node] > 1 && !tree.isOpen(node);
    if (folded) {
      status.caption ||= view.player.say("folded", { nodes: written(tree.size[node] - 1) });
      status.sign ||= "+";
    }
    const moods = [
      status.mood,
      this.hasWon(node) && "wins",
      this.isFuture(node) && "future",
      node === view.node && "current",
    ];
    const role = ["node", ...moods.filter(Boolean)].join(" ");
    const items = this.isNear ? this.card(node, status, folded) : this.dot(node, status);
    return draw(group(items, { role, at: [x, y] }), {
      "data-node": node,
      "data-about": status.about,
    });
  }

  /** The face shrinks with the zoom. The caption does not: it gives way to a sign. */
  card(node, { caption = "", sign = "" }, folded) {
    const [x, y] = [(this.faces.width - GAP) * this.zoom / 2, this.faces.height * this.zoom / 2];
    const frame = { kind: "rect", role: "frame", box: [-x, -y, x, y], radius: 5 };
    const needed = 6 * caption.length; // Pixels.
    const text = this.column >= Math.min(needed, LEAST.caption * this.faces.width) ? caption : sign;
    const place = this.tree.isOpen(node) ? { at: [5, y + 9], align: 0 } : { at: [0, y + 9] };
    return [
      folded && group([{ ...frame, role: "under" }], { at: [3, 3] }),
      frame,
      group([this.faces.face(node)], { scale: this.zoom }),
      { kind: "text", role: "caption", text, size: 12, ...place },
    ];
  }

  dot(node, { sign = "" }) {
    const { label, fill, ink } = this.faces.dot(node);
    const room = Math.min(this.column, this.row);
    const numbered = room >= LEAST.number && label.length <= 2;
    return [
      { kind: "discs", role: "dot", centres: [[0, 0]], radius: clamp(room * 0.42, 3, 9), fill },
      numbered && { kind: "text", text: label, size: 12, bold: true, fill: ink },
      numbered && this.row >= LEAST.sign &&
      { kind: "text", role: "caption", text: sign, size: 12, at: [0, 16] },
    ];
  }
}
