// The ring of seats, and the arrows between them.

import { draw, group } from "../scene/render.js";
import { div, html } from "../shared/dom.js";

export const TABLE = { width: 600, height: 240, across: 230, down: 95 };
const PLATE = { across: 68, down: 27 }; // from the middle of a seat to just outside its edge

/** Pulls a circle out towards its corners, which leaves the piles more room. */
const squarer = (value, power) => Math.sign(value) * Math.abs(value) ** power;

/** A point on the ring of seats. Place 0 is at the bottom, and they go round clockwise. */
function onRing(seat, seats) {
  const angle = Math.PI / 2 + (2 * Math.PI * seat) / seats;
  return [
    TABLE.width / 2 + TABLE.across * squarer(Math.cos(angle), 0.8),
    TABLE.height / 2 + TABLE.down * squarer(Math.sin(angle), 0.6),
  ];
}

/** The seat whose page this is sits at the bottom. */
const placeOf = ({ reader, seats }, seat) => (seat - (reader ?? 0) + seats.length) % seats.length;

export function seatPlate(scene, { name, count, holds, says }, seat) {
  const hasTurn = seat === scene.turn;
  const hasCalled = scene.move.called && scene.move.seat === seat;
  const [x, y] = onRing(placeOf(scene, seat), scene.seats.length);
  const style = `left: ${(100 * x) / TABLE.width}%; top: ${(100 * y) / TABLE.height}%`;
  const side = placeOf(scene, seat) === 0 ? "bottom" : y < TABLE.height / 4 && "top";
  const backs = Array.from({ length: Math.min(count, 10) }, () => html("i"));
  return html(
    "div",
    { class: "pk-seat", style, "aria-current": hasTurn && "true" },
    html("b", { class: "pk-seat-name pk-clipped" }, count === 0 && "★ ", name),
    html("small", { class: "pk-clipped" }, scene.styles?.[seat] ?? ""),
    html("span", { class: "pk-fan" }, backs),
    html("b", { class: "pk-seat-count", "aria-label": holds }, count),
    hasCalled && div("pk-shout", "DING!"),
    says && html("div", { class: "pk-bubble", "data-side": side }, says),
  );
}

/** An arrow round the table from one seat to the next, stopping short of both. */
function arrow(seat, seats, role) {
  const ends = [onRing(seat, seats), onRing(seat + 1, seats)];
  const isClear = ([x, y]) =>
    ends.every(([a, b]) => Math.abs(x - a) > PLATE.across || Math.abs(y - b) > PLATE.down);
  const points = Array.from({ length: 80 }, (_, i) => onRing(seat + i / 80, seats)).filter(isClear);
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const heading = Math.atan2(y - fromY, x - fromX);
  const barb = (angle) => [x - 11 * Math.cos(heading + angle), y - 11 * Math.sin(heading + angle)];
  const head = { kind: "lines", runs: [[barb(0.66), [x, y], barb(-0.66)]] };
  return draw(group([{ kind: "lines", runs: [points] }, group([head])], { role }));
}

export function arrows(scene) {
  const { seats, move } = scene;
  const role = (seat) => (move.jumped && seat === move.seat ? "jump" : "way");
  return seats.map((_, seat) => arrow(placeOf(scene, seat), seats.length, role(seat)));
}
