// The explorer's window on the tree. It zooms, pans and follows the current node.

import { filled, pointIn, svg } from "../shared/dom.js";
import { clamp } from "./boards.js";
import { LEAST, TreeDrawing } from "./drawing.js";

const COLUMN = 112; // The pixels for one leaf, at a zoom of 1.

export class TreeView {
  /** `onPick(node)` hears a click on a node, and `onToggle(node)` one on its fold mark. */
  constructor({ onPick, onToggle }) {
    this.element = svg("svg", { class: "pk-tree", role: "img", "aria-label": "The search tree" });
    Object.assign(this, { onPick, onToggle, x: 0, y: 0, zoom: 1, spots: [], frame: 0 });
    this.size = [640, 420];
    this.listen();
  }

  show(tree, boards) {
    Object.assign(this, { tree, boards, node: 0, step: 0 });
  }

  /** Measuring makes the browser lay out the whole notebook, so do it only on a resize. */
  resized() {
    this.size = [this.element.clientWidth || 640, this.element.clientHeight || 420];
    if (!this.measured && this.element.clientWidth) {
      this.measured = true; // Open with the whole tree in view, if its boards can still be seen.
      if (this.wholeZoom * COLUMN >= LEAST.board) this.zoom = Math.min(1, this.wholeZoom);
    }
    this.follow();
  }

  get column() {
    return COLUMN * this.zoom;
  }

  /** The zoom at which all that is unfolded is exactly as wide as the window. */
  get wholeZoom() {
    return this.size[0] / (COLUMN * this.tree.width[0]);
  }

  /** Rows shrink with the zoom only until the tree fits, so that it never becomes a line. */
  get row() {
    const [least, usual] = [this.column < LEAST.number ? 10 : 26, this.boards.height + 27];
    return Math.max(
      usual * this.zoom,
      clamp(this.size[1] / (this.tree.height[0] + 1.2), least, usual),
    );
  }

  /** Make a change to the folds, keeping a node where it is on the screen. */
  steady(node, change) {
    const before = this.tree.left[node];
    change();
    this.x += this.tree.left[node] - before;
  }

  goTo(step) {
    const { tree } = this;
    const node = tree.nodeAt(step);
    const shown = tree.pathTo(node).findLast((n) => !n || tree.path.has(tree.parent[n]));
    this.steady(shown, () => tree.visit(node));
    Object.assign(this, { node, step });
    this.follow();
  }

  /** Pan no further than it takes to see the current node. */
  follow() {
    const { tree, node } = this;
    const [across, down] = [this.size[0] / this.column, this.size[1] / this.row];
    const room = Math.min(tree.width[node], across / 2) + across / 8;
    this.x = clamp(
      this.x,
      tree.left[node] + room - across,
      tree.left[node] + tree.width[node] - room,
    );
    this.y = clamp(
      this.y,
      Math.min(tree.depth[node] + Math.min(2, down / 2 + 0.5), tree.height[0] + 1) - down,
      tree.depth[node] - Math.min(1, down / 2 - 0.5),
    );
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
    this.zoom = clamp(this.zoom * factor, Math.min(this.wholeZoom, 0.25, this.zoom), 3);
    [this.x, this.y] = [x - at[0] / this.column, y - at[1] / this.row];
    this.redraw();
  }

  /** Zoom out until all that is unfolded fits; from there, zoom back in. */
  fit() {
    const whole = Math.min(1, this.wholeZoom);
    this.zoom = this.zoom === whole ? 1 : whole;
    this.follow();
  }

  /** A node sits over the middle of the part of its subtree that is in view. */
  spotOf(node, [wide] = this.size, row = this.row) {
    const { tree, column } = this;
    const left = (tree.left[node] - this.x) * column;
    const right = left + tree.width[node] * column;
    const middle = (Math.max(left, 0) + Math.min(right, wide)) / 2;
    return [
      clamp(middle, left + column / 2, right - column / 2),
      (tree.depth[node] + 0.45 - this.y) * row,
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
    this.x = spare[0] < 0 ? spare[0] / 2 : clamp(this.x, 0, spare[0] + 0.25);
    this.y = clamp(this.y, 0, Math.max(0, spare[1]));
    const drawing = new TreeDrawing(this);
    this.element.replaceChildren(...drawing.shapes());
    this.spots = drawing.spots;
  }

  /** Drag to pan, click to pick, and turn the wheel to zoom. */
  listen() {
    const { element } = this;
    let drag = null;
    filled(
      element,
      {
        onpointerdown: (event) => {
          element.setPointerCapture(event.pointerId);
          drag ??= { id: event.pointerId, at: pointIn(element, event), distance: 0 };
        },
        onpointermove: (event) => {
          if (drag?.id !== event.pointerId) return;
          const at = pointIn(element, event);
          const [dx, dy] = [drag.at[0] - at[0], drag.at[1] - at[1]];
          Object.assign(drag, { at, distance: drag.distance + Math.hypot(dx, dy) });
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
      },
      [],
    );
  }

  /** A click picks the nearest node. A click on the current node folds or unfolds it. */
  click([x, y]) {
    const reach = [Math.max(this.column / 2, 16), this.row / 2];
    const distance = (spot) =>
      Math.max(Math.abs(spot.x - x) / reach[0], Math.abs(spot.y - y) / reach[1]);
    const [nearest] = this.spots
      .filter((spot) => distance(spot) <= 1)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) (nearest.node === this.node ? this.onToggle : this.onPick)(nearest.node);
  }
}
