// The learner's hand. A card stays the same element while it is held, so no tap is ever lost.

import { cardFace, paint } from "../felt/felt.js";
import { html } from "../shared/dom.js";

const ONE_ROW = 10; // With more cards than this, they shrink and lie in rows.

export function makeHand(root, { onPlay, onCall }) {
  const element = html("div", { class: "pk-hand", role: "group", "aria-label": "Your hand" });
  const held = new Map();
  let names = [];
  let chosen = null; // the card that the keys act on

  function makeCard(card) {
    const { name, condition } = card;
    const face = { class: "pk-face", "aria-label": `Play the ${name}: ${condition}` };
    const bell = { class: "pk-bell", "aria-label": `Call DING! with the ${name}` };
    // The second half of a double click would land on the next card, and cost a penalty.
    const once = (action) => (event) => event.detail > 1 || action(name);
    return html(
      "div",
      { class: "pk-card", style: paint(card), "data-card": name },
      html("button", { ...face, tabindex: -1, onclick: once(onPlay) }, cardFace(card)),
      html("button", { ...bell, tabindex: -1, onclick: once(onCall) }, "DING!"),
      html("span", { class: "pk-tag" }),
    );
  }

  function mark(each, card, scene) {
    const advice = [card.playable && "play", card.callable && "call"].filter(Boolean).join(" or ");
    each.toggleAttribute("data-playable", card.playable);
    each.toggleAttribute("data-callable", card.callable);
    each.querySelector(".pk-tag").textContent = advice ? `✔ ${advice}` : card.new ? "new" : "";
    each.querySelector(".pk-bell").hidden = !scene.calls;
    for (const part of each.querySelectorAll("button")) part.disabled = scene.stopped;
  }

  function draw(scene) {
    const place = names.indexOf(chosen);
    names = scene.hand.map((card) => card.name);
    for (const [name, each] of held) {
      if (names.includes(name)) continue;
      held.delete(name);
      each.remove();
    }
    scene.hand.forEach((card, index) => {
      if (!held.has(card.name)) held.set(card.name, makeCard(card));
      const each = held.get(card.name);
      if (element.children[index] !== each) element.insertBefore(each, element.children[index]);
      mark(each, card, scene);
    });
    const inRows = names.length > ONE_ROW;
    element.toggleAttribute("data-rows", inRows);
    const columns = inRows ? Math.min(ONE_ROW, Math.ceil(names.length / 2)) : names.length;
    element.style.setProperty("--columns", Math.max(1, columns));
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

  /** A key's action on the chosen card. With none chosen yet, the key chooses the first. */
  const withChosen = (action) => () => (chosen ? action(chosen) : move(1));
  return { element, draw, move, play: withChosen(onPlay), call: withChosen(onCall) };
}
