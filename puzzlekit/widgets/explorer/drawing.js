// One frame of the explorer's tree. Only what is in view is drawn, however big the tree is.

import { svg } from "../shared/dom.js";
import { clamp } from "./boards.js";

export const LEAST = { board: 62, number: 19, dot: 7 }; // The narrowest column for each kind of node.

export class TreeDrawing {
  constructor(view) {
    const { tree, boards, node, step, x, zoom, column, row, size } = view;
    Object.assign(this, { view, tree, boards, node, step, x, zoom, column, row, size });
    this.spots = []; // Where each node was drawn, for clicks.
  }

  shapes() {
    const { tree, column, row, size } = this;
    const lines = { future: [], past: [], path: [], wins: [] };
    const shapes = [];
    const queue = [[0, this.view.spotOf(0)]];
    for (const [node, [x, y]] of queue) {
      if (y > size[1] + row) break;
      if (y > -row) {
        shapes.push(this.nodeShape(node, x, y));
        this.spots.push({ node, x, y });
      }
      if (!tree.isOpen(node)) continue;
      for (const run of this.runsInView(node, size[0])) {
        const alone = run.length === 1 && tree.width[run[0]] * column >= LEAST.dot;
        const [toX, toY] = this.view.spotOf(run[run.length >> 1], size, row);
        if (alone) queue.push([run[0], [toX, toY]]);
        else shapes.push(this.wedge(run, toX, toY, row));
        if (toY > -row) lines[this.lineKind(run)].push(this.line(x, y, toX, toY));
      }
    }
    const paths = Object.entries(lines).map(([kind, parts]) =>
      svg("path", { class: `pk-link pk-${kind}`, d: parts.join("") })
    );
    const [cx, cy] = this.view.spotOf(this.node);
    const ring = svg("circle", { class: "pk-ring", cx, cy, r: 13 });
    return [...paths, ...shapes, ...(column < LEAST.board ? [ring] : [])];
  }

  /** The children in view. Those too narrow to see are bundled with their neighbours. */
  *runsInView(node, wide) {
    const { tree, column } = this;
    let [run, pixels] = [[], 0];
    for (const child of tree.children[node]) {
      const [left, own] = [(tree.left[child] - this.x) * column, tree.width[child] * column];
      if (left + own < -column) continue;
      if (left > wide + column) break;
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
    return this.tree.firstStep[node] > this.step;
  }

  hasWon(node) {
    return this.tree.winStep[node] <= this.step;
  }

  lineKind(run) {
    if (this.isFuture(run[0])) return "future";
    if (run.some((node) => this.hasWon(node))) return "wins";
    return run.some((node) => this.tree.path.has(node)) ? "path" : "past";
  }

  line(x, y, toX, toY) {
    if (this.column < LEAST.board) return `M${x},${y}L${toX},${toY}`;
    return `M${x},${y}V${toY - (this.boards.height / 2 + 7) * this.zoom}H${toX}V${toY}`;
  }

  /** Subtrees too narrow to draw become one wedge, as deep as the deepest of them. */
  wedge(run, x, y, row) {
    const { tree } = this;
    const deep = run.reduce((most, node) => Math.max(most, tree.height[node]), 0) * row + 6;
    const half = run.reduce((sum, node) => sum + tree.width[node], 0) * this.column * 0.5;
    this.spots.push({ node: run.find((node) => this.hasWon(node)) ?? run[0], x, y });
    const d = `M${x},${y}l${half},${deep}h${-2 * half}z`;
    return svg("path", { class: `pk-wedge pk-${this.lineKind(run)}`, d });
  }

  nodeShape(node, x, y) {
    const { tree, column } = this;
    const folded = tree.size[node] > 1 && !tree.isOpen(node);
    const states = {
      "pk-dead": tree.look(node).why,
      "pk-wins": this.hasWon(node),
      "pk-unfinished": tree.data.cutOff && tree.unfinished.has(node),
      "pk-fault": tree.faults.has(node),
      "pk-future": this.isFuture(node),
      "pk-current": node === this.node,
      "pk-folded": folded,
    };
    const names = ["pk-node", ...Object.keys(states).filter((name) => states[name])].join(" ");
    const big = column >= LEAST.board;
    const transform = `translate(${x} ${y}) scale(${big ? this.zoom : 1})`;
    const parts = big ? this.card(node, folded) : this.dot(node, folded);
    return svg("g", { class: names, transform, "data-node": node }, parts);
  }

  card(node, folded) {
    const height = this.boards.height + 6;
    const frame = (shift, name) =>
      svg("rect", { class: name, x: shift - 51, y: shift - height / 2, width: 102, height, rx: 5 });
    const beside = this.tree.isOpen(node);
    const caption = {
      x: beside ? 5 : 0,
      y: height / 2 + 12,
      "text-anchor": beside ? "start" : "middle",
    };
    return [
      folded && frame(3, "pk-under"),
      frame(0, "pk-frame"),
      this.boards.thumbnail(node),
      svg("text", { class: "pk-caption", ...caption }, this.caption(node, folded)),
    ];
  }

  caption(node, folded) {
    const { tree } = this;
    const { outcome, why, untried } = tree.look(node);
    const below = (tree.size[node] - 1).toLocaleString("en");
    if (tree.faults.has(node)) return tree.faults.get(node);
    if (outcome === "solution") return "✓ solution";
    if (why) return `✗ ${why.slice(0, 16)}`;
    if (folded) return `+${below}${tree.unfinished.has(node) ? "…" : ""} folded`;
    if (untried) return `${untried} not tried`;
    return outcome === "unexplored" ? outcome : "";
  }

  dot(node, folded) {
    const tile = this.tree.tile(node) ?? { label: "", colour: "#F4F1E8" };
    const r = clamp(this.column * 0.42, 3, 9);
    const numbered = this.column >= LEAST.number && tile.label.length <= 2;
    const { why, outcome } = this.tree.look(node);
    const mark = why ? "✗" : outcome === "solution" ? "✓" : folded ? "+" : "";
    return [
      svg("circle", { class: "pk-dot", r, fill: tile.colour }),
      numbered && svg("text", { class: "pk-label", fill: tile.ink, "font-size": 11 }, tile.label),
      numbered && svg("text", { class: "pk-caption", y: 20, "text-anchor": "middle" }, mark),
    ];
  }
}
