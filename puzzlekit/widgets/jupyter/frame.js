// What surrounds every widget: a notice when Python does not answer, and a line about the keys.

import { html, setText } from "../shared/dom.js";
import { speaker } from "../shared/words.js";
import { ENTRY_KEY, nearestWidget, shareKeys } from "./keys.js";
import { Link } from "./link.js";

const OUT_OF_ORDER = ["offline", "restarted", "stopped"];

/**
 * Frame `root`, which is `holder` or lies in it. The caller puts `footer` last in `holder`.
 * @param {any} model
 * @param {HTMLElement} holder
 * @param {HTMLElement} root
 */
export function frame(model, holder, root) {
  const say = speaker(model.get("_frame_words"));
  const ending = new AbortController();
  const { signal } = ending;
  const news = html("p", {
    class: "pk-python-news",
    "aria-live": "assertive",
    tabindex: -1,
  });
  const way = html("div", { class: "pk-way-in" });
  const footer = html(
    "div",
    { class: "pk-footer" },
    html("div", { class: "pk-news-place" }, news),
    way,
  );
  holder.classList.add("pk-holder");

  const linkListeners = [];

  /**
   * Call `listener` now, and each time that the link to Python changes its state.
   * @param {(state: import("./link.js").LinkState) => unknown} listener
   */
  function onLink(listener) {
    linkListeners.push(listener);
    listener(link.state);
  }

  const link = new Link(model, (state) => {
    if (holder.dataset.link === state) return;
    holder.dataset.link = state;
    const off = OUT_OF_ORDER.includes(state);
    const hadKeys = holder.matches(":focus-within");
    holder.classList.toggle("pk-out-of-order", off);
    setText(news, state === "live" ? "" : say(state));
    for (const part of holder.children) {
      if (!part.contains(footer) && !part.matches(".pk-holder")) part.toggleAttribute("inert", off);
    }
    // A learner in mid-game goes on pressing keys, and D D must not delete the cell.
    if (hadKeys && (off || news.matches(":focus"))) {
      (off ? news : root).focus({ preventScroll: true });
    }
    for (const listener of linkListeners) listener(state);
  });

  function showKeyHint() {
    const notebook = holder.closest(".jp-Notebook");
    const outside = nearestWidget(notebook ?? holder) === root ? "keys_near" : "keys_far";
    const key = root.matches(":focus-within") ? "keys_inside" : notebook ? outside : "keys_click";
    setText(way, say(key, { key: ENTRY_KEY }));
  }
  for (const type of ["focusin", "focusout", "pk-arrived"]) {
    document.addEventListener(type, () => requestAnimationFrame(showKeyHint), { signal });
  }
  shareKeys(holder, root, signal);

  // A new widget may grow in several steps. Keep it in sight until the learner does something.
  const growth = new ResizeObserver(() => {
    if (!holder.offsetHeight) return;
    document.dispatchEvent(new Event("pk-arrived")); // It may be the nearest widget now.
    if (wasJustRun(holder)) holder.scrollIntoView({ block: "nearest" });
    for (const type of ["keydown", "pointerdown", "wheel"]) {
      document.addEventListener(type, stopFollowing, { capture: true, passive: true, signal });
    }
  });
  const stopFollowing = () => growth.disconnect();
  growth.observe(holder);

  function stop() {
    ending.abort();
    growth.disconnect();
    link.close();
  }
  return { footer, link, onLink, stop };
}

/**
 * Whether the learner is waiting for this output: its cell is in sight, and is selected or was
 * selected until Shift+Enter.
 * @param {Element} output
 */
function wasJustRun(output) {
  const cell = output.closest(".jp-Cell");
  if (!cell) return false;
  const { top, bottom } = cell.getBoundingClientRect();
  const selected = [cell, cell.nextElementSibling].some((each) => each?.matches(".jp-mod-active"));
  return selected && bottom > 0 && top < innerHeight;
}
