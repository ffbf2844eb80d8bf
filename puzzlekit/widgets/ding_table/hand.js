// The learner's hand. A card stays the same element for as long as it is held.

import { cardFace, cardName, wholeCard } from "../scene/cards.js";
import { html, setText } from "../shared/dom.js";
import { isConcerned } from "./tabletop.js";

const NARROWEST = 91; // pixels for a card and its gap. Any less, and the cards lie in rows.
const IN_SIGHT = 0.95; // the share of the hand that must be on the screen

function tag(card, say) {
  if (card.playable) return card.callable ? say("✔ play or call") : say("✔ play");
  if (card.callable) return say("✔ call");
  return card.new ? say("new") : "";
}

export function makeHand({ root, say }, { onPlay, onCall, onSight }) {
  const element = html("div", { class: "pk-hand", role: "group", "aria-label": say("Your hand") });
  const held = new Map();
  let names = [];
  let chosen = null; // the card that the keys act on
  let inSight = true;

  function makeCard(card) {
    const { name, condition } = card;
    const blanks = { name: cardName(card), condition };
    const face = { class: "pk-face", "aria-label": say("Play the {name}: {condition}", blanks) };
    const call = { class: "pk-call", "aria-label": say("Call DING! with the {name}", blanks) };
    return wholeCard(card, { "data-card": name }, [
      html("button", { ...face, tabindex: -1, onclick: () => onPlay(name) }, cardFace(card)),
      html("button", { ...call, tabindex: -1, onclick: () => onCall(name) }, "DING!"),
      html("span", { class: "pk-tag" }),
    ]);
  }

  function mark(each, card, scene) {
    each.toggleAttribute("data-playable", card.playable);
    each.toggleAttribute("data-callable", card.callable);
    each.toggleAttribute("data-concerned", isConcerned(card, scene));
    setText(each.querySelector(".pk-tag"), tag(card, say));
    each.querySelector(".pk-call").hidden = !scene.calls;
  }

  function arrange() {
    const fitting = Math.max(1, Math.floor(element.offsetWidth / NARROWEST));
    const rows = Math.ceil(names.length / fitting);
    element.toggleAttribute("data-rows", rows > 1);
    element.style.setProperty("--columns", String(Math.ceil(names.length / rows) || 1));
  }

  function draw(scene) {
    const place = names.indexOf(chosen);
    names = scene.hand.map((card) => card.name);
    for (const [name, each] of held) {
      if (names.includes(name)) continue;
      held.delete(name);
      if (each.contains(document.activeElement)) root.focus({ preventScroll: true });
      each.remove();
    }
    scene.hand.forEach((card, index) => {
      if (!held.has(card.name)) held.set(card.name, makeCard(card));
      const each = held.get(card.name);
      if (element.children[index] !== each) element.insertBefore(each, element.children[index]);
      mark(each, card, scene);
    });
    arrange();
    if (chosen && !held.has(chosen)) choose(Math.min(place, names.length - 1));
  }

  function choose(index) {
    chosen = names[index] ?? null;
    for (const [name, each] of held) each.toggleAttribute("data-chosen", name === chosen);
    const face = held.get(chosen)?.firstChild;
    if (!face) return;
    root.ariaActiveDescendantElement = face;
    face.scrollIntoView({ block: "nearest" });
  }

  function move(by) {
    root.focus({ preventScroll: true });
    const from = chosen ? names.indexOf(chosen) : Math.min(0, -by);
    choose((from + by + names.length) % names.length);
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
