// The controls of a recording. Buttons, keys, the slider and Python all move one number, the step.

import { button, html, setText } from "../shared/dom.js";
import { clamp, written } from "../shared/numbers.js";

const SPEEDS = [1, 3, 15, 200, 5000]; // Steps a second.
const CALM = 150; // Steps that follow each other within so many milliseconds are not animated.
const LESS_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{animate: boolean, browsing?: boolean, remark?: string}} Manner How to show a step. */

export class Player {
  step = 0;
  last = 0;
  playing = 0;
  shownAt = 0;
  telling = false;

  /**
   * @param {any} model
   * @param {ReturnType<typeof import("../shared/mount.js").mount>} frame
   * @param {(step: number, manner: Manner) => void} draw
   */
  constructor(model, { root, send, say }, draw) {
    this.model = model;
    this.send = send;
    this.say = say;
    this.draw = draw;
    /** @type {Record<string, (shift: boolean) => unknown>} */
    this.keys = {
      ArrowLeft: () => this.jump(this.step - 1),
      ArrowRight: () => this.jump(this.step + 1),
      Home: () => this.jump(0),
      End: () => this.jump(this.last),
      " ": () => this.play(!this.playing),
    };
    root.addEventListener("keydown", (event) => this.press(event));
    this.back = button(say("back"), () => this.jump(this.step - 1), { title: "←" });
    this.forward = button(say("forward"), () => this.jump(this.step + 1), {
      class: "pk-button pk-primary",
      title: "→",
    });
    this.run = button(say("play"), () => this.play(!this.playing), {
      class: "pk-button pk-run",
      title: say("space"),
    });
    this.slider = html("input", { type: "range", min: 0, "aria-label": say("slider") });
    this.slider.oninput = () => this.jump(this.slider.valueAsNumber);
    this.counter = html("span", { class: "pk-note pk-counter" });
    const speeds = SPEEDS.map((value) =>
      html("option", { value }, say("per second", { steps: written(value) }))
    );
    this.speed = html("select", { class: "pk-button", "aria-label": say("speed") }, speeds);
    this.story = html("div", { class: "pk-story", role: "status" });
  }

  /** The row of controls with `first` in it, and a second row that waits behind a button. */
  controls(first, later) {
    const tools = html("div", { class: "pk-row pk-tools", hidden: true }, this.speed, later);
    const more = button(this.say("more"), () => {
      tools.hidden = !tools.hidden;
      more.setAttribute("aria-expanded", String(!tools.hidden));
    }, { "aria-expanded": "false" });
    const row = [this.back, this.forward, ...first, this.run, this.slider, this.counter, more];
    return html("div", { class: "pk-controls" }, tools, html("div", { class: "pk-row" }, row));
  }

  /** Take a new recording, and stay at the same step if it has one. */
  load(last) {
    this.slider.max = String(this.last = last);
    this.show(this.telling ? this.step : this.model.get("step"));
  }

  show(step, manner = {}) {
    this.step = clamp(step, 0, this.last);
    const animate = performance.now() - this.shownAt > CALM && !LESS_MOTION.matches;
    this.shownAt = performance.now();
    this.slider.valueAsNumber = this.step;
    this.back.setAttribute("aria-disabled", String(this.step === 0));
    this.forward.setAttribute("aria-disabled", String(this.step === this.last));
    setText(
      this.counter,
      this.say("counter", { step: written(this.step), last: written(this.last) }),
    );
    this.draw(this.step, { animate, ...manner });
  }

  /** Go to a step by hand. */
  jump(step, manner = {}) {
    this.show(step, manner);
    this.play(false);
  }

  /** Python has a new step. While we are telling it ours, that is only an echo. */
  hear(step) {
    if (!this.telling && step !== this.step) this.show(step);
  }

  /** One message at a time, so that a busy kernel gets only the last of many steps. */
  async tell() {
    if (this.telling) return;
    this.telling = true;
    for (let told = this.model.get("step"); told !== this.step && !this.playing;) {
      await this.send({ type: "step", step: told = this.step });
    }
    this.telling = false;
  }

  /** Start or stop playing. The clock sets the pace, so a slow computer skips frames. */
  play(on) {
    this.stop();
    setText(this.run, this.say(on ? "pause" : "play"));
    this.story.setAttribute("aria-live", on ? "off" : "polite");
    if (!on) return void this.tell();
    if (this.step === this.last) this.show(0);
    let [before, due] = [null, 0.7];
    const frame = (now) => {
      due += (Math.min(now - (before ?? now), 500) / 1000) * Number(this.speed.value);
      if (due >= 1) this.show(this.step + Math.floor(due));
      [before, due] = [now, due % 1];
      if (this.step === this.last) this.play(false);
      else this.playing = requestAnimationFrame(frame);
    };
    this.playing = requestAnimationFrame(frame);
  }

  stop() {
    cancelAnimationFrame(this.playing);
    this.playing = 0;
  }

  /** A key such as "Shift+ArrowLeft" comes before the same key without Shift. */
  press(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isOwn = event.target.matches("select") || (key === " " && event.target.matches("button"));
    const action = (event.shiftKey && this.keys[`Shift+${key}`]) || this.keys[key];
    if (!action || isOwn || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action(event.shiftKey);
  }
}
