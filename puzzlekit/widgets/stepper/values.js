// Draws a value: cells, a tile, a board or a card as a picture, and anything else as text.

import { sizeOf, smallBoard } from "../explorer/boards.js";
import { clamp } from "../explorer/numbers.js";
import { html, pathOf, svg } from "../shared/dom.js";

const SKETCH = { width: 150, height: 64, smallestSide: 7, largestSide: 20 }; // In pixels.

export class Values {
  asText = false;

  constructor(data) {
    this.data = data;
    this.backdrop = pathOf(this.loops(data.backdrop));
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
    const path = (name, some, fill = null) =>
      svg("path", { class: name, d: pathOf(this.loops(some)), fill });
    return [
      svg("path", { class: "pk-cells", d: this.backdrop }),
      path("pk-tile", cells, colour),
      path("pk-gained", cells.filter((cell) => !before.includes(cell))),
      path("pk-lost", before.filter((cell) => !cells.includes(cell))),
    ];
  }

  /**
   * @param {number} number The value's number.
   * @param {number} [before] That of the value which it has just replaced.
   */
  draw(number, before = number) {
    const value = this.data.values[number];
    if (this.asText || value.kind === "text") return html("code", {}, value.text);
    if (value.kind === "group") return this.group(value);
    if (value.kind === "card") return card(value);
    if (value.kind === "board") {
      const puzzle = this.data.puzzles[value.puzzle];
      return sketch(value, puzzle.box, smallBoard(puzzle, this.tiles(value)));
    }
    const old = value.kind === "cells" ? this.data.values[before].cells : undefined;
    return sketch(value, this.box(value.cells), this.cellShapes(value, old));
  }

  group({ parts, ends }) {
    const drawn = parts.map(([key, part]) =>
      html("span", { class: "pk-part" }, key && html("code", {}, key), this.draw(part))
    );
    const [opening, closing] = ends.map((end) => html("code", { class: "pk-bracket" }, end));
    return html("span", { class: "pk-group" }, opening, drawn, closing);
  }
}

function sketch({ kind, text, caption = "" }, box, shapes) {
  const [wide, high] = sizeOf(box).map((side) => side + 0.2);
  const fits = Math.min(SKETCH.width / wide, SKETCH.height / high);
  const side = Math.min(clamp(fits, SKETCH.smallestSide, SKETCH.largestSide), 2 * fits);
  const viewBox = [box[0] - 0.1, box[1] - 0.1, wide, high].join(" ");
  const attributes = {
    viewBox,
    width: wide * side,
    height: high * side,
    role: "img",
    "aria-label": text,
  };
  return html(
    "span",
    { class: `pk-sketch pk-of-${kind}`, title: text },
    svg("svg", attributes, shapes),
    caption,
  );
}

function card({ text, number, symbol, name, colour, ink }) {
  const style = `background: ${colour}; color: ${ink}`;
  const attributes = {
    class: "pk-small-card",
    style,
    role: "img",
    "aria-label": text,
    title: text,
  };
  return html("span", attributes, html("b", {}, `${number}${symbol}`), name);
}

function boxAround(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}
