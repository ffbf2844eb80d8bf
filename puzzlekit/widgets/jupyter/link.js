// Sends messages to Python, and knows whether they arrive.
//
// anywidget promises no way to learn that the kernel has gone, and a widget would go on looking
// alive. So this reads `model.widget_manager.kernel`, and pyproject.toml bounds the versions.

const PATIENCE = 1500; // Milliseconds without an answer, after which the learner is told.
const LOST_FOR = 8000; // How long the news of a lost move stays.

/** @typedef {"live" | "busy" | "lost" | "offline" | "restarted" | "stopped"} LinkState */

/**
 * Python answers each message with a receipt, in order. So a late receipt means that it is busy,
 * and a skipped one that a message was lost. The kernel itself says when it restarts or stops.
 */
export class Link {
  /** @type {Map<number, {sent: number, isMove: boolean, done: () => void}>} By receipt. */
  #unanswered = new Map();
  /** @type {"restarted" | "stopped" | null} */
  #end = null;
  #lostAt = -Infinity;
  #asking = false;

  /**
   * @param {any} model
   * @param {(state: LinkState) => void} onState Called often, also when nothing has changed.
   */
  constructor(model, onState) {
    this.model = model;
    this.onState = onState;
    // null if the notebook has none; undefined if this front end does not show it to widgets.
    this.kernel = model.widget_manager?.kernel;
    if (this.kernel === null) this.#end = "stopped";
    this.signals = [
      [this.kernel?.statusChanged, (_, status) => this.#onStatus(status)],
      [this.kernel?.iopubMessage, (_, message) => this.#onBroadcast(message)],
      [this.kernel?.disposed, () => this.#onStatus("dead")],
      [this.kernel?.connectionStatusChanged, () => this.#check()],
    ];
    for (const [signal, listener] of this.signals) signal?.connect(listener);
    model.on("msg:custom", this.#onReceipt);
    this.timer = setInterval(() => this.#isOverdue() ? this.#check() : this.#report(), 500);
    this.#check();
  }

  /** @returns {LinkState} */
  get state() {
    if (this.#end) return this.#end;
    if (this.kernel && this.kernel.connectionStatus !== "connected") return "offline";
    if (this.#isOverdue()) return "busy";
    return performance.now() - this.#lostAt < LOST_FOR ? "lost" : "live";
  }

  /**
   * Have Python call `on_<type>(message)`. The promise resolves when it has, or when the message
   * is known to be lost, and never once Python is gone. An empty message only asks for a receipt.
   * @param {{type?: string, [more: string]: unknown}} message
   * @returns {Promise<void>}
   */
  send(message) {
    return new Promise((done) => {
      if (this.#end) return;
      const receipt = Math.random();
      const isMove = Boolean(message.type) && message.type !== "tick";
      this.#unanswered.set(receipt, { sent: performance.now(), isMove, done });
      try {
        this.model.send({ ...message, receipt });
      } catch {
        this.#onStatus("restarting"); // Jupyter has closed the widget's channel.
      }
    });
  }

  close() {
    clearInterval(this.timer);
    this.model.off("msg:custom", this.#onReceipt);
    for (const [signal, listener] of this.signals) signal?.disconnect(listener);
  }

  #onReceipt = ({ receipt }) => {
    if (!this.#unanswered.has(receipt)) return; // It is for another view of this widget.
    for (const [each, { isMove, done }] of this.#unanswered) {
      this.#unanswered.delete(each);
      done();
      if (each === receipt) break;
      if (isMove) this.#lostAt = performance.now();
    }
    this.#report();
  };

  #onStatus(status) {
    if (status === "restarting" || status === "autorestarting") this.#end = "restarted";
    if (status === "dead" || status === "terminating") this.#end ??= "stopped";
    this.#report();
  }

  /** When another page restarts the kernel, this page gets only the shutdown reply. */
  #onBroadcast({ header, content }) {
    if (header.msg_type !== "shutdown_reply") return;
    this.#onStatus(content.restart ? "restarting" : "dead");
  }

  #isOverdue() {
    const [oldest] = this.#unanswered.values();
    return oldest !== undefined && performance.now() - oldest.sent > PATIENCE;
  }

  #report() {
    this.onState(this.state);
  }

  /** Ask the kernel whether it still knows this widget. A busy kernel answers when it is free. */
  async #check() {
    await Promise.resolve(); // The frame is still being built when the first check is made.
    this.#report();
    if (this.#end || this.#asking || this.kernel?.connectionStatus !== "connected") return;
    this.#asking = true;
    const question = this.kernel.requestCommInfo({ target_name: "jupyter.widget" });
    // The question can be lost too, so it is asked again after a while.
    const pause = new Promise((resolve) => setTimeout(resolve, 4 * PATIENCE));
    const reply = await Promise.race([question.catch(() => null), pause]);
    const comms = reply?.content.comms;
    if (comms && !(this.model.get("_id") in comms)) this.#onStatus("restarting");
    else if (comms && this.#isOverdue()) {
      this.send({}); // Its receipt shows which earlier messages were lost.
      await pause;
    }
    this.#asking = false;
  }
}
