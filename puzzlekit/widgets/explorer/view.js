// The window on a tree. It zooms, pans, folds and follows the current node.

import { draw, group } from "../scene/render.js";
import { filled, onResize, pointIn, setText, svg } from "../shared/dom.js";
import { clamp, written } from "../shared/numbers.js";

/** The least zoom for a face, share of a column for a caption, and pixels for the rest. */
const LEAST = { zoom: 0.55, caption: 0.85, sign: 32, number: 19, dot: 7 };
const CAPTION = 21; // The pixels between two rows of faces.
export const GAP = 8; // And between two columns, at a zoom of 1.
const READABLE = 0.86; // The zoom for a big tree,
const WHOLE_FROM = 0.7; // unless it fits the window at this one.
const [LOW_PANE, HALF_PANE] = [200, 450]; // Pixels on a laptop, under a board and beside one.
const GLIDE = 260; // Milliseconds for the nodes to reach their new places.
const ZOOM = 1.6;

/**
 * @typedef {object} Faces What a tree's nodes look like. Lengths are pixels at a zoom of 1.
 * @property {number} width
 * @property {number} height
 * @property {(node: number) => any} face An item of a scene, centred on (0, 0).
 * @property {(node: number) => {label: string, fill: string, ink: string}} dot For a far view.
 * @property {(node: number, step: number) => Status} status
 *
 * @typedef {{caption?: string, sign?: string, mood?: string, about?: string}} Status
 */

