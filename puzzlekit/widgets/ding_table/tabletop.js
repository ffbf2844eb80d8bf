// The green tabletop of DING!, with its seats, piles, verdict and log. The replay uses it too.

import { div, html, refill, setText, svg, wantsLessMotion } from "../shared/dom.js";
import { cardName, chip } from "../scene/cards.js";
import { arrows, seatPlate, TABLE } from "./seats.js";

/** Is this one of the cards by which a call has just been judged? */
export function isConcerned(card, { verdict }) {
  return Boolean(verdict?.fresh) && verdict.cards.some(({ name }) => name === card.name);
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

function welcomeBox(lines) {
  return div("pk-welcome", lines.map((line) => html("span", {}, line)));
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
