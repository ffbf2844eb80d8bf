// The frame that every widget's page is drawn in.

import { html } from "./dom.js";
import { passOnSave } from "./keys.js";
import { keepPresses } from "./presses.js";

/**
 * Put a widget's frame, `root`, into `el`. It keeps JupyterLab's shortcuts and menu away, and
 * shows Python's errors. Call `stop` when the view goes.
 * @param {any} model
 * @param {HTMLElement} el
 * @param {{name: string, label?: string}} options `label` is the word "label" unless given.
 */
export function mount(model, el, { name, label }) {
  /**
   * One of the sentences in the Python class's `WORDS`, with its {blanks} filled.
   * @param {string} key
   * @param {Record<string, string | number>} blanks
   * @returns {string}
   */
  function say(key, blanks = {}) {
    const sentence = model.get("_words")[key];
    if (sentence === undefined) throw new Error(`WORDS has no "${key}".`);
    return sentence.replace(/\{(\w+)\}/g, (_, blank) => {
      if (!(blank in blanks)) throw new Error(`"${key}" needs a value for {${blank}}.`);
      return blanks[blank];
    });
  }

  const root = html("div", {
    class: `pk-widget pk-${name}`,
    tabindex: 0,
    role: "group",
    "aria-label": label ?? say("label"),
    "data-lm-suppress-shortcuts": "true",
    // JupyterLab's shortcuts match whatever has the focus, so a button inside needs the mark too.
    onfocusin: (event) => event.target.setAttribute("data-lm-suppress-shortcuts", "true"),
    onpointerdown: () => root.focus({ preventScroll: true }),
    oncontextmenu: (event) => {
      event.preventDefault();
      event.stopPropagation();
    },
  });
  root.addEventListener("keydown", (event) => passOnSave(event, el), { capture: true });
  keepPresses(root);
  const error = html("p", { class: "pk-error", role: "alert" });
  el.append(root, error);

  const listeners = [];
  function listen(event, listener) {
    model.on(event, listener);
    listeners.push([event, listener]);
  }

  /**
   * Draw a trait now, and again each time that it changes.
   * @param {string} trait
   * @param {(value: any) => unknown} draw
   */
  function watch(trait, draw) {
    listen(`change:${trait}`, () => draw(model.get(trait)));
    draw(model.get(trait));
  }

  const unanswered = new Map();
  listen("msg:custom", ({ receipt }) => {
    unanswered.get(receipt)?.();
    unanswered.delete(receipt);
  });

  /**
   * Have Python call `on_<type>(message)`. The promise is kept when it has.
   * @param {{type: string, [more: string]: unknown}} message
   * @returns {Promise<void>}
   */
  function send(message) {
    const receipt = Math.random();
    model.send({ ...message, receipt });
    return new Promise((resolve) => unanswered.set(receipt, resolve));
  }

  watch("error", (text) => (error.textContent = text));
  return { root, watch, send, say, stop: () => listeners.forEach((pair) => model.off(...pair)) };
}
