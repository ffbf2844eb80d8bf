// Draws the board, the tray and the tiles. Inside `world`, one unit is the side of a cell.

import { draw, group, outline } from "../scene/render.js";
import { labelSize, layOut } from "../scene/tray.js";
import { svg, wantsLessMotion } from "../shared/dom.js";

const SLOT_RADIUS = 0.46; // Of a slot's side: the room that a tile has to turn in.

export class Drawing {
  /**
   * @param {import("./state.js").PlayState} play
   * @param {number[]} size The stage's width and height in pixels.
   * @param {(key: string, blanks?: Record<string, string>) => string} say
   */
  constructor(play, size, say) {
    const { scene } = play;
    this.play = play;
    this.size = size;
    this.layout = layOut(scene.board.box, scene.tiles.length, size);
    const { zoom, origin, tray, slot, slots } = this.layout;
    const biggest = Math.max(...scene.kinds.map((kind) => kind.radius));
    this.trayScale = Math.min(1, (SLOT_RADIUS * slot) / zoom / biggest);

    this.slots = slots.map(([x, y], tile) => {
      const box = [-1, 1].flatMap((way) => [x + way * 0.475 * slot, y + way * 0.475 * slot]);
      return draw({ kind: "rect", role: "slot", box, radius: 9 }, { "data-tile": tile });
    });
    this.tiles = scene.tiles.map(({ label }, tile) => {
      const image = { role: "img", "aria-label": say("Tile {label}", { label }) };
      return svg("g", { class: "pk-tile", "data-tile": tile, ...image }, svg("g"));
    });
    this.under = svg("g");
    this.layer = svg("g", {}, this.tiles);
    this.over = svg("g");
    const world = { class: "pk-world", transform: `translate(${origin}) scale(${zoom})` };
    this.world = svg("g", world, draw(scene.board), this.under, this.layer, this.over);
    this.cheerAt = [0, 1].map((axis) => (tray[axis] + tray[axis + 2]) / 2);
    this.party = svg("g", { class: "pk-party", transform: `translate(${this.cheerAt})` });
    const viewBox = `0 0 ${size.join(" ")}`;
    this.element = svg(
      "svg",
      { class: "pk-stage", viewBox, "aria-label": say("The board and the tray") },
      draw({ kind: "rect", role: "tray", box: tray, radius: 12 }),
      this.slots,
      this.world,
      this.party,
    );
  }

  /** Would a tile let go here be meant for the board? */
  overBoard([x, y]) {
    const [left, top, right, bottom] = this.play.scene.board.box;
    const { zoom, origin, tray } = this.layout;
    const inTray = tray[0] ? x * zoom + origin[0] > tray[0] : y * zoom + origin[1] > tray[1];
    return !inTray && x > left - 0.7 && x < right + 0.7 && y > top - 0.7 && y < bottom + 0.7;
  }

  /** Where a tile is drawn, how big, and what it is doing there. */
  whereabouts(tile) {
    const { play, layout: { slots, origin, zoom } } = this;
    if (play.holds(tile)) {
      const { point, by } = play.held;
      const at = by === "drag" ? point : play.pointOf(tile, play.spotBelow());
      return { point: at, scale: 1, doing: by };
    }
    const spot = play.spotOf(tile);
    if (spot) return { point: play.pointOf(tile, spot), scale: 1, doing: "placed" };
    const point = slots[tile].map((pixels, axis) => (pixels - origin[axis]) / zoom);
    return { point, scale: this.trayScale, doing: "waiting" };
  }

  update(note, solved) {
    const { play } = this;
    const front = this.tiles[play.chosen];
    if (front && front !== this.layer.lastChild) {
      this.layer.append(front);
      front.getBoundingClientRect(); // Makes the browser see it here, so that it glides away.
    }
    const landing = play.landing();
    this.tiles.forEach((element, tile) => {
      const { point: [x, y], scale, doing } = this.whereabouts(tile);
      const chosen = tile === play.chosen && !solved;
      this.pose(tile, labelSize(scale * this.layout.zoom, doing === "waiting"));
      element.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      element.dataset.doing = doing;
      element.classList.toggle("pk-chosen", chosen);
      element.classList.toggle("pk-fits", play.holds(tile) && landing !== null);
      element.classList.toggle("pk-named", note?.tiles.includes(tile) ?? false);
      this.slots[tile].classList.toggle("pk-chosen", chosen && doing !== "placed");
    });
    const target = note?.move && this.outlineAt(note.move.tile, note.move.spot, "target");
    this.under.replaceChildren(draw(group([landing && this.outlineAt(play.chosen, landing)])));
    this.over.replaceChildren(draw(group([target, note?.marks])));
    if (!solved) this.party.replaceChildren();
    else if (!this.party.firstChild) this.celebrate();
  }

  /** Draw a tile in its present pose, around its own middle, unless it is drawn so already. */
  pose(tile, size) {
    const [element, pose] = [this.tiles[tile], this.play.poses[tile]];
    if (element.dataset.pose === String(pose) && element.dataset.size === String(size)) return;
    Object.assign(element.dataset, { pose, size });
    const { shape, middle } = this.play.kind(tile).poses[pose];
    const { label, fill, ink } = this.play.scene.tiles[tile];
    const halo = { kind: "shape", role: "halo", loops: shape.loops };
    const items = [halo, { ...shape, role: "body", label, fill, ink, size }];
    element.firstElementChild.replaceChildren(draw(group(items, { at: middle.map((v) => -v) })));
  }

  outlineAt(tile, spot, role = "ghost") {
    const { shape, middle } = this.play.kind(tile).poses[spot[0]];
    const at = this.play.pointOf(tile, spot).map((v, axis) => v - middle[axis]);
    return group([{ ...outline(shape, role), fill: this.play.scene.tiles[tile].fill }], { at });
  }

  /** The tile has its new pose already: show it swinging there from the old one. */
  swing(tile, how) {
    if (wantsLessMotion()) return;
    const degrees = this.play.scene.degrees * (how === "turn" ? -1 : 1);
    const transform = how === "flip"
      ? ["scaleX(-1)", "scaleX(1)"]
      : [`rotate(${degrees}deg)`, "rotate(0deg)"];
    this.tiles[tile].firstElementChild.animate({ transform }, {
      duration: 150,
      easing: "ease-out",
    });
  }

  celebrate() {
    const { tiles } = this.play.scene;
    const confetti = Array.from({ length: wantsLessMotion() ? 0 : 48 }, (_, number) => {
      const { fill } = tiles[number % tiles.length];
      const scrap = draw({ kind: "shape", loops: [[[0, -8], [7, 4], [-7, 4]]], fill }, {
        opacity: 0,
      });
      const [x, y] = this.size.map((length, axis) => Math.random() * length - this.cheerAt[axis]);
      const transform = ["none", `translate(${x}px, ${y}px) rotate(${x}deg)`];
      scrap.animate({ transform, opacity: [1, 1, 0] }, { duration: 1300, easing: "ease-out" });
      return scrap;
    });
    const size = Math.min(68, (this.layout.tray[2] - this.layout.tray[0]) / 5.5);
    const cheer = draw({ kind: "text", text: "Ubongo!", size });
    this.party.append(...confetti, svg("g", { class: "pk-ubongo" }, cheer));
  }
}