export class TreeView {
  /** @type {import("../scene/tree.js").Tree} */
  tree;
  /** @type {Faces} */
  faces;
  /** @type {"readable" | "whole" | number} */
  wanted = "readable";
  size = [640, 300];
  x = 0; // The view's corner, in columns and rows.
  y = 0;
  node = 0;
  step = 0;
  horizon = 0; // The tree is shown as it is at this step, faint where that is still to come.
  lookingAhead = false;
  spots = new Map(); // Where each node was last drawn,
  glide = { from: new Map(), start: -Infinity }; // and where the nodes are coming from.
  frame = 0;
  element = svg("svg", { class: "pk-tree", role: "img", "aria-label": "The tree so far" });

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    const foldAll = () => this.change(this.node, () => this.tree.unfoldAll(!this.tree.allOpen));
    this.tools = [
      this.ahead = player.tool("Look ahead", "l", () => this.lookAhead(), {
        "aria-pressed": "false",
      }),
      this.folder = player.tool("Fold", "f", () => this.fold()),
      this.allFolder = player.tool("Fold all", "a", foldAll),
      player.tool("−", "-", () => this.zoomBy(1 / ZOOM), { "aria-label": "Zoom out" }),
      player.tool("+", "+", () => this.zoomBy(ZOOM), { "aria-label": "Zoom in" }),
      player.tool("Fit", "0", () => this.fit()),
    ];
    Object.assign(player.keys, {
      "=": player.keys["+"],
      ArrowUp: () => this.pick(this.tree.parent[this.node]),
      ArrowDown: () => this.pick(this.tree.children[this.node][0]),
      ",": () => this.pick(this.tree.sibling(this.node, -1)),
      ".": () => this.pick(this.tree.sibling(this.node, 1)),
      "Shift+ArrowLeft": () => this.pan(-150, 0),
      "Shift+ArrowRight": () => this.pan(150, 0),
      "Shift+ArrowUp": () => this.pan(0, -100),
      "Shift+ArrowDown": () => this.pan(0, 100),
    });
    this.listen();
    onResize(this.element, (size) => {
      this.size = size;
      if (this.tree) this.follow();
    });
  }

  load(tree, faces) {
    [this.tree, this.faces, this.node, this.horizon] = [tree, faces, 0, 0];
  }

  /** Tell the style sheet what room a small tree needs, if it is to be seen whole. */
  askForRoom(layout) {
    const { tree: { isSmall, leaves, levels }, faces: { width, height } } = this;
    const tall = levels * (height + CAPTION) > LOW_PANE && leaves * width * WHOLE_FROM < HALF_PANE;
    layout.dataset.tree = !isSmall ? "big" : tall ? "tall" : "small";
    layout.style.setProperty("--pk-tree-height", `${levels * (height * WHOLE_FROM + CAPTION)}px`);
  }

  /** The zoom at which all that is unfolded fits the window. Rows of dots can shrink further. */
  get wholeZoom() {
    const { size, faces, tree } = this;
    const tall = (size[1] / (tree.height[0] + 1.05) - CAPTION) / faces.height;
    return Math.min(1, size[0] / (faces.width * tree.width[0]), Math.max(tall, 0.3));
  }

  /** Never less than it takes to see all, so a tree that has been folded fills the window again. */
  get zoom() {
    const { wanted, wholeZoom } = this;
    if (wanted === "readable" && !this.tree.isSmall && wholeZoom < WHOLE_FROM) return READABLE;
    return typeof wanted === "number" ? clamp(wanted, wholeZoom, 3) : wholeZoom;
  }

  /** Where it is the height that makes the faces small, the columns keep room for captions. */
  get column() {
    const { width } = this.faces;
    return Math.max(width * this.zoom, Math.min(width, this.size[0] / this.tree.width[0]));
  }

  /** Rows of dots shrink only until the tree fits, so that it never becomes a line. */
  get row() {
    const { height } = this.faces;
    if (this.zoom >= LEAST.zoom) return height * this.zoom + CAPTION;
    return clamp(this.size[1] / (this.tree.height[0] + 1.2), LEAST.dot, height + CAPTION);
  }

  goTo(node, step, { animate, browsing = false }) {
    const { tree } = this;
    const seen = browsing ? Math.max(this.horizon, step) : step;
    this.horizon = this.lookingAhead ? this.player.last : seen;
    const wasDrawn = (above) => !above || (above < tree.known && tree.path.has(tree.parent[above]));
    [this.node, this.step] = [node, step];
    this.change(
      tree.pathTo(node).findLast(wasDrawn),
      () => tree.visit(node, this.horizon),
      animate,
    );
  }

  /** Go to the step that makes a node. Later nodes that are on show stay, to be picked in turn. */
  pick(node) {
    if (node !== undefined) this.player.jump(this.tree.born[node], { browsing: true });
  }

  lookAhead() {
    this.lookingAhead = !this.lookingAhead;
    this.ahead.ariaPressed = String(this.lookingAhead);
    this.player.show(this.step);
  }

  fold() {
    this.change(this.node, () => this.tree.toggle(this.node));
  }

  /** Change the layout, keeping one node where it is on the screen. */
  change(steady, action, animate = false) {
    const { tree } = this;
    const before = tree.left[steady];
    action();
    this.x += tree.left[steady] - before;
    this.glide = { from: this.spots, start: animate ? performance.now() : -Infinity };
    const isLeaf = tree.size[this.node] === 1;
    setText(this.folder, isLeaf || tree.isOpen(this.node) ? "Fold" : "Unfold");
    setText(this.allFolder, tree.allOpen ? "Fold all" : "Unfold all");
    this.folder.ariaDisabled = String(isLeaf);
    this.follow();
  }

  /** Pan no further than it takes to see the current node. */
  follow() {
    const { node, tree: { left, width, depth, height } } = this;
    const [across, down] = [this.size[0] / this.column, this.size[1] / this.row];
    const room = Math.min(Math.min(width[node], across / 2) + across / 8, across);
    this.x = clamp(this.x, left[node] + room - across, left[node] + width[node] - room);
    const [above, below] = [Math.min(1, down / 2 - 0.5), Math.min(2, down / 2 + 0.5)]; // Rows.
    const bottom = Math.min(depth[node] + below, height[0] + 1.05);
    this.y = clamp(this.y, bottom - down, depth[node] - above);
    this.redraw();
  }

  pan(dx, dy) {
    this.x += dx / this.column;
    this.y += dy / this.row;
    this.redraw();
  }

  /** Zoom about a point on the screen: by default, the current node. */
  zoomBy(factor, at = this.spotOf(this.node).map((v, axis) => clamp(v, 0, this.size[axis]))) {
    const [x, y] = [this.x + at[0] / this.column, this.y + at[1] / this.row];
    this.wanted = this.zoom * factor;
    [this.x, this.y] = [x - at[0] / this.column, y - at[1] / this.row];
    this.redraw();
  }

  /** Zoom out until all that is unfolded fits; from there, zoom back in. */
  fit() {
    this.wanted = this.wanted === "whole" ? "readable" : "whole";
    this.follow();
  }

  /** A node sits over the middle of the part of its subtree that is in view. */
  spotOf(node, column = this.column, row = this.row) {
    const left = (this.tree.left[node] - this.x) * column;
    const right = left + this.tree.width[node] * column;
    const middle = (Math.max(left, 0) + Math.min(right, this.size[0])) / 2;
    return [
      clamp(middle, left + column / 2, right - column / 2),
      (this.tree.depth[node] + 0.42 - this.y) * row,
    ];
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  draw() {
    this.frame = 0;
    const { tree, column, row, size } = this;
    const spare = [tree.width[0] - size[0] / column, tree.height[0] + 1.05 - size[1] / row];
    this.x = spare[0] < 0 ? spare[0] / 2 : clamp(this.x, 0, spare[0]);
    this.y = clamp(this.y, 0, Math.max(0, spare[1]));
    const toGo = Math.max(0, 1 - (performance.now() - this.glide.start) / GLIDE);
    const { shapes, spots } = drawTree(this, toGo ** 2);
    this.element.replaceChildren(...shapes);
    this.spots = spots;
    if (toGo) this.redraw();
  }

  /** Drag to pan, click to pick, and turn the wheel to zoom. */
  listen() {
    const { element } = this;
    let drag = null;
    filled(element, {
      onpointerdown: (event) => {
        element.setPointerCapture(event.pointerId);
        drag ??= { id: event.pointerId, at: pointIn(element, event), distance: 0 };
      },
      onpointermove: (event) => {
        if (drag?.id !== event.pointerId) return;
        const at = pointIn(element, event);
        const [dx, dy] = [drag.at[0] - at[0], drag.at[1] - at[1]];
        drag = { ...drag, at, distance: drag.distance + Math.hypot(dx, dy) };
        this.pan(dx, dy);
      },
      onpointerup: () => drag?.distance < 8 && this.click(drag.at),
      onlostpointercapture: () => (drag = null),
      onwheel: (event) => {
        if (!event.ctrlKey && !element.closest(".pk-widget").matches(":focus-within")) return;
        event.preventDefault();
        if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(event.deltaX, 0);
        else this.zoomBy(2 ** (-clamp(event.deltaY, -100, 100) / 200), pointIn(element, event));
      },
    }, []);
  }

  /** A click picks the nearest node. A click on the current node folds or unfolds it. */
  click([x, y]) {
    const reach = [Math.max(this.column / 2, 16), this.row / 2];
    const distance = ([, at]) =>
      Math.max(Math.abs(at[0] - x) / reach[0], Math.abs(at[1] - y) / reach[1]);
    const near = [...this.spots].filter((spot) => distance(spot) <= 1);
    const [node] = near.sort((a, b) => distance(a) - distance(b))[0] ?? [];
    if (node === this.node) this.fold();
    else this.pick(node);
  }
}

/**
 * The `shapes` of one frame, and the `spots` at which their nodes are.
 * Only what is in view is drawn, however big the tree is.
 * @param {TreeView} view
 * @param {number} toGo How much of their glide the nodes still have before them, from 1 to 0.
 */
function drawTree(view, toGo) {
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
    const moods = { wins: hasWon(node), future: isFuture(node), current: node === view.node };
    const role = ["node", status.mood, ...Object.keys(moods).filter((it) => moods[it])].join(" ");
    const items = isNear ? card(node, status, folded) : dot(node, status);
    const attributes = { "data-node": node, "data-about": status.about };
    return draw(group(items, { role, at: [x, y] }), attributes);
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
