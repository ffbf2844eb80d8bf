// The calls that are under way, each with its variables. What has just changed is marked.

import { written } from "../shared/numbers.js";
import { div, html } from "../shared/dom.js";

const MOST_PRINTED = 2000; // Only the last so many characters are shown.

export class StackPane {
  /** @type {Map<string, HTMLElement>} The boxes on show, by what is in them. */
  boxes = new Map();

  /**
   * @param {import("./run.js").Run} run
   * @param {import("./values.js").Values} values
   */
  constructor(run, values) {
    this.run = run;
    this.values = values;
    const label = "The calls under way, the innermost first";
    this.calls = html("div", { class: "pk-calls", role: "list", "aria-label": label });
    this.output = html("pre");
    const printed = div("pk-printed", html("b", {}, "Printed"), this.output);
    this.element = div("pk-stack", this.calls, run.data.output ? printed : null);
  }

  show(stack, step) {
    const { run, run: { data, steps } } = this;
    const calls = stack.slice(0, data.nearest).map(({ call, line, scope }, depth) => ({
      kind: depth ? "caller" : "running",
      title: data.calls[call].text,
      note: depth ? `waits at line ${line}` : `at line ${line}`,
      variables: compared(scope, run.standing(call, step - 1)?.scope ?? scope),
    }));
    const outside = run.outside(step);
    if (outside.length) {
      const variables = compared(outside, [...outside, ...(run.outside(step - 1) ?? [])]);
      calls.splice(1, 0, { kind: "outside", title: "", note: "Outside the function", variables });
    }
    if (stack.length > data.nearest) {
      const note = `More calls that wait: ${written(stack.length - data.nearest)}`;
      calls.push({ kind: "caller", title: "", note, variables: [] });
    }
    const before = this.boxes;
    this.boxes = new Map(calls.map((call, n) => {
      const key = JSON.stringify([stack.length - n, call, this.values.asText]);
      return [key, before.get(key) ?? this.box(call)];
    }));
    this.calls.replaceChildren(...this.boxes.values());
    if (data.output) {
      const end = steps.printed[step];
      this.output.textContent = data.output.slice(Math.max(0, end - MOST_PRINTED), end);
      this.output.scrollTop = this.output.scrollHeight;
    }
  }

  box({ kind, title, note, variables }) {
    const drawn = variables.map(({ name, value, before }) =>
      html(
        "div",
        { class: value === before ? "pk-variable" : "pk-variable pk-changed", "data-name": name },
        html("b", { title: value !== before && "just changed" }, name),
        this.values.draw(value, before),
      )
    );
    const words = html("span", { class: "pk-note" }, note);
    const heading = html("header", {}, title && html("code", {}, title), words);
    return html("div", { class: `pk-call pk-${kind}`, role: "listitem" }, heading, drawn);
  }
}

/** Each variable of a scope with the value that it had before, which a new one lacks. */
function compared(scope, earlier) {
  const before = new Map(earlier);
  return scope.map(([name, value]) => ({ name, value, before: before.get(name) }));
}
