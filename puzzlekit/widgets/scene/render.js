// Draws a scene as SVG. pictures/scene.py has the format, and cards.js draws the cards.
// Nothing in this folder needs Jupyter. A style sheet may change the look that an item has.

import { filled, svg } from "../shared/dom.js";

const FONT = 20; // Text has this size and is then scaled, because browsers refuse a tiny font.
const ANCHORS = { 0: "start", 0.5: "middle", 1: "end" };
const LONGEST_LABEL = 8;

/**
 * An element for an item. Each word of its `role` becomes a class: "tile" becomes "pk-tile".
 * @returns {SVGGraphicsElement}
 */
export function draw(item, attributes = {}) {
  const look = {
    class: item.role?.replace(/\S+/g, "pk-$&"),
    fill: item.fill ?? (["lines", "rect"].includes(item.kind) && "none"),
    stroke: item.stroke,
    "stroke-width": item.width,
    "stroke-dasharray": item.dashed && "6 4",
  };
  return filled(KINDS[item.kind](item), { ...look, ...attributes }, []);
}

/** An <svg> that shows an item's whole box, with so many pixels to a unit if `side` is given. */
export function picture(item, side = 0, attributes = {}) {
  const [width, height] = sizeOf(item.box).map((length) => length + 0.2);
  const viewBox = [item.box[0] - 0.1, item.box[1] - 0.1, width, height].join(" ");
  const size = side && { width: width * side, height: height * side };
  return svg("svg", { viewBox, ...size, ...attributes }, draw(item));
}

/** Items, from the bottom up. Whatever is false is left out. */
export function group(items, more = {}) {
  return { kind: "group", items: items.filter(Boolean), ...more };
}

/** A shape without its cells and its label, for drawing it small or in another role. */
export function outline(shape, role = shape.role) {
  return { ...shape, cells: null, label: null, role };
}

/** The width and height of a box, which is given by its left, top, right and bottom. */
export function sizeOf(box) {
  return [box[2] - box[0], box[3] - box[1]];
}

/** The scale at which a box just fits into a width and a height. */
export function scaleToFit(box, room) {
  return Math.min(...sizeOf(box).map((length, axis) => room[axis] / length));
}

const KINDS = {
  group: ({ items, at = [0, 0], scale = 1 }) =>
    svg("g", { transform: `translate(${at}) scale(${scale})` }, items.map((item) => draw(item))),
  lines: ({ runs }) => path(runs.map((run) => `M${run.join("L")}`).join("")),
  discs: ({ centres, radius: r }) => {
    const circle = `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0z`;
    return path(centres.map((centre) => `M${centre}${circle}`).join(""));
  },
  rect: ({ box, radius }) => {
    const [width, height] = sizeOf(box);
    return svg("rect", { x: box[0], y: box[1], width, height, rx: radius, ...STEADY_LINES });
  },
  text: ({ text, at = [0, 0], size, align = 0.5, bold, italic, font }) =>
    svg("text", {
      transform: `translate(${at}) scale(${size / FONT})`,
      "font-size": FONT,
      "font-family": font,
      "font-weight": bold && 700,
      "font-style": italic && "italic",
      "text-anchor": ANCHORS[align],
      "dominant-baseline": "central",
    }, text),
  shape,
};

const STEADY_LINES = { "vector-effect": "non-scaling-stroke", "stroke-linejoin": "round" };
const path = (d, attributes = {}) => svg("path", { d, ...STEADY_LINES, ...attributes });
const closed = (loops) => loops.map((loop) => `M${loop.join("L")}Z`).join("");

function shape(item) {
  const edge = closed(item.loops);
  if (!item.cells) return path(edge);
  const lines = { class: "pk-lines", fill: "none", stroke: item.lines, "stroke-width": 1 };
  return svg(
    "g",
    {},
    path(edge, { class: "pk-fill", stroke: "none" }),
    path(closed(item.cells), lines),
    item.hatched && stripes(edge, item.stroke),
    path(edge, { class: "pk-edge", fill: "none" }),
    item.label && label(item),
  );
}

function stripes(edge, colour) {
  const id = `pk-stripes-${Math.random()}`;
  const tile = { width: 0.2, height: 0.2, patternUnits: "userSpaceOnUse" };
  const stripe = svg("rect", { width: 0.07, height: 0.2, fill: colour, stroke: "none" });
  return [
    svg("pattern", { id, ...tile, patternTransform: "rotate(45)" }, stripe),
    path(edge, { fill: `url(#${id})`, stroke: "none" }),
  ];
}

/** A label may be bigger than its cell, so it brings some of the shape's colour along. */
function label({ label, at, size, ink, fill }) {
  const letters = [...label];
  const isLong = letters.length > LONGEST_LABEL;
  const text = isLong ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : label;
  const smaller = Math.min(1, Math.sqrt(2 / text.length));
  const item = { kind: "text", text, at, size: size * smaller, bold: true, fill: ink };
  const backing = { stroke: fill, "stroke-width": 4, "paint-order": "stroke" };
  return [
    draw(item, { ...backing, "stroke-linejoin": "round" }),
    isLong && svg("title", {}, label),
  ];
}
