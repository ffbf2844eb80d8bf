// Draws a scene's cards. They are HTML, so that a condition wraps to fit the room that it gets.

import { html } from "../shared/dom.js";

const colours = (card) => `--fill: ${card.fill}; --ink: ${card.ink}`;

/** What a player calls a card. Its `name` is for Python, and is always English. */
export const cardName = (card) => `${card.colour} ${card.number}`;

/** The number, symbol, colour and condition. */
export function cardFace(card) {
  const head = [
    html("b", {}, card.number),
    html("span", { class: "pk-symbol" }, card.symbol),
    html("small", { style: `--letters: ${card.colour.length}` }, card.colour),
  ];
  return [
    html("span", { class: "pk-card-head" }, head),
    html("span", { class: "pk-condition" }, card.condition),
  ];
}

/** A whole card, which holds its face unless it is given other `content`. */
export function wholeCard(card, attributes = {}, content = cardFace(card)) {
  return html("div", { class: "pk-card", style: colours(card), ...attributes }, content);
}

/**
 * A small card: its number and symbol.
 * @param {"span" | "button"} tag
 */
export function chip(card, attributes = {}, tag = "span") {
  const title = `${cardName(card)}: ${card.condition}`;
  const look = { class: "pk-chip", style: colours(card), title, "aria-label": title };
  return html(tag, { ...look, ...attributes }, html("b", {}, card.number), card.symbol);
}
