// A league's page: a few slides, on a stage that is scaled to fill the screen.

import { button, div, html } from "../shared/dom.js";
import { decidingGame, drawingLots, finalScore, opening, race, table } from "./slides.js";

const STAGE = { width: 1280, height: 720 };
const NAMES = ".news, .name, .lanes b, .trees b, .badges span, .pk-seat-name, .pk-open-hand > b";
const SMALLEST = 5; // pixels
const league = JSON.parse(document.getElementById("league").textContent);

/**
 * Each makes a slide. Its `step` shows a little more, and says whether there was any.
 * @type {((league: any, stage: HTMLElement) => {
 *   element: HTMLElement, step?: () => boolean, stop?: () => void, keys?: any,
 * })[]}
 */
const slides = [
  opening,
  table,
  ...(league.lots ? [drawingLots] : []),
  ...(league.final ? [finalScore, decidingGame] : []),
  ...(league.race ? [race] : []),
];
let [number, slide] = [0, null];

const holder = div("slide");
const back = button("‹ Back", () => show(number - 1));
const all = button("Show all", showAll);
const onward = button("Next ›", next, { class: "pk-button forward" });
const wide = button("Full screen", toggleFullScreen, { hidden: !document.fullscreenEnabled });
const stage = html("main", {}, holder, html("nav", {}, wide, back, all, onward));

function show(wanted) {
  if (wanted < 0 || wanted >= slides.length) return;
  slide?.stop?.();
  stage.querySelector(".confetti")?.remove();
  [number, slide] = [wanted, slides[wanted](league, stage)];
  holder.replaceChildren(slide.element);
  back.disabled = number === 0;
  all.disabled = !slide.step;
}

function next() {
  if (!slide.step?.()) show(number + 1);
}

function showAll() {
  while (slide.step?.());
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function fit() {
  stage.style.scale = `${Math.min(innerWidth / STAGE.width, innerHeight / STAGE.height)}`;
}

/** Make each name that is too long for its place smaller, until all of it shows. */
function fitNames(slide) {
  for (const name of slide.querySelectorAll(NAMES)) {
    name.style.fontSize = "";
    let size = parseFloat(getComputedStyle(name).fontSize);
    while (name.scrollWidth > name.clientWidth && size > SMALLEST) {
      name.style.fontSize = `${--size}px`;
    }
  }
}

const previous = () => show(number - 1);
const KEYS = {
  " ": next,
  ArrowRight: next,
  PageDown: next,
  ArrowLeft: previous,
  PageUp: previous,
  End: showAll,
  f: toggleFullScreen,
};

addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && document.activeElement.matches("button");
  const action = slide.keys?.[event.key] ?? KEYS[event.key];
  if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) action();
});
// After a click or a tap on a button, the space bar belongs to the slides again.
addEventListener("click", (event) => {
  if (event.detail) /** @type {HTMLElement} */ (document.activeElement).blur();
});
addEventListener("resize", fit);
new MutationObserver(() => fitNames(holder)).observe(holder, { childList: true, subtree: true });
document.body.append(stage);
fit();
show(0);
