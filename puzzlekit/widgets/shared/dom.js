// Makes and changes elements. A string child is always text, never markup.

/** @typedef {Record<string, any>} Attributes `onclick` adds a listener; false and null are left out. */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {any[]} children
 */
export function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isThere(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(isThere));
  return element;
}

const isThere = (value) => value !== false && value != null;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A plain box, with the classes that give it its look. */
export const div = (classes, ...children) => html("div", { class: classes }, ...children);

/**
 * @param {any} content
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(content, onclick, attributes = {}) {
  return html("button", { type: "button", class: "pk-button", onclick, ...attributes }, content);
}

/**
 * Change a text only if it differs, so that a screen reader does not read it out again.
 * @param {Node} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const lastShown = new WeakMap();

/**
 * Replace an element's children by `build()`, but only if the data `shown` has changed.
 * The keyboard keeps its place among the buttons, and never falls back to the notebook.
 * @param {Element} element
 * @param {unknown} shown
 * @param {() => any[]} build
 */
export function refill(element, shown, build) {
  const key = JSON.stringify(shown ?? null);
  if (lastShown.get(element) === key) return;
  lastShown.set(element, key);
  const place = [...element.querySelectorAll("button")].findIndex((b) => b.matches(":focus"));
  const hadFocus = element.querySelector(":focus");
  element.replaceChildren(...build().filter(Boolean));
  if (!hadFocus) return;
  const heir = [...element.querySelectorAll("button")].slice(0, place + 1).at(-1);
  const frame = /** @type {HTMLElement} */ (element.closest(".pk-widget"));
  (heir ?? frame).focus({ preventScroll: true });
}

/**
 * Where a pointer event happened, in the coordinates of an SVG element.
 * @param {SVGGraphicsElement} element
 * @param {{clientX: number, clientY: number}} event
 */
export function pointIn(element, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
  return [x, y];
}

/** Tell a listener an element's width and height whenever they change, unless it is hidden. */
export function onResize(element, listener) {
  new ResizeObserver(([{ contentRect: { width, height } }]) => {
    if (width && height) listener([width, height]);
  }).observe(element);
}

/** Text in which the words between backticks are code. */
export function withCode(text) {
  return text.split("`").map((part, place) => (place % 2 ? html("code", {}, part) : part));
}

/**
 * A line that lists keys, such as [["R", "turn"]]. It can be seen only while they work.
 * @param {string[][]} pairs
 */
export function keyHelp(pairs) {
  const parts = pairs.map(([key, what]) => html("span", {}, html("kbd", {}, key), ` ${what}`));
  return div("pk-note pk-keys", parts);
}

/** Has the user asked for less to move on the screen? */
export const wantsLessMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
