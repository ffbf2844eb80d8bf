// Puts a widget into a notebook. The other files in this folder also work on a plain page.

import { frame } from "../jupyter/frame.js";
import { html } from "./dom.js";
import { keepPresses } from "./presses.js";
import { speaker } from "./words.js";

/**
 * Put an element to draw in, `root`, into `el`. It keeps JupyterLab's shortcuts and menu away,
 * shows Python's errors, and greys out when Python is gone. Call `stop` when the view goes.
 * `say(english, blanks)` gives a sentence in the widget's language, and `onLink(listener)` tells
 * whether Python answers.
 * @param {any} model
 * @param {HTMLElement} el
 * @param {{name: string}} options The root gets the class `pk-<name>`.
 */
export function mount(model, el, { name }) {
  const say = speaker(model.get("_words"));
  const root = html("div", {
    class: `pk-widget pk-${name}`,
    role: "group",
    lang: model.get("_language"),
    "aria-label": model.get("_label"),
    onpointerdown: () => root.focus({ preventScroll: true }),
    oncontextmenu: (event) => {
      event.preventDefault();
      event.stopPropagation();
    },
  });
  keepPresses(root);
  const error = html("p", { class: "pk-error", role: "alert" });
  const framed = frame(model, el, root);
  el.append(root, error, framed.footer);

  const listeners = [];

  /**
   * Draw a trait now, and again each time that it changes.
   * @param {string} trait
   * @param {(value: any) => unknown} draw
   */
  function watch(trait, draw) {
    const listener = () => draw(model.get(trait));
    model.on(`change:${trait}`, listener);
    listeners.push([`change:${trait}`, listener]);
    listener();
  }

  /**
   * Have Python call `on_<type>(message)`. The promise resolves when it has.
   * @param {{type: string, [more: string]: unknown}} message
   */
  const send = (message) => framed.link.send(message);

  function stop() {
    for (const pair of listeners) model.off(...pair);
    framed.stop();
  }

  watch("error", (text) => (error.textContent = text));
  return { root, watch, send, say, onLink: framed.onLink, stop };
}
