// What the slides share.

import { html } from "../shared/dom.js";

export const COLOURS = ["#ffd45e", "#59c5c7", "#ff8f70", "#b5a0e0"];
const NAMES = ".news, .name, .lanes b, .trees b, .badges span, .pk-seat-name, .pk-open-hand > b";
const SMALLEST = 5; // pixels

/** A slide with its heading, and beside that a line of `news`. */
export function slideOf(title, news, ...content) {
  return html("section", {}, html("header", {}, html("h1", {}, title), news), ...content);
}

export const newsLine = (text = "") => html("p", { class: "news", role: "status" }, text);

/** A badge for each name. */
export function badgesOf(names) {
  const badges = names.map((name, i) =>
    html("span", { style: `--colour: ${COLOURS[i % COLOURS.length]}; --turn: ${i}` }, name)
  );
  return html("div", { class: "badges", "data-many": names.length > 20 }, badges);
}

/** Make each name that is too long for its place smaller, until all of it shows. */
export function fitNames(slide) {
  for (const name of slide.querySelectorAll(NAMES)) {
    name.style.fontSize = "";
    let size = parseFloat(getComputedStyle(name).fontSize);
    while (name.scrollWidth > name.clientWidth && size > SMALLEST) {
      name.style.fontSize = `${--size}px`;
    }
  }
}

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
