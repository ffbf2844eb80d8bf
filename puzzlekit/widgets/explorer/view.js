// The window on a tree. It zooms, pans, folds and follows the current node.

import { filled, onResize, pointIn, setText, svg } from "../shared/dom.js";
import { CAPTION, drawTree, LEAST } from "./drawing.js";
import { clamp } from "../shared/numbers.js";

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
    this.tools = [
      this.ahead = player.tool("Look ahead", "l", () => this.lookAhead()),
      this.folder = player.tool("Fold", "f", () => this.fold()),
      this.allFolder = player.tool("Fold all", "a", () => this.foldAll()),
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
    const shown = tree.pathTo(node).findLast((n) =>
      !n || (n < tree.known && tree.path.has(tree.parent[n]))
    );
    [this.node, this.step] = [node, step];
    this.change(shown, () => tree.visit(node, this.horizon), animate);
  }

  /** Go to the step that makes a node. Later nodes that are on show stay, to be picked in turn. */
  pick(node) {
    if (node !== undefined) this.player.jump(this.tree.born[node], { browsing: true });
  }

  lookAhead() {
    this.lookingAhead = !this.lookingAhead;
    this.player.show(this.step);
  }

  fold() {
    this.change(this.node, () => this.tree.toggle(this.node));
  }

  foldAll() {
    this.change(this.node, () => this.tree.unfoldAll(!this.tree.allOpen));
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
    this.folder.setAttribute("aria-disabled", String(isLeaf));
    this.ahead.setAttribute("aria-pressed", String(this.lookingAhead));
    this.follow();
  }

  /** Pan no further than it takes to see the current node. */
  follow() {
    const { left, width, depth, height } = this.tree;
    const node = this.node;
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
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.draw();
    });
  }

  draw() {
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
      onpointerup: (event) => drag?.distance < 8 && this.click(pointIn(element, event)),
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
  click(point) {
    const [x, y] = point;
    const reach = [Math.max(this.column / 2, 16), this.row / 2];
    const distance = ([, at]) =>
      Math.max(Math.abs(at[0] - x) / reach[0], Math.abs(at[1] - y) / reach[1]);
    const near = [...this.spots].filter((spot) => distance(spot) <= 1);
    const [node] = near.sort((a, b) => distance(a) - distance(b))[0] ?? [];
    if (node === this.node) this.fold();
    else this.pick(node);
  }
}
