// The boards of a recording: a big one with its tray, and small ones for nodes and variables.

import { draw, group, outline, scaleToFit, sizeOf } from "../scene/render.js";
import { labelSize, layOut } from "../scene/tray.js";
import { onResize, svg } from "../shared/dom.js";
import { clamp, written } from "../shared/numbers.js";
import { GAP } from "./view.js";

const WINDOW = 18; // At most so many sides of a cell are in view, across and down.
const MOST_SLOTS = 12;
const TRAY_SHARE = 0.3; // Less than on a mat, because nobody has to pick these tiles up.
const THUMBNAIL = { width: 100, height: 48, smallestSide: 3.5, margin: 6 }; // In pixels.
const NO_TILE = { label: "", fill: "#F4F1E8", ink: "#000000" };

/**
 * @typedef {object} Scene
 * @property {{board: any, tray: any[]}} puzzle The empty board, and every tile by itself.
 * @property {any[]} tiles The tiles on the board, in the order of their laying.
 * @property {any} [moved] The tile that has just been laid or lifted.
 * @property {any[]} marks Shapes to draw on top. Each may say what it is `about`.
 */

/** The big board. Each tile is one element, which slides between the board and the tray. */
export class Stage {
  size = [480, 200];
  /** @type {Scene} */
  scene;
  /** @type {Map<string, {element: SVGGElement, tile: any, scale: number}>} */
  pieces = new Map();
  ground = svg("g", { class: "pk-ground" });
  tiles = svg("g");
  marks = svg("g");
  rest = svg("g");
  element = svg("svg", { class: "pk-board", role: "img", "aria-label": "The board at this step" });

  constructor() {
    this.element.append(this.ground, this.tiles, this.marks, this.rest);
    onResize(this.element, (size) => {
      this.size = size;
      if (this.scene) this.show(this.scene, false);
    });
  }

  /** @param {Scene} scene */
  show(scene, animate) {
    const { puzzle, tiles, moved, marks } = scene;
    if (puzzle !== this.scene?.puzzle) this.ground.replaceChildren(draw(puzzle.board));
    this.scene = scene;
    this.element.classList.toggle("pk-animated", animate);
    const seen = windowOn(puzzle.board.box, (moved ?? tiles.at(-1))?.at);
    const layout = layOut(seen, Math.min(puzzle.tray.length, MOST_SLOTS), this.size, [TRAY_SHARE]);
    const onBoard = { origin: layout.origin, scale: layout.zoom };
    this.ground.style.transform = this.marks.style.transform = transform(onBoard, [0, 0]);
    const isNear = ({ at }) => at.every((v, axis) => v > seen[axis] - 1 && v < seen[axis + 2] + 1);
    this.lay([
      ...this.trayPlaces(layout),
      ...tiles.filter(isNear).map((tile) => ({ tile, place: onBoard, isLaid: true })),
    ]);
    this.marks.replaceChildren(...marks.map((mark) => draw(mark, { "data-about": mark.about })));
  }

  /** Each of a few tiles has a slot of its own. Of many, the first unused ones are shown. */
  trayPlaces({ slots, slot, zoom }) {
    const { puzzle: { tray }, tiles } = this.scene;
    const laid = new Set(tiles.map((tile) => tile.key));
    const unused = tray.filter((tile) => !laid.has(tile.key));
    const shown = tray.length <= MOST_SLOTS ? tray : unused.slice(0, MOST_SLOTS - 1);
    const hidden = unused.length - shown.length;
    const text = hidden > 0 ? `+${written(hidden)}` : "";
    const rest = { kind: "text", role: "rest", text, at: slots.at(-1), size: 14, bold: true };
    this.rest.replaceChildren(draw(rest));
    const room = [0.9 * slot, 0.9 * slot];
    const scale = Math.min(0.75 * zoom, ...shown.map(({ box }) => scaleToFit(box, room)));
    return shown.map((tile, n) => {
      const origin = slots[n].map((v, axis) =>
        v - scale * (tile.box[axis] + tile.box[axis + 2]) / 2
      );
      return { tile, place: { origin, scale }, isLaid: false };
    }).filter(({ tile }) => !laid.has(tile.key));
  }

  /** A piece has its label on (0, 0), so that it slides from there and not from a corner. */
  lay(places) {
    const before = this.pieces;
    this.pieces = new Map();
    for (const { tile, place, isLaid } of places) {
      const old = before.get(tile.key);
      const element = old?.element ?? this.tiles.appendChild(svg("g"));
      if (old?.tile !== tile || old.scale !== place.scale) {
        const labelled = { ...tile, size: labelSize(place.scale, !isLaid) };
        element.replaceChildren(draw(group([labelled], { at: tile.at.map((v) => -v) })));
      }
      const isMoved = tile.key === this.scene.moved?.key;
      element.setAttribute("class", isLaid ? "pk-laid" : "pk-unused");
      element.classList.toggle("pk-moved", isMoved);
      element.dataset.about = isMoved ? "move" : "";
      element.style.transform = transform(place, tile.at);
      this.pieces.set(tile.key, { element, tile, scale: place.scale });
      before.delete(tile.key);
    }
    before.forEach(({ element }) => element.remove());
  }
}

/** The part of a big board that is in view: as near as can be to a point. */
function windowOn(box, at = [-Infinity, -Infinity]) {
  const size = sizeOf(box).map((side) => Math.min(side, WINDOW));
  const corner = size.map((side, axis) =>
    clamp(at[axis] - side / 2, box[axis], box[axis + 2] - side)
  );
  return [...corner, corner[0] + size[0], corner[1] + size[1]];
}

function transform({ scale, origin }, [x, y]) {
  return `translate(${origin[0] + scale * x}px, ${origin[1] + scale * y}px) scale(${scale})`;
}

/** Fits whatever is drawn in one box into the nodes of a tree. */
export class Thumbnails {
  /** `narrowest` is the room that a node's caption needs. */
  constructor(box, narrowest) {
    this.box = box;
    this.scale = Math.min(scaleToFit(box, [THUMBNAIL.width, THUMBNAIL.height]), 16);
    this.readable = this.scale >= THUMBNAIL.smallestSide;
    const [width, height] = this.readable ? sizeOf(box).map((it) => it * this.scale) : [88, 20];
    this.width = Math.max(width + THUMBNAIL.margin + GAP, narrowest);
    this.height = Math.max(height, 20) + THUMBNAIL.margin;
  }

  /** An item, with the middle of the box on (0, 0). */
  centred(item) {
    const at = sizeOf(this.box).map((side, axis) => -this.scale * (this.box[axis] + side / 2));
    return group([item], { at, scale: this.scale, role: "thumbnail" });
  }

  /** A board with tiles on it. Where that would be too fine, the newest tile's name. */
  board(puzzle, tiles, marks = null) {
    if (this.readable) return this.centred(smallBoard(puzzle, [...tiles, marks]));
    const { label, fill, ink } = newest(tiles);
    const text = tiles.length ? `tile ${label.slice(0, 8)}` : "start";
    return group([
      { kind: "rect", box: [-44, -10, 44, 10], radius: 4, fill },
      { kind: "text", text, size: 13, bold: true, fill: ink },
    ]);
  }
}

export function smallBoard({ board }, tiles) {
  const shapes = [...board.items, ...tiles].filter(Boolean);
  return group(shapes.map((shape) => outline(shape)), { box: board.box, role: "thumbnail" });
}

export const newest = (tiles) => tiles.at(-1) ?? NO_TILE;
