// The green table of DING!, with its seats, piles, verdict and log. The replay uses it too.

import { button, html, refill, svg } from "../shared/dom.js";

const FELT = { width: 690, height: 300, across: 278, down: 120 };
const PLATE = { across: 70, down: 31 }; // from the middle of a seat to just outside its edge
const STAMPS = { upheld: "✔ Upheld", false: "✘ False", "too late": "◷ Too late" };
const SHOWN_DISCARDS = 6; // No condition on the top cards looks deeper.

export function paint(card) {
  return `--fill: ${card.fill}; --ink: ${card.ink}`;
}

export function cardFace(card) {
  return [
    html(
      "span",
      { class: "pk-card-head" },
      html("b", {}, card.number),
      html("span", { class: "pk-symbol" }, card.symbol),
      html("small", {}, card.colour),
    ),
    html("span", { class: "pk-condition" }, card.condition),
  ];
}

export function chip(card, attributes = {}, tag = "span") {
  const title = `${card.name}: ${card.condition}`;
  const look = { class: "pk-chip", style: paint(card), title, "aria-label": title };
  return html(tag, { ...look, ...attributes }, html("b", {}, card.number), card.symbol);
}

function cards(count) {
  return `${count} ${count === 1 ? "card" : "cards"}`;
}

/** A point on the ring of seats. Seat 0 is at the bottom, and they go round clockwise. */
function onRing(seat, seats) {
  const angle = Math.PI / 2 + (2 * Math.PI * seat) / seats;
  return [
    FELT.width / 2 + FELT.across * Math.cos(angle),
    FELT.height / 2 + FELT.down * Math.sin(angle),
  ];
}

function placed([x, y]) {
  return `left: ${(100 * x) / FELT.width}%; top: ${(100 * y) / FELT.height}%`;
}

