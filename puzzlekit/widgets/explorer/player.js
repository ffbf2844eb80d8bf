// The controls of a recording. Buttons, keys, the slider and Python all move one number, the step.

import { button, div, html, setText, wantsLessMotion } from "../shared/dom.js";
import { clamp, written } from "../shared/numbers.js";

const SPEEDS = [1, 3, 15, 200, 5000]; // Steps a second.
const CALM = 150; // Steps that follow each other within so many milliseconds are not animated.

const speedOption = (value) => html("option", { value }, `${written(value)} a second`);

/** @typedef {{animate: boolean, browsing?: boolean, remark?: string}} Manner How to show a step. */

export class Player {
  step = 0;
  last = 0;
  playing = 0;
  shownAt = 0;
  telling = false;
  /** @type {Record<string, (shift: boolean) => unknown>} */
  keys = { Home: () => this.jump(0), End: () => this.jump(this.last) };
  /** @type {(step: string, last: string) => string} */
  counterText = (step) => `Step ${step}`;

  back = this.tool("‹ Back", "ArrowLeft", () => this.jump(this.step - 1), { title: "←" });
  forward = this.tool("Step ›", "ArrowRight", () => this.jump(this.step + 1), { title: "→" });
  run = this.tool("Play", " ", () => this.play(!this.playing), { title: "Space" });
  slider = html("input", { type: "range", min: 0, "aria-label": "Step" });
  counter = html("span", { class: "pk-note pk-counter" });
  speed = html("select", { class: "pk-button", "aria-label": "Speed" }, SPEEDS.map(speedOption));
  story = html("div", { class: "pk-story", role: "status" });

  /** @param {(step: number, manner: Manner) => void} draw */
  constructor(model, { root, send }, draw) {
    this.model = model;
    this.send = send;
    this.draw = draw;
    this.forward.classList.add("pk-primary");
    this.run.classList.add("pk-run");
    this.slider.oninput = () => this.jump(this.slider.valueAsNumber);
    root.addEventListener("keydown", (event) => this.press(event));
  }

  /** A button, with a key that does the same. The action is told whether Shift was held. */
  tool(label, key, action, attributes = {}) {
    this.keys[key] = action;
    return button(label, () => action(false), { title: key.toUpperCase(), ...attributes });
  }

  /** The row of controls with `first` in it, and a second row that waits behind a button. */
  controls(first, later) {
    const tools = html("div", { class: "pk-row pk-tools", hidden: true }, this.speed, later);
    const more = button("More", () => {
      tools.hidden = !tools.hidden;
      more.setAttribute("aria-expanded", String(!tools.hidden));
    }, { "aria-expanded": "false" });
    const row = [this.back, this.forward, ...first, this.run, this.slider, this.counter, more];
    return div("pk-controls", tools, div("pk-row", row));
  }

  /** Take a new recording, and stay at the same step if it has one. */
  load(last) {
    this.slider.max = String(this.last = last);
    this.show(this.telling ? this.step : this.model.get("step"));
  }

  show(step, manner = {}) {
    this.step = clamp(step, 0, this.last);
    const animate = performance.now() - this.shownAt > CALM && !wantsLessMotion();
    this.shownAt = performance.now();
    this.slider.valueAsNumber = this.step;
    this.back.ariaDisabled = String(this.step === 0);
    this.forward.ariaDisabled = String(this.step === this.last);
    setText(this.counter, this.counterText(written(this.step), written(this.last)));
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
    setText(this.run, on ? "Pause" : "Play");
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
