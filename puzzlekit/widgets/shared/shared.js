// Helpers for every widget. Python joins this file to the front of each widget's own.

/** Give an element attributes and children. A string child is always text, never markup. */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function button(text, onclick, attributes = {}) {
  return html("button", { type: "button", class: "pk-button", onclick, ...attributes }, text);
}

/** The `d` of an SVG path through closed loops of [x, y] points. */
function pathOf(loops) {
  return loops.map((loop) => `M${loop.join("L")}Z`).join("");
}

/** Where a pointer event happened, in the coordinates of an SVG element. */
function pointIn(element, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    element.getScreenCTM().inverse(),
  );
  return [x, y];
}

/** Ctrl+S should still save the notebook, so repeat it outside the widget's frame. */
function passOnSave(event, outside) {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  const repeated = new KeyboardEvent("keydown", event);
  event.stopPropagation();
  if (!outside.dispatchEvent(repeated)) event.preventDefault();
}

/**
 * Put a widget's frame into `el`. The frame keeps JupyterLab's shortcuts and menu away, and
 * shows Python's errors. `watch(trait, draw)` draws now and on each change; `stop` undoes that.
 */
function mount(model, el, { name, label }) {
  const root = html("div", {
    class: `pk-widget pk-${name}`,
    tabindex: 0,
    role: "group",
    "aria-label": label,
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
  const error = html("p", { class: "pk-error", role: "alert" });
  el.append(root, error);

  const watched = [];
  function watch(trait, draw) {
    const listener = () => draw(model.get(trait));
    model.on(`change:${trait}`, listener);
    watched.push([`change:${trait}`, listener]);
    listener();
  }
  watch("error", (text) => (error.textContent = text));
  return { root, watch, stop: () => watched.forEach((pair) => model.off(...pair)) };
}
