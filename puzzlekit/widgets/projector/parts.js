// What the slides share.

import { html } from "../shared/dom.js";

export const COLOURS = ["#ffd45e", "#59c5c7", "#ff8f70", "#b5a0e0"];

/** A slide with its heading, and beside that a line of `news`. */
export function slideOf(title, news, ...content) {
  return html("section", {}, html("header", {}, html("h1", {}, title), news), ...content);
}

export const newsLine = (text = "") => html("p", { class: "news", role: "status" }, text);

/** Announce a winner, with confetti. */
export function celebrate(stage, news, text) {
  news.textContent = text;
  news.classList.add("cheer");
  const pieces = Array.from({ length: 110 }, (_, i) =>
    html("i", {
      style: `left: ${Math.random() * 100}%; background: ${COLOURS[i % COLOURS.length]};
        animation-delay: ${Math.random() * 1.2}s; animation-duration: ${2 + Math.random() * 2}s`,
    }));
  stage.querySelector(".confetti")?.remove();
  stage.append(html("div", { class: "confetti", "aria-hidden": "true" }, pieces));
}
