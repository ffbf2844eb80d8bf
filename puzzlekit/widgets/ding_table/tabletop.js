// The green tabletop of DING!, with its seats, piles, verdict and log. The replay uses it too.

import { div, html, refill, setText, svg, wantsLessMotion } from "../shared/dom.js";
import { cardName, chip } from "../scene/cards.js";
import { draw as drawItem, group } from "../scene/render.js";

const TABLE = { width: 600, height: 240, across: 230, down: 95 };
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

function seatPlate(scene, { name, count, holds, says }, seat) {
  const hasTurn = seat === scene.turn;
  const hasCalled = scene.move.called && scene.move.seat === seat;
  const [x, y] = onRing(placeOf(scene, seat), scene.seats.length);
  const style = `--x: ${(100 * x) / TABLE.width}cqw; top: ${(100 * y) / TABLE.height}%`;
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
  return drawItem(group([{ kind: "lines", runs: [points] }, group([head])], { role }));
}

function arrows(scene) {
  const { seats, move } = scene;
  const role = (seat) => (move.jumped && seat === move.seat ? "jump" : "way");
  return seats.map((_, seat) => arrow(placeOf(scene, seat), seats.length, role(seat)));
}

/** Is this one of the cards by which a call has just been judged? */
export function isConcerned(card, { verdict }) {
  return Boolean(verdict?.fresh) && verdict.cards.some(({ name }) => name === card.name);
}

/** The attributes by which a style sheet marks a card in a hand. */
export function marks(card) {
  const names = ["playable", "callable", "new", "concerned"];
  return Object.fromEntries(names.map((name) => [`data-${name}`, card[name]]));
}

const marked = (card, scene) => chip(card, { "data-concerned": isConcerned(card, scene) });

function discards(scene) {
  const spread = scene.pile.slice(-scene.spread);
  const chips = spread.map((card) => marked(card, scene));
  chips.at(-1).classList.add("pk-top");
  chips.at(-1).append(html("small", {}, spread.at(-1).colour));
  return chips;
}

function verdictBox({ verdict, stamp, who, why, cards, then, fresh }, say) {
  const label = say("evidence for the verdict");
  const evidence = { class: "pk-evidence", role: "group", "aria-label": label };
  return html(
    "div",
    { class: "pk-verdict", "data-verdict": verdict, "data-fresh": fresh },
    html("b", {}, html("span", { class: "pk-stamp" }, stamp), " ", who),
    html("div", {}, why),
    cards.length > 0 && html("div", evidence, cards.map((card) => chip(card))),
    div("pk-then", then),
  );
}

const welcomeBox = (lines) => div("pk-welcome", lines.map((line) => html("span", {}, line)));

function logLines({ log, verdict }) {
  return log.map(({ moment, text, why, counts }) =>
    html(
      "li",
      { "data-counts": counts },
      text,
      why && moment !== verdict?.moment && html("small", {}, why),
    )
  );
}

/** Let an element fly to where it is now, from the middle of another; or `back` again. */
function flyFrom(origin, element, back = false) {
  if (wantsLessMotion()) return Promise.resolve();
  const [from, to] = [origin, element].map((each) => each.getBoundingClientRect());
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  const away = { transform: `translate(${x}px, ${y}px) rotate(-14deg) scale(0.45)` };
  const frames = back ? [{ transform: "none" }, away] : [away, { transform: "none" }];
  return element.animate(frames, { duration: 380, easing: "ease-out" }).finished.catch(() => {});
}

/**
 * The table and the column beside it. `welcome` stands in the column until the first call.
 * `onMove` hears of each play, draw or call as it is first shown.
 */
export function makeTabletop(say, dialog, { onDraw = null, onMove = null, welcome = null } = {}) {
  let scene = null;
  const ring = svg("svg", {
    viewBox: `0 0 ${TABLE.width} ${TABLE.height}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  const seats = html("div");
  const [toDraw, laid] = [html("small"), html("small")];
  const fan = html("span", { class: "pk-discards" });
  const stock = html(
    onDraw ? "button" : "span",
    { class: "pk-pile pk-stock", onclick: onDraw },
    html("span", { class: "pk-back", "aria-hidden": "true" }, "DING!"),
    toDraw,
  );
  const pile = html("button", { class: "pk-pile", onclick: showPile }, fan, laid);
  const ending = html("div", { class: "pk-ending", role: "status" });
  const verdict = html("div", { "aria-live": "polite" });
  const log = html("ol", { class: "pk-log", "aria-label": say("What has happened, newest first") });
  const spoken = html("div", { class: "pk-unseen", "aria-live": "polite" });
  const piles = div("pk-piles", stock, pile);
  const side = div("pk-side", verdict, log, spoken);
  const table = div("pk-tabletop", ring, piles, seats, ending);

  function showPile() {
    const all = scene.pile.map((card) => marked(card, scene)).reverse();
    dialog.open(say("The discard pile, from the top down"), div("pk-row", all));
  }

  function animate(move) {
    onMove?.(move);
    const plate = seats.children[move.seat];
    if (move.laid) flyFrom(plate, fan.lastChild);
    if (!move.drew) return;
    const flier = stock.appendChild(html("span", { class: "pk-back pk-flier" }));
    flyFrom(plate, flier, true).then(() => flier.remove());
  }

  function draw(next) {
    const moved = scene && next.move.moment > scene.move.moment;
    if (scene?.moment !== next.moment) log.scrollTop = side.scrollTop = 0;
    scene = next;
    refill(ring, [scene.seats.length, scene.move], () => arrows(scene));
    refill(
      seats,
      [scene.seats, scene.styles, scene.turn, scene.move],
      () => scene.seats.map((each, seat) => seatPlate(scene, each, seat)),
    );
    refill(fan, [scene.pile, scene.verdict], () => discards(scene));
    refill(verdict, scene.verdict, () => [
      scene.verdict ? verdictBox(scene.verdict, say) : welcome && welcomeBox(welcome),
    ]);
    refill(log, scene.log, () => logLines(scene));
    setText(toDraw, say("Draw ({count})", { count: scene.toDraw }));
    setText(laid, scene.pileCaption);
    setText(ending, scene.ending ?? "");
    refill(spoken, scene.moment, () => [scene.log[0].text]);
    const name = cardName(scene.pile.at(-1));
    pile.ariaLabel = say("See the discards. The top card is the {name}.", { name });
    stock.toggleAttribute("data-marked", Boolean(scene.mustDraw));
    stock.toggleAttribute("data-empty", scene.toDraw === 0);
    if (moved) animate(scene.move);
  }
  return { element: div("pk-scene", table, side), side, draw, showPile };
}
