// Draws a value: cells, a tile, a board or a card as a picture, and anything else as text.

import { smallBoard } from "../explorer/stage.js";
import { chip } from "../scene/cards.js";
import { group, picture, scaleToFit } from "../scene/render.js";
import { html } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";

const SKETCH = { width: 150, height: 64, smallestSide: 7, largestSide: 20 }; // In pixels.

export class Values {
  asText = false;

  constructor(data) {
    this.data = data;
    const box = boxAround(this.loops(data.backdrop).flat());
    this.corners = data.backdrop.length ? [box.slice(0, 2), box.slice(2)] : [];
  }

  loops(cells) {
    return cells.map((cell) => this.data.cells[cell]);
  }

  tiles(board) {
    return board.tiles.map((tile) => this.data.tiles[tile]);
  }

  /** The box around the backdrop and some cells. */
  box(cells) {
    return boxAround([...this.corners, ...this.loops(cells).flat()]);
  }

  /** Cells on the backdrop. Those that `before` lacked stand out, and those that are gone are dashed. */
  cellShapes({ cells = [], colour = "none" }, before = cells) {
    const shape = (role, some) => ({ kind: "shape", role, loops: this.loops(some) });
    return group([
      shape("backdrop", this.data.backdrop),
      { ...shape("tile", cells), fill: colour, stroke: "#22303a" },
      shape("gained", cells.filter((cell) => !before.includes(cell))),
      shape("lost", before.filter((cell) => !cells.includes(cell))),
    ], { box: this.box(cells), role: "thumbnail" });
  }

  /**
   * @param {number} number The value's number.
   * @param {number} [before] That of the value which it has just replaced.
   */
  draw(number, before = number) {
    const value = this.data.values[number];
    if (this.asText || value.kind === "text") return html("code", {}, value.text);
    if (value.kind === "group") return this.group(value);
    if (value.kind === "card") return captioned(value, chip(value, { role: "img" }), value.colour);
    if (value.kind === "board") {
      return sketch(value, smallBoard(this.data.puzzles[value.puzzle], this.tiles(value)));
    }
    const old = value.kind === "cells" ? this.data.values[before].cells : undefined;
    return sketch(value, this.cellShapes(value, old));
  }

  group({ parts, ends }) {
    const drawn = parts.map(([key, part]) =>
      html("span", { class: "pk-part" }, key && html("code", {}, key), this.draw(part))
    );
    const [opening, closing] = ends.map((end) => html("code", { class: "pk-bracket" }, end));
    return html("span", { class: "pk-group" }, opening, drawn, closing);
  }
}

function sketch(value, item) {
  const fits = scaleToFit(item.box, [SKETCH.width, SKETCH.height]);
  const side = Math.min(clamp(fits, SKETCH.smallestSide, SKETCH.largestSide), 2 * fits);
  return captioned(value, picture(item, side, { role: "img", "aria-label": value.text }));
}

function captioned({ kind, text, caption }, drawing, words = caption) {
  return html("span", { class: `pk-sketch pk-of-${kind}`, title: text }, drawing, words);
}

function boxAround(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}
