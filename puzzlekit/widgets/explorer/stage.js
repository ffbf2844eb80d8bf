// The big board, with the unused tiles in a tray. Each tile is one element, which slides between them.

import { pathOf, svg } from "../shared/dom.js";
import { sizeOf, tileShape } from "./boards.js";
import { clamp, written } from "./numbers.js";

const WINDOW = 18; // At most so many sides of a cell are in view, across and down.
const MOST_SLOTS = 12;
const LARGEST_SIDE = 72; // In pixels, as is the margin.
const MARGIN = 5;

/**
 * @typedef {object} Scene
 * @property {any} puzzle
 * @property {any[]} tiles The tiles on the board, in the order of their laying.
 * @property {any} [moved] The tile that has just been laid or lifted.
 * @property {{kind: string, loops: number[][][], about?: string}[]} marks
 */

export class Stage {
  size = [480, 200];
  /** @type {Scene} */
  scene;
  /** @type {Map<string, {element: SVGGElement, tile: any, scale: number}>} */
  pieces = new Map();

  constructor(say) {
    this.say = say;
    this.ground = svg("g");
    this.tiles = svg("g");
    this.marks = svg("g");
    this.rest = svg("text", { class: "pk-label pk-rest" });
    const attributes = { class: "pk-board", role: "img", "aria-label": say("board") };
    this.element = svg("svg", attributes, this.ground, this.tiles, this.marks, this.rest);
    this.resizing = new ResizeObserver(([{ contentRect: { width, height } }]) => {
      if (width && height) this.size = [width, height];
      if (this.scene) this.show(this.scene, false);
    });
    this.resizing.observe(this.element);
  }

  stop() {
    this.resizing.disconnect();
  }

  /** @param {Scene} scene */
  show(scene, animate) {
    const { puzzle, tiles, moved, marks } = scene;
    if (puzzle !== this.scene?.puzzle) {
      this.ground.replaceChildren(
        svg("path", { class: "pk-cells", d: pathOf(puzzle.cells) }),
        svg("path", { class: "pk-edge", d: pathOf(puzzle.areas) }),
      );
    }
    this.scene = scene;
    this.element.classList.toggle("pk-animated", animate);
    const { board, tray } = this.rooms(puzzle);
    const seen = windowOn(puzzle.box, (moved ?? tiles.at(-1))?.at);
    const onBoard = fitted(seen, board, LARGEST_SIDE);
    this.ground.style.transform = this.marks.style.transform = transform(onBoard, [0, 0]);
    const isNear = ({ at }) => at.every((v, axis) => v > seen[axis] - 1 && v < seen[axis + 2] + 1);
    this.lay([
      ...this.trayPlaces(tray, 0.75 * onBoard.scale),
      ...tiles.filter(isNear).map((tile) => ({ tile, place: onBoard, isLaid: true })),
    ]);
    this.marks.replaceChildren(
      ...marks.map(({ kind, loops, about }) =>
        svg("path", { class: `pk-${kind}`, d: pathOf(loops), "data-about": about })
      ),
    );
  }

  /** The tray goes beside the board or below it, whichever leaves the board bigger. */
  rooms(puzzle) {
    const [wide, high] = this.size;
    const [x, y] = [0.66 * wide, 0.7 * high];
    const beside = { board: [0, 0, x, high], tray: [x + MARGIN, 0, wide, high] };
    const below = { board: [0, 0, wide, y], tray: [0, y, wide, high] };
    const scale = ({ board }) => fitted(windowOn(puzzle.box), board, LARGEST_SIDE).scale;
    return scale(beside) >= scale(below) ? beside : below;
  }

