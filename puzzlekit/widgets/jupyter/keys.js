// Who gets the keys: a widget while the focus is inside it, and otherwise the notebook.

export const ENTRY_KEY = "W"; // For "widget". JupyterLab has no use for it.
const SUPPRESS = "data-lm-suppress-shortcuts";

/**
 * The widget that ENTRY_KEY leads to: the selected cell's first, or else the last one above.
 * @param {Element} notebook
 */
export function nearestWidget(notebook) {
  const selected = notebook.querySelector(".jp-Cell.jp-mod-active");
  const all = [...notebook.querySelectorAll("[data-takes-keys]")].filter((each) =>
    each.getClientRects().length && !each.closest("[inert]") &&
    !each.querySelector("[data-takes-keys]")
  );
  const isAbove = (each) =>
    selected?.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_PRECEDING;
  return all.find((each) => selected?.contains(each)) ?? all.findLast(isAbove);
}

/**
 * Turn off JupyterLab's shortcuts inside `holder`, except for running and saving. ENTRY_KEY moves
 * the focus in, and Escape moves it out.
 * @param {HTMLElement} holder
 * @param {HTMLElement} root What gets the focus: `holder` or a part of it.
 * @param {AbortSignal} signal Undoes it all.
 */
export function shareKeys(holder, root, signal) {
  const cell = () => /** @type {HTMLElement} */ (root.closest(".jp-Cell"));
  const listen = (target, type, listener, capture = false) =>
    target.addEventListener(type, listener, { capture, signal });
  root.tabIndex = 0;
  root.toggleAttribute("data-takes-keys", true);

  // JupyterLab's shortcuts match whatever has the focus, so each such element needs the mark.
  listen(holder, "focusin", (event) => event.target.setAttribute(SUPPRESS, "true"));

  listen(holder, "keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    const runs = event.key === "Enter" && (event.shiftKey || event.altKey || command);
    if (!runs && !(command && event.key === "s")) return;
    event.stopPropagation();
    if (runs) cell()?.focus({ preventScroll: true });
    const outside = cell() ?? holder.parentElement;
    if (!outside.dispatchEvent(new KeyboardEvent("keydown", event)) || runs) event.preventDefault();
  }, true);

  // A widget that has a use for Escape has prevented its default by now.
  listen(holder, "keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    event.preventDefault();
    event.target.blur();
    cell()?.focus({ preventScroll: true });
  });

  listen(document, "keydown", (event) => {
    if (event.key?.toUpperCase() !== ENTRY_KEY || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const notebook = event.target.matches(".jp-Cell") && event.target.closest(".jp-Notebook");
    if (!notebook || nearestWidget(notebook) !== root) return;
    event.preventDefault();
    root.focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
  });

  // When a focused button is removed, hidden or disabled, the keys stay here.
  let inside = false;
  for (const type of ["focusin", "pointerdown"]) {
    listen(document, type, (event) => (inside = root.contains(event.target)), true);
  }
  const changes = new MutationObserver(() => {
    const focused = document.activeElement;
    const dropped = focused === root || focused.matches("body, :disabled, [hidden], [hidden] *");
    if (!inside || !dropped) return;
    const inner = /** @type {HTMLElement} */ (root.querySelector("[data-takes-keys]"));
    (inner ?? root).focus({ preventScroll: true });
  });
  changes.observe(root, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled", "hidden"],
  });
  signal.addEventListener("abort", () => changes.disconnect());
}
