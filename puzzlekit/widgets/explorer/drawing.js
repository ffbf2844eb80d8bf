// One frame of a tree. Only what is in view is drawn, however big the tree is.

import { draw, group } from "../scene/render.js";
import { clamp, written } from "../shared/numbers.js";

/** The least zoom for a face, share of a column for a caption, and pixels for the rest. */
export const LEAST = { zoom: 0.55, caption: 0.85, sign: 32, number: 19, dot: 7 };
export const CAPTION = 21; // The pixels between two rows of faces.
export const GAP = 8; // And between two columns, at a zoom of 1.

/**
 * The `shapes` to show, and the `spots` at which their nodes are.
 * @param {import("./view.js").TreeView} view
 * @param {number} toGo How much of their glide the nodes still have before them, from 1 to 0.
 */
export function drawTree(view, toGo) {
  const { tree, faces, zoom, column, row } = view;
  const isNear = zoom >= LEAST.zoom;
  const isFuture = (node) => tree.born[node] > view.step;
  const hasWon = (node) => tree.winStep[node] <= view.step;
  const lines = { future: [], past: [], path: [], wins: [] };
  const [shapes, spots, queue] = [[], new Map(), [0]];

  place(0);
  for (const node of queue) {
    const [x, y] = spots.get(node);
    if (y > view.size[1] + row) continue;
    if (y > -row) shapes.push(nodeShape(node, x, y));
    if (!tree.isOpen(node)) continue;
    for (const run of runsInView(node)) {
      const child = run.find(hasWon) ?? run[run.length >> 1];
      const [toX, toY] = place(child);
      if (run.length === 1 && tree.width[child] * column >= LEAST.dot) queue.push(child);
      else shapes.push(wedge(run, toX, toY));
      if (toY > -row) lines[lineKind(run)].push(line(x, y, toX, toY));
    }
  }
  const links = Object.entries(lines).map(([kind, runs]) =>
    draw({ kind: "lines", role: `link ${kind}`, runs })
  );
  const centres = [spots.get(view.node) ?? view.spotOf(view.node)];
  if (!isNear) shapes.push(draw({ kind: "discs", role: "ring", centres, radius: 13 }));
  return { shapes: [...links, ...shapes], spots };

  /** Where a node is in this frame. A new one grows out of its parent. */
  function place(node) {
    const { from } = view.glide;
    const to = view.spotOf(node, column, row);
    const start = from.get(node) ?? from.get(tree.parent[node]) ?? to;
    spots.set(node, to.map((v, axis) => v + (start[axis] - v) * toGo));
    return spots.get(node);
  }

  /** The children in view. Those too narrow to see are bundled with their neighbours. */
  function* runsInView(node) {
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

  function lineKind(run) {
    if (isFuture(run[0])) return "future";
    if (run.some(hasWon)) return "wins";
    return run.some((node) => tree.path.has(node)) ? "path" : "past";
  }

  function line(x, y, toX, toY) {
    const bend = toY - (faces.height * zoom) / 2 - 4;
    return isNear ? [[x, y], [x, bend], [toX, bend], [toX, toY]] : [[x, y], [toX, toY]];
  }

  /** Subtrees too narrow to draw become one wedge, as deep as the deepest of them. */
  function wedge(run, x, y) {
    const deep = run.reduce((most, node) => Math.max(most, tree.height[node]), 0) * row + 6;
    const half = run.reduce((sum, node) => sum + tree.width[node], 0) * column * 0.5;
    const loops = [[[x, y], [x + half, y + deep], [x - half, y + deep]]];
    return draw({ kind: "shape", role: `wedge ${lineKind(run)}`, loops });
  }

  function nodeShape(node, x, y) {
    const status = faces.status(node, isFuture(node) ? view.horizon : view.step);
    const folded = tree.size[node] > 1 && !tree.isOpen(node);
    if (folded) {
      status.caption ||= `+${written(tree.size[node] - 1)} folded`;
      status.sign ||= "+";
    }
    const moods = [
      status.mood,
      hasWon(node) && "wins",
      isFuture(node) && "future",
      node === view.node && "current",
    ];
    const role = ["node", ...moods.filter(Boolean)].join(" ");
    const items = isNear ? card(node, status, folded) : dot(node, status);
    return draw(group(items, { role, at: [x, y] }), {
      "data-node": node,
      "data-about": status.about,
    });
  }

  /** The face shrinks with the zoom. The caption does not: it gives way to a sign. */
  function card(node, { caption = "", sign = "" }, folded) {
    const [x, y] = [(faces.width - GAP) * zoom / 2, faces.height * zoom / 2];
    const frame = { kind: "rect", role: "frame", box: [-x, -y, x, y], radius: 5 };
    const needed = 6 * caption.length; // Pixels.
    const text = column >= Math.min(needed, LEAST.caption * faces.width) ? caption : sign;
    const where = tree.isOpen(node) ? { at: [5, y + 9], align: 0 } : { at: [0, y + 9] };
    return [
      folded && group([{ ...frame, role: "under" }], { at: [3, 3] }),
      frame,
      group([faces.face(node)], { scale: zoom }),
      { kind: "text", role: "caption", text, size: 12, ...where },
    ];
  }

  function dot(node, { sign = "" }) {
    const { label, fill, ink } = faces.dot(node);
    const room = Math.min(column, row);
    const numbered = room >= LEAST.number && label.length <= 2;
    return [
      { kind: "discs", role: "dot", centres: [[0, 0]], radius: clamp(room * 0.42, 3, 9), fill },
      numbered && { kind: "text", text: label, size: 12, bold: true, fill: ink },
      numbered && row >= LEAST.sign &&
      { kind: "text", role: "caption", text: sign, size: 12, at: [0, 16] },
    ];
  }
}
