// The learner's functions, with the current line lit and the lines of the waiting calls marked.

import { div, html, onResize } from "../shared/dom.js";

const LOST = "The text of this function is lost, or was edited after Python read it.";
const MARGIN = 38; // So many pixels of code stay in view above and below the current line.

export class CodePane {
  marked = [];

  constructor(data) {
    this.data = data;
    this.sources = data.sources.map(({ first, lines }) => {
      const rows = lines.map((text, n) =>
        html(
          "div",
          { class: "pk-line", "data-line": first + n },
          html("code", { style: `--indent: ${text.search(/\S|$/)}ch` }, text),
        )
      );
      const lost = !rows.length && html("p", { class: "pk-remark" }, LOST);
      return div("pk-source", rows, lost);
    });
    const attributes = { class: "pk-code", role: "group", "aria-label": "Your code" };
    this.element = html("div", attributes, this.sources);
    onResize(this.element, () => this.follow());
  }

  row({ call, line }) {
    const { source } = this.data.calls[call];
    const { first, lines } = this.data.sources[source];
    return lines.length ? this.sources[source].children[line - first] : this.sources[source];
  }

  /** `kind` is what happens at this step, such as "line" or "return". */
  show(stack, kind) {
    this.marked.forEach((row) => row.removeAttribute("data-mark"));
    const [current, ...waiting] = stack.map((standing) => this.row(standing));
    this.marked = [...new Set([current, ...waiting])].filter(Boolean);
    this.marked.forEach((row) => row.setAttribute("data-mark", row === current ? kind : "waits"));
    this.current = /** @type {HTMLElement} */ (current);
    this.follow();
  }

  follow() {
    if (!this.current) return;
    const { element, current: { offsetTop, offsetHeight } } = this;
    const least = offsetTop + offsetHeight + MARGIN - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, least), offsetTop - MARGIN);
  }
}
