// Draws the board, the tray and the tiles. Inside `world`, one unit is the side of a cell.

import { pathOf, svg } from "../shared/dom.js";
import { uniqueId } from "./hand.js";

const WIDTH = 900;
const GAP = 18;
const FONT = 20; // The size of a tile's label in play.css.
const LETTER = 12; // About the width of a letter in the card's name.
const SLOT_RADIUS = 0.46; // Of a slot's side: the room that a tile has to turn in.

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const placing = ([x, y], scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

/** Fit the board above a tray of square slots. All sizes here are in the units of the viewBox. */
function layOut({ box: [left, top, right, bottom], tiles, name }) {
  const rows = Math.max(1, Math.ceil(Math.sqrt(tiles.length / 12)));
  const columns = Math.max(1, Math.ceil(tiles.length / rows));
  const slot = Math.min(132, (WIDTH - 12) / columns, 190 / rows);
  const [width, height] = [right - left, bottom - top];
  const zoom = Math.min(
    72,
    (WIDTH - 2 * GAP) / width,
    Math.max(250, Math.min(28 * height, 380)) / height,
  );
  const heading = LETTER * name.length > (WIDTH - zoom * width) / 2 ? GAP : 0; // Clear of the name.
  const trayTop = heading + Math.max(zoom * height, 150) + 2 * GAP;
  const origin = [
    (WIDTH - zoom * (left + right)) / 2,
    (heading + trayTop - zoom * (top + bottom)) / 2,
  ];
  const slots = tiles.map((_, tile) => [
    (WIDTH / 2 + ((tile % columns) - (columns - 1) / 2) * slot - origin[0]) / zoom,
    (trayTop + (Math.floor(tile / columns) + 0.5) * slot - origin[1]) / zoom,
  ]);
  return { zoom, origin, trayTop, slots, slot: slot / zoom, height: trayTop + rows * slot };
}

export class Drawing {
  constructor(hand) {
    const { scene } = hand;
    this.hand = hand;
    this.layout = layOut(scene);
    const { zoom, origin, trayTop, slots, slot, height } = this.layout;
    const biggest = Math.max(...scene.kinds.map((kind) => kind.radius));
    this.trayScale = Math.min(1, (SLOT_RADIUS * slot) / biggest);

    this.slots = slots.map(([x, y], tile) => {
      const side = 0.95 * slot;
      const square = { x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 9 / zoom };
      return svg("rect", { class: "pk-slot", "data-tile": tile, ...square });
    });
    const areas = scene.areas.flatMap((area) => [
      svg("path", { class: "pk-cells", d: pathOf(area.cells) }),
      svg("path", { class: "pk-area", d: pathOf(area.outline) }),
    ]);
    this.tiles = scene.tiles.map((tile, number) => tileDrawing(tile, number, hand.kind(number)));
    this.layer = svg(
      "g",
      {},
      this.tiles.map((tile) => tile.group),
    );
    [this.ghost, this.target, this.marks] = ["ghost", "target", "marks"].map((name) =>
      svg("path", { class: `pk-${name}` })
    );
    const hatching = hatchingAt(zoom);
    this.marks.setAttribute("fill", `url(#${hatching.id})`);
    const transform = `translate(${origin}) scale(${zoom})`;
    const parts = [this.slots, areas, this.ghost, this.layer, this.target, this.marks];
    this.world = svg("g", { class: "pk-world", transform }, ...parts);
    this.party = svg("g", {
      class: "pk-party",
      transform: `translate(${WIDTH / 2},${(trayTop + height) / 2})`,
    });
    this.element = svg(
      "svg",
      {
        class: "pk-stage",
        viewBox: `0 0 ${WIDTH} ${height}`,
        "aria-label": "The board and the tray",
      },
      hatching,
      svg("rect", { class: "pk-tray", y: trayTop, width: WIDTH, height: height - trayTop, rx: 12 }),
      svg("text", { class: "pk-card-name", x: 4, y: 18 }, scene.name.slice(0, 40)),
      this.world,
      this.party,
    );
  }

  /** Would a tile let go here be meant for the board? */
  overBoard([x, y]) {
    const [left, top, right] = this.hand.scene.box;
    const { zoom, origin, trayTop } = this.layout;
    return x > left - 0.7 && x < right + 0.7 && y > top - 0.7 && y * zoom + origin[1] < trayTop;
  }

  /** Where a tile is drawn, how big, and what it is doing there. */
  whereabouts(tile) {
    const { hand } = this;
    if (hand.holds(tile)) {
      const { point, by } = hand.held;
      return {
        point: by === "drag" ? point : hand.pointOf(tile, hand.spotBelow()),
        scale: 1,
        doing: by,
      };
    }
    const spot = hand.spotOf(tile);
    if (spot) return { point: hand.pointOf(tile, spot), scale: 1, doing: "placed" };
    return { point: this.layout.slots[tile], scale: this.trayScale, doing: "waiting" };
  }

  update(note, solved) {
    const { hand } = this;
    const front = this.tiles[hand.chosen]?.group;
    if (front && front !== this.layer.lastChild) {
      this.layer.append(front);
      front.getBoundingClientRect(); // Makes the browser see it here, so that it glides away.
    }
    const landing = hand.landing();
    this.tiles.forEach((drawn, tile) => {
      const { point, scale, doing } = this.whereabouts(tile);
      const chosen = tile === hand.chosen && !solved;
      drawn.show(hand.poses[tile], scale * this.layout.zoom);
      drawn.group.style.transform = placing(point, scale);
      drawn.group.dataset.doing = doing;
      drawn.group.classList.toggle("pk-chosen", chosen);
      drawn.group.classList.toggle("pk-fits", hand.holds(tile) && landing !== null);
      drawn.group.classList.toggle("pk-named", note?.tiles.includes(tile) ?? false);
      this.slots[tile].classList.toggle("pk-chosen", chosen && doing !== "placed");
    });
    this.trace(this.ghost, hand.chosen, landing);
    this.trace(this.target, note?.move?.tile, note?.move?.spot);
    this.marks.setAttribute("d", pathOf(note?.marked ?? []));
    if (!solved) this.party.replaceChildren();
    else if (!this.party.firstChild) this.celebrate();
  }

  /** Make a path show the outline of a tile at a spot, or nothing. */
  trace(path, tile, spot) {
    path.setAttribute("d", spot ? pathOf(this.hand.kind(tile).poses[spot[0]].outline) : "");
    if (!spot) return;
    path.style.transform = placing(this.hand.pointOf(tile, spot));
    path.style.setProperty("--pk-tile", this.hand.scene.tiles[tile].colour);
  }

  /** The tile has its new pose already: show it swinging there from the old one. */
  swing(tile, how) {
    const { degrees } = this.hand.scene;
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
    const { tiles } = this.hand.scene;
    const confetti = Array.from({ length: calm() ? 0 : 48 }, (_, number) => {
      const scrap = svg("path", {
        d: "M0,-8L7,4L-7,4Z",
        fill: tiles[number % tiles.length].colour,
        opacity: 0,
      });
      const [x, y] = [(Math.random() - 0.5) * WIDTH, -Math.random() * this.layout.trayTop - 30];
      const transform = ["none", `translate(${x}px, ${y}px) rotate(${x}deg)`];
      scrap.animate({ transform, opacity: [1, 1, 0] }, { duration: 1300, easing: "ease-out" });
      return scrap;
    });
    this.party.append(...confetti, svg("text", { class: "pk-ubongo" }, "Ubongo!"));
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

function tileDrawing({ label, colour, ink }, number, kind) {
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
  const group = svg("g", { ...attributes, role: "img", "aria-label": `Tile ${label}` }, body);
  let shown = null;

  function show(pose, zoom) {
    if (`${pose} ${zoom}` === shown) return;
    [shown, group.dataset.pose] = [`${pose} ${zoom}`, pose];
    const height = Math.max(0.4, Math.min(0.85, 15 / zoom)); // A small tile needs a big number.
    const size = (height / FONT) * Math.min(1, 1.3 / Math.sqrt(text.textContent.length));
    const { outline, cells, label: point } = kind.poses[pose];
    for (const path of [halo, face, edge]) path.setAttribute("d", pathOf(outline));
    lines.setAttribute("d", pathOf(cells));
    text.setAttribute("transform", `translate(${point}) scale(${size})`);
  }
  return { group, body, show };
}
