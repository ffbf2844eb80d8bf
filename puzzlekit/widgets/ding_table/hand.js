// The player's hand.

import { cardFace, cardName, wholeCard } from "../scene/cards.js";
import { html, refill } from "../shared/dom.js";
import { isConcerned, marks } from "./tabletop.js";

const NARROWEST = 90; // pixels for a card and its gap. Any less, and the cards lie in rows.
const IN_SIGHT = 0.95; // the share of the hand that must be on the screen

function tag(card, say) {
  if (card.playable) return card.callable ? say("✔ play or call") : say("✔ play");
  if (card.callable) return say("✔ call");
  return card.new ? say("new") : "";
}

export function makeHand({ root, say }, { onPlay, onCall, onSight }) {
  const element = html("div", { class: "pk-hand", role: "group", "aria-label": say("Your hand") });
  let names = [];
  let chosen = null; // the card that the keys act on
  let inSight = true;

  function makeCard(card, calls) {
    const { name, condition } = card;
    const blanks = { name: cardName(card), condition };
    const face = { class: "pk-face", "aria-label": say("Play the {name}: {condition}", blanks) };
    const call = { class: "pk-call", "aria-label": say("Call DING! with the {name}", blanks) };
    return wholeCard(card, { "data-card": name, ...marks(card) }, [
      html("button", { ...face, tabindex: -1, onclick: () => onPlay(name) }, cardFace(card)),
      calls && html("button", { ...call, tabindex: -1, onclick: () => onCall(name) }, "DING!"),
      html("span", { class: "pk-tag" }, tag(card, say)),
    ]);
  }

  function arrange() {
    const fitting = Math.max(1, Math.floor(element.offsetWidth / NARROWEST));
    const rows = Math.ceil(names.length / fitting);
    element.toggleAttribute("data-rows", rows > 1);
    element.style.setProperty("--columns", String(Math.ceil(names.length / rows) || 1));
    const below = element.scrollHeight - element.clientHeight - element.scrollTop;
    element.toggleAttribute("data-more", below > 8); // More than the padding is out of sight.
  }
  element.addEventListener("scroll", arrange);

  function draw(scene) {
    const place = names.indexOf(chosen);
    names = scene.hand.map((card) => card.name);
    const cards = scene.hand.map((card) => ({ ...card, concerned: isConcerned(card, scene) }));
    if (element.matches(":focus-within")) root.focus({ preventScroll: true });
    refill(element, cards, () => cards.map((card) => makeCard(card, scene.calls)));
    arrange();
    if (chosen) choose(names.includes(chosen) ? chosen : names[place] ?? names.at(-1));
  }

  function choose(name) {
    chosen = name;
    element.querySelector("[data-chosen]")?.removeAttribute("data-chosen");
    const card = element.children[names.indexOf(name)];
    card?.setAttribute("data-chosen", "");
    root.ariaActiveDescendantElement = card?.firstChild;
  }

  function move(by) {
    root.focus({ preventScroll: true });
    const from = chosen ? names.indexOf(chosen) : Math.min(0, -by);
    choose(names.at((from + by) % names.length));
    element.querySelector("[data-chosen]")?.scrollIntoView({ block: "nearest" });
  }

  const observers = [
    new ResizeObserver(() => requestAnimationFrame(arrange)),
    new IntersectionObserver((entries) => {
      inSight = entries.at(-1).intersectionRatio >= IN_SIGHT;
      onSight();
    }, { threshold: IN_SIGHT }),
  ];
  observers.forEach((each) => each.observe(element));

  /** A key's action on the chosen card. With none chosen yet, the key chooses the first. */
  const withChosen = (action) => () => (chosen ? action(chosen) : move(1));
  return {
    element,
    draw,
    move,
    play: withChosen(onPlay),
    call: withChosen(onCall),
    isInSight: () => inSight,
    stop: () => observers.forEach((each) => each.disconnect()),
  };
}
