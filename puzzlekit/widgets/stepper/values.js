// Draws the values of a recording, as a picture or as text, and the nodes of its tree of calls.

import { GAP } from "../explorer/view.js";
import { newest, smallBoard, Thumbnails } from "../explorer/stage.js";
import { chip } from "../scene/cards.js";
import { group, picture, scaleToFit } from "../scene/render.js";
import { Tree } from "../scene/tree.js";
import { html } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";

const SKETCH = { width: 150, height: 64, smallestSide: 7, largestSide: 20 }; // In pixels.
const LETTER = 7.9, SMALL_LETTER = 7; // The width of a letter in a node's text, and in its caption.

export class Values {
  asText = false;

  constructor(data) {
    this.data = data;
  }

  loops(cells) {
    return cells.map((cell) => this.data.cells[cell]);
  }

  tiles(board) {
    return board.tiles.map((tile) => this.data.tiles[tile]);
  }

  /** The box around the backdrop and some cells. */
  box(cells) {
    const corners = this.loops([...this.data.backdrop, ...cells]).flat();
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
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

  /** A value by its number. `before` is that of the value which it has just replaced. */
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
    const [opening, closing] = ends.map((end) => html("code", {}, end));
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

/** A node shows the call's board or cells if it has any, and else its arguments. */
export class CallTree {
  constructor(data, values) {
    const nodes = this.nodes = data.tree;
    this.data = data;
    this.values = values;
    const all = (key) => nodes.map((node) => node[key]);
    this.tree = new Tree(all("parent"), all("born"), (node) => nodes[node].solved);
    this.nodeOf = new Map(nodes.map(({ call }, node) => [call, node]));

    const longest = (key) => Math.max(1, ...all(key).map((text) => text.length));
    const narrowest = Math.max(
      nodes.length > 60 ? 84 : 48,
      SMALL_LETTER * longest("caption") + GAP,
    );
    const faces = nodes.map((_, node) => this.value(node)).filter(Boolean);
    if (faces.length) {
      const cells = [...new Set(faces.flatMap((face) => face.cells ?? []))];
      const box = cells.length ? values.box(cells) : data.puzzles[faces[0].puzzle].board.box;
      this.thumbnails = new Thumbnails(box, narrowest);
      if (cells.length && !this.thumbnails.readable) this.thumbnails = undefined;
    }
    this.width = this.thumbnails?.width ??
      Math.max(narrowest, LETTER * longest("text") + 2 * GAP + 2);
    this.height = this.thumbnails?.height ?? 22;
  }

  /** The node of the innermost call that has one: a helper belongs to the call that uses it. */
  nodeAt(stack) {
    return this.nodeOf.get(stack.find(({ call }) => this.nodeOf.has(call))?.call) ?? 0;
  }

  value(node) {
    return this.data.values[this.nodes[node].face];
  }

  face(node) {
    const { thumbnails, values } = this;
    const value = this.value(node) ?? {};
    if (!thumbnails) {
      return { kind: "text", role: "call-text", text: this.nodes[node].text, size: 13 };
    }
    if (value.kind !== "board") return thumbnails.centred(values.cellShapes(value));
    return thumbnails.board(this.data.puzzles[value.puzzle], values.tiles(value));
  }

  dot(node) {
    const value = this.value(node);
    return newest(value?.kind === "board" ? this.values.tiles(value) : []);
  }

  /** What a call returns is shown only once it has. */
  status(node, step) {
    const { ended, caption } = this.nodes[node];
    if (ended === null || ended > step) return {};
    return { caption, mood: this.data.steps[ended].kind === "abandon" ? "dead" : "ended" };
  }
}
