// What surrounds every widget: a notice when Python does not answer, and a line about the keys.

import { div, html, setText } from "../shared/dom.js";
import { speaker } from "../shared/words.js";
import { ENTRY_KEY, nearestWidget, shareKeys } from "./keys.js";
import { Link } from "./link.js";

const OUT_OF_ORDER = ["offline", "restarted", "stopped"];

/** What to tell the learner about a state of the link to Python. */
function newsOf(state, say) {
  return {
    live: "",
    restarted: say(
      "Python was restarted, so this has stopped working. " +
        "Run the cells above it, then run this cell to play.",
    ),
    stopped: say(
      "Python has stopped, so this has stopped working. Choose Restart Kernel in the " +
        "Kernel menu, run the cells above, then run this cell to play.",
    ),
    offline: say(
      "This page has lost touch with Python, and waits for it. If nothing happens, " +
        "check that JupyterLab is still running, and reload the page.",
    ),
    busy: say(
      "Python is busy. It will make your last moves when it is free, unless it is restarted first.",
    ),
    lost: say("Your last move may not have reached Python. If it is missing, make it again."),
  }[state];
}

/**
 * Frame `root`, which is `holder` or lies in it. The caller puts `footer` last in `holder`.
 * @param {any} model
 * @param {HTMLElement} holder
 * @param {HTMLElement} root
 */
export function frame(model, holder, root) {
  const say = speaker(model.get("_words"));
  const ending = new AbortController();
  const { signal } = ending;
  const news = html("p", {
    class: "pk-python-news",
    "aria-live": "assertive",
    tabindex: -1,
  });
  const way = div("pk-way-in");
  const footer = div("pk-footer", div("pk-news-place", news), way);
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
    setText(news, newsOf(state, say));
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
    const key = { key: ENTRY_KEY };
    const inNotebook = nearestWidget(notebook ?? holder) === root
      ? say("To use the keys here: click, or press Esc and then {key}.", key)
      : say("To use the keys here: click, or select this cell and press {key}.", key);
    const outside = notebook ? inNotebook : say("To use the keys here: click.");
    const inside = say("The keys work here. Tab goes from button to button, and Esc leaves.");
    setText(way, root.matches(":focus-within") ? inside : outside);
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

/** A widget that frames a box of plain ipywidgets. It is the box's first child, shown last. */
function render({ model, el }) {
  let stop = () => {};
  // `el` is put into its box only after it has been rendered.
  const arrival = new ResizeObserver(() => {
    const box = el.parentElement;
    if (!box) return;
    arrival.disconnect();
    const framed = frame(model, box, box);
    el.append(framed.footer);
    // The controls send their own messages. One more after them shows whether Python answers.
    const follow = () => setTimeout(() => framed.link.send({}));
    // A slider is no input element, and raises no "change".
    for (const type of ["click", "change", "keyup"]) box.addEventListener(type, follow, true);
    stop = framed.stop;
  });
  el.classList.add("pk-box-frame");
  arrival.observe(el);
  return () => {
    arrival.disconnect();
    stop();
  };
}

export default { render };
