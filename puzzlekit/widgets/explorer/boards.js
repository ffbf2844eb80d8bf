// Boards drawn small: as the nodes of a tree, or as the value of a variable.

import { pathOf, svg } from "../shared/dom.js";
import { GAP } from "./drawing.js";

const THUMBNAIL = { width: 100, height: 48, smallestSide: 3.5, margin: 6 }; // In pixels.
const NO_TILE = { label: "", colour: "#F4F1E8", ink: "#000000" };

/** The width and height of a box, which is given by its left, top, right and bottom. */
export function sizeOf([left, top, right, bottom]) {
  return [right - left, bottom - top];
}

export function tileShape(tile) {
  return svg("path", { class: "pk-tile", d: tile.d ??= pathOf(tile.loops), fill: tile.colour });
}

/** Fits whatever is drawn in one box into the nodes of a tree. */
export class Thumbnails {
  /** `narrowest` is the room that a node's caption needs. */
  constructor(box, say, narrowest) {
    this.box = box;
    this.say = say;
    const [wide, high] = sizeOf(box);
    this.scale = Math.min(THUMBNAIL.width / wide, THUMBNAIL.height / high, 16);
    this.readable = this.scale >= THUMBNAIL.smallestSide;
    const [width, height] = this.readable ? [wide * this.scale, high * this.scale] : [88, 20];
    this.width = Math.max(width + THUMBNAIL.margin + GAP, narrowest);
    this.height = Math.max(height, 20) + THUMBNAIL.margin;
  }

  /** Some shapes, with the middle of the box on (0, 0). */
  centred(...shapes) {
    const [x, y] = sizeOf(this.box).map((side, axis) => -this.box[axis] - side / 2);
    return svg("g", { transform: `scale(${this.scale}) translate(${x} ${y})` }, ...shapes);
  }

  /** A board with tiles on it. Where that would be too fine, the newest tile's name. */
  board(puzzle, tiles, marked = []) {
    if (this.readable) {
      const mark = marked.length > 0 && svg("path", { class: "pk-marked", d: pathOf(marked) });
      return this.centred(smallBoard(puzzle, tiles), mark);
    }
    const { label, colour, ink } = newest(tiles);
    const words = tiles.length ? this.say("tile", { label: label.slice(0, 8) }) : this.say("start");
    return svg(
      "g",
      {},
      svg("rect", { x: -44, y: -10, width: 88, height: 20, rx: 4, fill: colour }),
      svg("text", { class: "pk-label", fill: ink, "font-size": 13 }, words),
    );
  }
}

export function smallBoard(puzzle, tiles) {
  const d = puzzle.d ??= pathOf(puzzle.areas);
  return [svg("path", { class: "pk-area", d }), ...tiles.map(tileShape)];
}

export function newest(tiles) {
  return tiles.at(-1) ?? NO_TILE;
}