function seatPlate(scene, { name, count, says }, seat) {
  const hasTurn = seat === scene.turn;
  const hasCalled = scene.move.called && scene.move.seat === seat;
  const place = onRing(seat, scene.seats.length);
  const side = seat === 0 ? "bottom" : place[1] < FELT.height / 4 && "top";
  const backs = Array.from({ length: Math.min(count, 10) }, () => html("i"));
  return html(
    "div",
    { class: "pk-seat", style: placed(place), "aria-current": hasTurn && "true" },
    html(
      "div",
      { class: "pk-seat-name", title: name },
      html("b", {}, hasTurn && "▶ ", count === 0 && "★ ", name),
      html("small", {}, scene.styles?.[seat] ?? ""),
    ),
    html(
      "div",
      { class: "pk-seat-cards" },
      html("span", { class: "pk-fan" }, backs),
      html("b", { "aria-label": cards(count) }, count),
    ),
    hasCalled && html("div", { class: "pk-shout" }, "DING!"),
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

function arrows({ seats, move }) {
  const caller = move.jumped ? move.seat : null;
  return seats.map((_, seat) =>
    arrow(seat, seats.length, { class: seat === caller ? "pk-jump" : "pk-way" })
  );
}

function discards(pile) {
  const below = pile.slice(-SHOWN_DISCARDS, -1);
  const top = pile.at(-1);
  return [
    ...below.map((card) => chip(card, { class: "pk-chip pk-under" })),
    html("span", { class: "pk-card pk-top", style: paint(top) }, cardFace(top)),
  ];
}

function verdictBox({ verdict, who, why, then, fresh }) {
  return html(
    "div",
    { class: "pk-verdict", "data-verdict": verdict, "data-fresh": fresh },
    html("div", {}, html("b", { class: "pk-stamp" }, STAMPS[verdict]), " ", html("b", {}, who)),
    html("div", {}, why),
    html("div", { class: "pk-then" }, then),
  );
}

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

/** Let an element fly to where it is now, from the middle of another. */
function flyFrom(origin, element, { delay = 0, back = false } = {}) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return Promise.resolve();
  const [from, to] = [origin, element].map((each) => each.getBoundingClientRect());
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  const away = { transform: `translate(${x}px, ${y}px) rotate(-14deg) scale(0.45)` };
  const frames = back ? [{ transform: "none" }, away] : [away, { transform: "none" }];
  return element.animate(frames, { duration: 380, delay, easing: "ease-out" }).finished;
}

/** A sheet that lies over the table until it is closed. */
function makeSheet(root, onToggle) {
  const element = html("div", { class: "pk-sheet", role: "dialog", hidden: true });
  function close() {
    if (element.hidden) return;
    element.hidden = true;
    root.focus({ preventScroll: true });
    onToggle();
  }
  function open(title, ...content) {
    const closer = button("Close", close);
    const head = html("div", { class: "pk-row" }, html("b", {}, title), closer);
    element.replaceChildren(head, ...content);
    element.setAttribute("aria-label", title);
    element.hidden = false;
    (element.querySelector("[data-first]") ?? closer).focus({ preventScroll: true });
    onToggle();
  }
  return { element, open, close, isOpen: () => !element.hidden };
}

/** The table and the column beside it. `welcome` stands in the column until the first call. */
export function makeFelt(root, { onDraw, welcome, onSheet = () => {} }) {
  let scene = null;
  const sheet = makeSheet(root, onSheet);
  const ring = svg("svg", {
    viewBox: `0 0 ${FELT.width} ${FELT.height}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  const seats = html("div");
  const back = html("span", { class: "pk-back" }, "DING!");
  const [toDraw, laid] = [html("small"), html("small")];
  const fan = html("span", { class: "pk-discards" });
  const stock = html(
    onDraw ? "button" : "span",
    { class: "pk-pile pk-stock", onclick: onDraw },
    back,
    toDraw,
  );
  const pile = html("button", { class: "pk-pile", onclick: showPile }, fan, laid);
  const ending = html("div", { class: "pk-ending", role: "status" });
  const verdict = html("div", { "aria-live": "polite" });
  const log = html("ol", { class: "pk-log", "aria-label": "What has happened, newest first" });
  const spoken = html("div", { class: "pk-spoken", "aria-live": "polite" });
  const piles = html("div", { class: "pk-piles" }, stock, pile);
  const element = html(
    "div",
    { class: "pk-scene" },
    html("div", { class: "pk-felt" }, ring, piles, seats, ending),
    html("div", { class: "pk-side" }, verdict, log, spoken),
    sheet.element,
  );

  function showPile() {
    const all = html("div", { class: "pk-row" }, scene.pile.map((card) => chip(card)).reverse());
    sheet.open(`The discard pile, from the top down: ${cards(scene.pile.length)}`, all);
  }

  function animate({ seat, laid, drew }) {
    const plate = seats.children[seat];
    if (laid) flyFrom(plate, fan.lastChild).catch(() => {});
    if (!drew) return;
    const flier = stock.appendChild(html("span", { class: "pk-back pk-flier" }));
    const land = () => flier.remove();
    flyFrom(plate, flier, { back: true }).then(land, land);
  }

  function draw(next) {
    const moved = scene && next.move.moment > scene.move.moment;
    if (scene?.moment !== next.moment) log.scrollTop = 0;
    scene = next;
    refill(ring, [scene.seats.length, scene.move], () => arrows(scene));
    refill(
      seats,
      [scene.seats, scene.turn, scene.move],
      () => scene.seats.map((each, seat) => seatPlate(scene, each, seat)),
    );
    refill(fan, scene.pile, () => discards(scene.pile));
    refill(verdict, [scene.verdict, scene.calls], () => [
      scene.verdict ? verdictBox(scene.verdict) : welcome?.(scene),
    ]);
    refill(log, scene.log, () => logLines(scene));
    toDraw.textContent = `Draw (${scene.toDraw})`;
    const bottom = scene.pile.length > SHOWN_DISCARDS ? `; bottom: ${scene.pile[0].name}` : "";
    laid.textContent = cards(scene.pile.length) + bottom;
    pile.ariaLabel = `See the discards. The top card is the ${scene.pile.at(-1).name}.`;
    stock.toggleAttribute("data-marked", Boolean(scene.mustDraw));
    stock.toggleAttribute("data-empty", scene.toDraw === 0);
    refill(ending, scene.ending, () => [scene.ending]);
    refill(spoken, scene.moment, () => [scene.log[0].text]);
    if (moved) animate(scene.move);
  }
  return { element, draw, sheet, showPile };
}

/** Run the action for a key. A button that was reached with Tab keeps Enter and the space bar. */
export function listenForKeys(root, sheet, actions) {
  root.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const pressesButton = event.target !== root && (key === "Enter" || key === " ");
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (modified || pressesButton || (key === "Enter" && event.shiftKey)) return;
    const action = sheet.isOpen() ? { Escape: sheet.close }[key] : actions[key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || key.startsWith("Arrow")) action();
  });
  // After a click or a tap, the keys belong to the table again.
  root.addEventListener("click", (event) => {
    if (event.detail && !sheet.isOpen()) root.focus({ preventScroll: true });
  });
}
