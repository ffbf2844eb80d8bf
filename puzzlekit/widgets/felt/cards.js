// How a card of DING! is drawn: whole, or as a small chip.

import { html } from "../shared/dom.js";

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

/** @param {"span" | "button"} tag */
export function chip(card, attributes = {}, tag = "span") {
  const title = `${card.name}: ${card.condition}`;
  const look = { class: "pk-chip", style: paint(card), title, "aria-label": title };
  return html(tag, { ...look, ...attributes }, html("b", {}, card.number), card.symbol);
}

/** Is this one of the cards by which a call has just been judged? */
export function isConcerned(card, { verdict }) {
  return Boolean(verdict?.fresh) && verdict.cards.some(({ name }) => name === card.name);
}
