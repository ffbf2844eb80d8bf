// A browser drops a click if what was pressed is removed, or moves, before the release.
// Python redraws whenever it likes, and on a busy machine that is often in mid-press.

const STILL = 10; // pixels. A pointer that has moved further was taken off the button on purpose.

/**
 * Give every press to the button on which it began.
 * @param {HTMLElement} root
 */
export function keepPresses(root) {
  let delivered = false; // If so, the browser's own click would be a second one, somewhere else.

  root.addEventListener("pointerdown", (down) => {
    delivered = false;
    const pressed = /** @type {Element} */ (down.target);
    const button = pressed.closest("button");
    if (!button || button.disabled || down.button !== 0) return;

    let removed = false;
    const changes = new MutationObserver((records) => {
      removed ||= records.some((each) => [...each.removedNodes].some((n) => n.contains(pressed)));
    });
    changes.observe(root, { childList: true, subtree: true });
    const press = new AbortController();

    /** @param {PointerEvent} up */
    function release(up) {
      if (up.pointerId !== down.pointerId) return;
      press.abort();
      changes.disconnect();
      const still = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < STILL;
      const inPlace = !removed && button.contains(document.elementFromPoint(up.x, up.y));
      if (up.type === "pointercancel" || !still || inPlace) return;
      delivered = true;
      button.click();
    }
    for (const type of ["pointerup", "pointercancel"]) {
      document.addEventListener(type, release, { capture: true, signal: press.signal });
    }
  }, { capture: true });

  root.addEventListener("click", (click) => {
    if (delivered && click.detail) click.stopImmediatePropagation();
  }, { capture: true });
}
