// What the players' page and the host's share: the link, the bar at the top, and the language.

import { button, div, html, setText } from "../../widgets/shared/dom.js";
import { keepPresses } from "../../widgets/shared/presses.js";
import { speaker } from "../../widgets/shared/words.js";
import { connect, given } from "../web/link.js";

export const say = speaker(given.words);
export const primary = { class: "pk-button pk-primary" };
const language = document.documentElement.lang;

function languageButtons() {
  function choose(code) {
    location.replace(`?language=${code}${location.hash}`);
  }
  return Object.entries(given.languages).filter(([code]) => code !== language)
    .map(([code, name]) => button(name, () => choose(code), { lang: code }));
}

/**
 * Fill the window. `draw` gets all that the server has told so far, whenever it changes.
 * @param {{draw: (shown: any) => unknown, open?: () => unknown}} on
 */
export function openPage({ draw, open }) {
  const [heading, tools] = [html("b", { class: "pk-clipped" }), div("pk-strip")];
  const notice = html("div", { class: "pk-notice", role: "alert" });
  const main = html("main");
  const bar = html("header", { class: "pk-strip" }, heading, tools, languageButtons());
  document.body.append(div("pk-widget pk-page", bar, notice, main));

  keepPresses(document.body);

  const shown = {};
  const link = connect(`${location.pathname}/socket?language=${language}`, {
    open() {
      main.inert = false;
      setText(notice, "");
      open?.();
    },
    close() {
      main.inert = true;
      setText(notice, say("The connection is lost. Trying again…"));
    },
    show: (changes) => draw(Object.assign(shown, changes)),
  });

  /** Gives the server's answer. A refusal is shown in `problem`, and then there is no answer. */
  async function ask(message, problem = notice) {
    try {
      const result = await link.ask(message);
      setText(problem, "");
      return result ?? true;
    } catch (refusal) {
      if (!refusal.lost) setText(problem, refusal.message);
    }
  }

  async function save(message) {
    const file = await ask({ type: "save", ...message });
    if (!file) return;
    const href = URL.createObjectURL(new Blob([file.text], { type: "application/json" }));
    html("a", { href, download: file.name }).click();
  }
  return { heading, tools, main, ask, save };
}

/** A form with one name in it. `submit(name, problem)` may put a refusal into `problem`. */
export function nameForm(label, name, action, submit) {
  const input = html("input", { value: name, maxlength: 20, required: true, autocomplete: "off" });
  const problem = html("p", { class: "pk-error", role: "alert" });
  function onsubmit(event) {
    event.preventDefault();
    submit(input.value, problem);
  }
  const parts = [html("label", {}, label, input), problem, html("button", primary, action)];
  return html("form", { class: "pk-name-form", onsubmit }, parts);
}
