// The ring of seats, and the arrows between them.

import { html, svg } from "../shared/dom.js";

export const FELT = { width: 600, height: 240, across: 230, down: 95 };
const PLATE = { across: 68, down: 27 }; // from the middle of a seat to just outside its edge

/** Pulls a circle out towards its corners, which leaves the piles more room. */
const squarer = (value, power) => Math.sign(value) * Math.abs(value) ** power;

/** A point on the ring of seats. Seat 0 is at the bottom, and they go round clockwise. */
function onRing(seat, seats) {
  const angle = Math.PI / 2 + (2 * Math.PI * seat) / seats;
  return [
    FELT.width / 2 + FELT.across * squarer(Math.cos(angle), 0.8),
    FELT.height / 2 + FELT.down * squarer(Math.sin(angle), 0.6),
  ];
}

export function seatPlate(scene, { name, count, holds, says }, seat, shout) {
  const hasTurn = seat === scene.turn;
  const hasCalled = scene.move.called && scene.move.seat === seat;
  const [x, y] = onRing(seat, scene.seats.length);
  const style = `left: ${(100 * x) / FELT.width}%; top: ${(100 * y) / FELT.height}%`;
  const side = seat === 0 ? "bottom" : y < FELT.height / 4 && "top";
  const backs = Array.from({ length: Math.min(count, 10) }, () => html("i"));
  return html(
    "div",
    { class: "pk-seat", style, "aria-current": hasTurn && "true" },
    html("b", { class: "pk-seat-name" }, count === 0 && "★ ", name),
    html("small", {}, scene.styles?.[seat] ?? ""),
    html("span", { class: "pk-fan" }, backs),
    html("b", { class: "pk-seat-count", "aria-label": holds }, count),
    hasCalled && html("div", { class: "pk-shout" }, shout),
    says && html("div", { class: "pk-bubble", "data-side": side }, says),
  );
}

/** An arrow round the table from one seat to the next, stopping short of both. */
function arrow(seat, seats, attributes) {
  const ends = [onRing(seat, seats), onRing(seat + 1, seats)];
  const isClear = ([x, y]) =>
    ends.every(([a, b]) => Math.abs(x - a) > PLATE.across || Math.abs(y - b) > PLATE.down);
  const points = Array.from({ length: 80 }, (_, i) => onRing(seat + i / 80, seats)).filter(isClear);
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const turn = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  return svg(
    "g",
    attributes,
    svg("path", { d: `M${points.join("L")}` }),
    svg("path", { d: "M-9,-7L0,0L-9,7", transform: `translate(${x} ${y}) rotate(${turn})` }),
  );
}

export function arrows({ seats, move }) {
  const caller = move.jumped ? move.seat : null;
  return seats.map((_, seat) =>
    arrow(seat, seats.length, { class: seat === caller ? "pk-jump" : "pk-way" })
  );
}
