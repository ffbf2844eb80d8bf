// Boards drawn small: as the nodes of a tree, or as the value of a variable.

import { group, outline, scaleToFit, sizeOf } from "../scene/render.js";
import { GAP } from "./drawing.js";

const THUMBNAIL = { width: 100, height: 48, smallestSide: 3.5, margin: 6 }; // In pixels.
const NO_TILE = { label: "", fill: "#F4F1E8", ink: "#000000" };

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

export function newest(tiles) {
  return tiles.at(-1) ?? NO_TILE;
}
