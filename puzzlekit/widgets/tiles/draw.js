// Draws the board, the tray and the tiles. Inside `world`, one unit is the side of a cell.

import { pathOf, svg } from "../shared/dom.js";
import { uniqueId } from "./grip.js";
import { layOut } from "./layout.js";

const FONT = 20; // The size of a tile's label in tiles.css.
const SMALLEST_LABEL = 15; // Pixels.
const SLOT_RADIUS = 0.46; // Of a slot's side: the room that a tile has to turn in.

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
/** @param {number[]} point */
const placing = ([x, y], scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

export class Drawing {
  /**
   * @param {import("./grip.js").Grip} grip
   * @param {number[]} size The stage's width and height in pixels.
   * @param {(key: string, blanks?: Record<string, string>) => string} say
   */
  constructor(grip, size, say) {
    const { scene } = grip;
    this.grip = grip;
    this.size = size;
    this.say = say;
    this.layout = layOut(scene, size);
    const { zoom, origin, tray, slot } = this.layout;
    const biggest = Math.max(...scene.kinds.map((kind) => kind.radius));
    this.trayScale = Math.min(1, (SLOT_RADIUS * slot) / zoom / biggest);

    this.homes = this.layout.slots.map((
      [x, y],
    ) => [(x - origin[0]) / zoom, (y - origin[1]) / zoom]);
    this.slots = this.homes.map(([x, y], tile) => {
      const side = (0.95 * slot) / zoom;
      const square = { x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 9 / zoom };
      return svg("rect", { class: "pk-slot", "data-tile": tile, ...square });
    });
    const areas = scene.areas.flatMap((area) => [
      svg("path", { class: "pk-cells", d: pathOf(area.cells) }),
      svg("path", { class: "pk-area", d: pathOf(area.outline) }),
    ]);
    this.tiles = scene.tiles.map((tile, number) =>
      tileDrawing(tile, number, grip.kind(number), say)
    );
    this.layer = svg(
      "g",
      {},
      this.tiles.map((tile) => tile.group),
    );
    this.ghost = svg("path", { class: "pk-ghost" });
    this.target = svg("path", { class: "pk-target" });
    this.marks = svg("path", { class: "pk-marks" });
    const hatching = hatchingAt(zoom);
    this.marks.setAttribute("fill", `url(#${hatching.id})`);
    const transform = `translate(${origin}) scale(${zoom})`;
    const parts = [this.slots, areas, this.ghost, this.layer, this.target, this.marks];
    this.world = svg("g", { class: "pk-world", transform }, ...parts);
    this.cheerAt = [tray.x + tray.width / 2, tray.y + tray.height / 2];
    this.party = svg("g", { class: "pk-party", transform: `translate(${this.cheerAt})` });
    this.element = svg(
      "svg",
      { class: "pk-stage", viewBox: `0 0 ${size.join(" ")}`, "aria-label": say("stage") },
      hatching,
      svg("rect", { class: "pk-tray", ...tray, rx: 12 }),
      this.world,
      this.party,
    );
  }

  /** Would a tile let go here be meant for the board? */
  overBoard([x, y]) {
    const [left, top, right, bottom] = this.grip.scene.box;
    const { zoom, origin, room, tray } = this.layout;
    const inTray = tray.x ? x * zoom + origin[0] > room[0] : y * zoom + origin[1] > room[1];
    return !inTray && x > left - 0.7 && x < right + 0.7 && y > top - 0.7 && y < bottom + 0.7;
  }

  /** Where a tile is drawn, how big, and what it is doing there. */
  whereabouts(tile) {
    const { grip } = this;
    if (grip.holds(tile)) {
      const { point, by } = grip.held;
      return {
        point: by === "drag" ? point : grip.pointOf(tile, grip.spotBelow()),
        scale: 1,
        doing: by,
      };
    }
    const spot = grip.spotOf(tile);
    if (spot) return { point: grip.pointOf(tile, spot), scale: 1, doing: "placed" };
    return { point: this.homes[tile], scale: this.trayScale, doing: "waiting" };
  }

  update(note, solved) {
    const { grip } = this;
    const front = this.tiles[grip.chosen]?.group;
    if (front && front !== this.layer.lastChild) {
      this.layer.append(front);
      front.getBoundingClientRect(); // Makes the browser see it here, so that it glides away.
    }
    const landing = grip.landing();
    this.tiles.forEach((drawn, tile) => {
      const { point, scale, doing } = this.whereabouts(tile);
      const chosen = tile === grip.chosen && !solved;
      drawn.show(grip.poses[tile], scale * this.layout.zoom, doing === "waiting");
      drawn.group.style.transform = placing(point, scale);
      drawn.group.dataset.doing = doing;
      drawn.group.classList.toggle("pk-chosen", chosen);
      drawn.group.classList.toggle("pk-fits", grip.holds(tile) && landing !== null);
      drawn.group.classList.toggle("pk-named", note?.tiles.includes(tile) ?? false);
      this.slots[tile].classList.toggle("pk-chosen", chosen && doing !== "placed");
    });
    this.trace(this.ghost, grip.chosen, landing);
    this.trace(this.target, note?.move?.tile, note?.move?.spot);
    this.marks.setAttribute("d", pathOf(note?.marked ?? []));
    if (!solved) this.party.replaceChildren();
    else if (!this.party.firstChild) this.celebrate();
  }

  /** Make a path show the outline of a tile at a spot, or nothing. */
  trace(path, tile, spot) {
    path.setAttribute("d", spot ? pathOf(this.grip.kind(tile).poses[spot[0]].outline) : "");
    if (!spot) return;
    path.style.transform = placing(this.grip.pointOf(tile, spot));
    path.style.setProperty("--pk-tile", this.grip.scene.tiles[tile].colour);
  }

  /** The tile has its new pose already: show it swinging there from the old one. */
  swing(tile, how) {
    const { degrees } = this.grip.scene;
    const from = {
      turn: `rotate(${-degrees}deg)`,
      back: `rotate(${degrees}deg)`,
      flip: "scaleX(-1)",
    }[how];
    const to = how === "flip" ? "scaleX(1)" : "rotate(0deg)";
    if (!calm()) {
      this.tiles[tile].body.animate(
        { transform: [from, to] },
        { duration: 150, easing: "ease-out" },
      );
    }
  }

  celebrate() {
    const { tiles } = this.grip.scene;
    const confetti = Array.from({ length: calm() ? 0 : 48 }, (_, number) => {
      const scrap = svg("path", {
        d: "M0,-8L7,4L-7,4Z",
        fill: tiles[number % tiles.length].colour,
        opacity: 0,
      });
      const [x, y] = this.size.map((length, axis) => Math.random() * length - this.cheerAt[axis]);
      const transform = ["none", `translate(${x}px, ${y}px) rotate(${x}deg)`];
      scrap.animate({ transform, opacity: [1, 1, 0] }, { duration: 1300, easing: "ease-out" });
      return scrap;
    });
    const size = Math.min(68, this.layout.tray.width / 5);
    this.party.append(
      ...confetti,
      svg("text", { class: "pk-ubongo", "font-size": size }, this.say("cheer")),
    );
  }
}

/** Stripes, so that a marked cell differs from a red tile by more than its colour. */
function hatchingAt(zoom) {
  const tile = { width: 10, height: 10, patternUnits: "userSpaceOnUse" };
  return svg(
    "pattern",
    { id: `pk-${uniqueId()}`, ...tile, patternTransform: `scale(${1 / zoom}) rotate(45)` },
    svg("rect", { class: "pk-stripe", width: 3.5, height: 10 }),
  );
}

function tileDrawing({ label, colour, ink }, number, kind, say) {
  const [halo, face, lines, edge] = ["halo", "face", "lines", "edge"].map((name) =>
    svg("path", { class: `pk-${name}` })
  );
  const letters = [...label];
  const text = svg(
    "text",
    { fill: ink },
    letters.length > 8 ? `${letters.slice(0, 7).join("")}…` : label,
  );
  const body = svg(
    "g",
    {},
    halo,
    face,
    lines,
    edge,
    text,
    letters.length > 2 && svg("title", {}, label),
  );
  const attributes = { class: "pk-tile", "data-tile": number, style: `--pk-tile: ${colour}` };
  const group = svg(
    "g",
    { ...attributes, role: "img", "aria-label": say("tile", { label }) },
    body,
  );
  let shown = null;

  function show(pose, zoom, inTray) {
    if (`${pose} ${zoom} ${inTray}` === shown) return;
    [shown, group.dataset.pose] = [`${pose} ${zoom} ${inTray}`, pose];
    // A small tile needs a big number, but on a crowded board that would hide its neighbours.
    const height = Math.max(0.4, Math.min(SMALLEST_LABEL / zoom, inTray ? Infinity : 1));
    const size = (height / FONT) * Math.min(1, Math.sqrt(2 / text.textContent.length));
    const { outline, cells, label: point } = kind.poses[pose];
    for (const path of [halo, face, edge]) path.setAttribute("d", pathOf(outline));
    lines.setAttribute("d", pathOf(cells));
    text.setAttribute("transform", `translate(${point}) scale(${size})`);
  }
  return { group, body, show };
}
