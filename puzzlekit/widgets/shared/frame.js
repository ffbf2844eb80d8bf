// What surrounds every widget: news of Python above it, and a line about the keys below it.

import { html, setText } from "./dom.js";
import { nearestWidget, shareKeys, WAY_IN } from "./keys.js";
import { Link } from "./link.js";
import { speaker } from "./words.js";

const OUT_OF_ORDER = ["offline", "restarted", "stopped"];
const SETTLING = 1000; // Milliseconds in which a new widget may still grow.

/**
 * Look after `root`, which is `holder` or lies in it. The caller puts `footer` last in `holder`.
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
  });

  function showWay() {
    const notebook = holder.closest(".jp-Notebook");
    const outside = nearestWidget(notebook ?? holder) === root ? "keys_near" : "keys_far";
    const key = root.matches(":focus-within") ? "keys_inside" : notebook ? outside : "keys_click";
    setText(way, say(key, { key: WAY_IN }));
  }
  for (const type of ["focusin", "focusout", "pk-arrived"]) {
    document.addEventListener(type, () => requestAnimationFrame(showWay), { signal });
  }
  shareKeys(holder, root, signal);

  let shownAt = null;
  const growth = new ResizeObserver(() => {
    if (!holder.offsetHeight) return;
    document.dispatchEvent(new Event("pk-arrived")); // The way in may now lead elsewhere.
    shownAt ??= performance.now();
    if (performance.now() - shownAt > SETTLING) growth.disconnect();
    else if (wasJustRun(holder)) holder.scrollIntoView({ block: "nearest" });
  });
  growth.observe(holder);

  function stop() {
    ending.abort();
    growth.disconnect();
    link.close();
  }
  return { footer, link, stop };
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
