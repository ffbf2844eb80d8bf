// The one timer that widgets use. A tick only asks Python to look at its own clock.

/**
 * Call `tick` again and again, but only while it is wanted and `root` can be seen.
 * If `tick` gives a promise, as `send` does, the next tick waits for it: none pile up.
 * @param {Element} root
 * @param {number} milliseconds
 * @param {() => unknown} tick
 */
export function makeTicker(root, milliseconds, tick) {
  let [timer, wanted, inSight, waiting] = [null, false, false, false];
  async function tickUnlessWaiting() {
    if (waiting) return;
    waiting = true;
    try {
      await tick();
    } finally {
      waiting = false;
    }
  }
  function update() {
    if (wanted && inSight && !document.hidden) {
      timer ??= setInterval(tickUnlessWaiting, milliseconds);
    } else {
      clearInterval(timer);
      timer = null;
    }
  }
  const observer = new IntersectionObserver((entries) => {
    inSight = entries.at(-1).isIntersecting;
    update();
  });
  observer.observe(root);
  document.addEventListener("visibilitychange", update);
  /** @param {boolean} on */
  function want(on) {
    wanted = on;
    update();
  }
  function stop() {
    observer.disconnect();
    document.removeEventListener("visibilitychange", update);
    want(false);
  }
  return { want, stop };
}