  /** Each of a few tiles has a slot of its own. Of many, the first unused ones are shown. */
  trayPlaces(room, largest) {
    const { puzzle: { tray }, tiles } = this.scene;
    const laid = new Set(tiles.map((tile) => tile.key));
    const unused = tray.filter((tile) => !laid.has(tile.key));
    const shown = tray.length <= MOST_SLOTS ? tray : unused.slice(0, MOST_SLOTS - 1);
    const [count, hidden] = [Math.min(tray.length, MOST_SLOTS), unused.length - shown.length];
    const biggest = [0, 1].map((axis) => Math.max(...shown.map(({ box }) => sizeOf(box)[axis]), 1));
    const scaleIn = (way) => fitted([0, 0, ...biggest], way[0], largest).scale;
    const ways = Array.from({ length: count }, (_, n) => slotsIn(room, count, n + 1));
    const slots = ways.reduce((best, way) => (scaleIn(way) > scaleIn(best) ? way : best), ways[0]);
    this.rest.textContent = hidden > 0 ? this.say("more tiles", { tiles: written(hidden) }) : "";
    if (hidden > 0) {
      this.rest.style.transform = transform(fitted([-1, -1, 1, 1], slots.at(-1), 1), [0, 0]);
    }
    return shown
      .map((tile, n) => ({
        tile,
        place: fitted(tile.box, slots[n], scaleIn(slots)),
        isLaid: false,
      }))
      .filter(({ tile }) => !laid.has(tile.key));
  }

  lay(places) {
    const before = this.pieces;
    this.pieces = new Map();
    for (const { tile, place, isLaid } of places) {
      const old = before.get(tile.key);
      const element = old?.element ?? this.tiles.appendChild(svg("g"));
      if (old?.tile !== tile || old.scale !== place.scale) {
        element.replaceChildren(...piece(tile, place.scale));
      }
      const isMoved = tile.key === this.scene.moved?.key;
      element.setAttribute(
        "class",
        `${isLaid ? "pk-laid" : "pk-unused"} ${isMoved ? "pk-moved" : ""}`,
      );
      element.dataset.about = isMoved ? "move" : "";
      element.style.transform = transform(place, tile.at);
      this.pieces.set(tile.key, { element, tile, scale: place.scale });
      before.delete(tile.key);
    }
    before.forEach(({ element }) => element.remove());
  }
}

/** A tile with its label on (0, 0). The label stays readable on a small tile. */
function piece(tile, scale) {
  const { label, at, ink } = tile;
  const pixels = clamp(scale * Math.min(0.5, 1.1 / label.length), 12, 22);
  return [
    svg("g", { transform: `translate(${-at[0]} ${-at[1]})` }, tileShape(tile)),
    svg("text", {
      class: "pk-label",
      fill: ink,
      "font-size": pixels,
      transform: `scale(${1 / scale})`,
    }, label),
  ];
}

/** The part of a big board that is in view: as near as can be to a point. */
function windowOn(box, at = [-Infinity, -Infinity]) {
  const size = sizeOf(box).map((side) => Math.min(side, WINDOW));
  const corner = size.map((side, axis) =>
    clamp(at[axis] - side / 2, box[axis], box[axis + 2] - side)
  );
  return [...corner, corner[0] + size[0], corner[1] + size[1]];
}

/** The scale and the origin that put a box in the middle of a room on the screen. */
function fitted(box, room, largest) {
  const scales = sizeOf(room).map((side, axis) => (side - 2 * MARGIN) / sizeOf(box)[axis]);
  const scale = clamp(Math.min(...scales), 0.5, largest);
  const origin = [0, 1].map((n) => (room[n] + room[n + 2] - scale * (box[n] + box[n + 2])) / 2);
  return { scale, origin };
}

function transform({ scale, origin }, [x, y]) {
  return `translate(${origin[0] + scale * x}px, ${origin[1] + scale * y}px) scale(${scale})`;
}

function slotsIn(room, count, columns) {
  const [wide, high] = [sizeOf(room)[0] / columns, sizeOf(room)[1] / Math.ceil(count / columns)];
  return Array.from({ length: count }, (_, n) => {
    const [x, y] = [room[0] + wide * (n % columns), room[1] + high * Math.floor(n / columns)];
    return [x, y, x + wide, y + high];
  });
}
