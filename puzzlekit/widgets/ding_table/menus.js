// The dialogs that open over the table.

import { chip } from "../scene/cards.js";
import { button, html } from "../shared/dom.js";

/** A list to choose from. Each option is [value, label]. */
export function dropdown(label, options, attributes = {}) {
  return html(
    "select",
    { class: "pk-button", "aria-label": label, ...attributes },
    options.map(([value, text]) => html("option", { value }, text)),
  );
}

/** A row of bots, of which the first is pressed to begin with. */
function targetPicker(label, targets) {
  let target = targets[0].seat;
  const buttons = targets.map(({ seat, name }) => button(name, () => pick(seat)));
  function pick(seat) {
    target = seat;
    buttons.forEach((each, i) => each.setAttribute("aria-pressed", targets[i].seat === seat));
  }
  pick(target);
  return { row: html("div", { class: "pk-row" }, label, buttons), target: () => target };
}

export function makeMenus({ send, say }, dialog, choices, scene) {
  function choose(message) {
    dialog.close();
    send(message);
  }

  function provoke() {
    const { targets, wanted, hand, mayProvoke } = scene();
    if (!mayProvoke) return dialog.open(say("onGuard"));
    const { row, target } = targetPicker(say("whom"), targets);
    const trick = (what, content, attributes = {}) =>
      button(content, () => choose({ type: "provoke", what, target: target() }), attributes);
    const useful = wanted.map(({ what, card }, index) => {
      const face = hand.find(({ name }) => name === card);
      return trick(what, [chip(face, { "aria-hidden": "true" }), face.condition], {
        "data-first": index === 0,
      });
    });
    const others = choices.deeds
      .filter(({ name }) => !wanted.some(({ what }) => what === name))
      .map(({ name, text }) => trick(name, text));
    dialog.open(
      say("provokeTitle"),
      row,
      html("div", {}, useful.length ? say("useful") : say("noneUseful")),
      html("div", { class: "pk-deeds pk-useful" }, useful),
      html(
        "details",
        {},
        html("summary", {}, say("otherTricks")),
        html("div", { class: "pk-deeds" }, others),
      ),
    );
  }

  function act() {
    const { row, target } = targetPicker(say("partner"), scene().targets);
    const deeds = choices.deeds.map(({ name, act }) =>
      button(act, () => choose({ type: "do", what: name, target: target() }))
    );
    dialog.open(say("actTitle"), row, html("div", { class: "pk-deeds" }, deeds));
  }

  function players() {
    const lists = choices.seats.map((name, index) => {
      const empty = index > 0 ? [["", say("nobody")]] : [];
      const list = dropdown(name, [...choices.bots, ...empty], { "data-first": index === 0 });
      list.value = scene().seated[index] ?? "";
      return list;
    });
    const deal = () =>
      choose({ type: "seat", bots: lists.map((list) => list.value).filter(Boolean) });
    dialog.open(
      say("playersTitle"),
      ...lists.map((list, i) => html("label", { class: "pk-seating" }, choices.seats[i], list)),
      html("div", {}, button(say("seatThem"), deal, { class: "pk-button pk-primary" })),
    );
  }

  function newGame() {
    const deal = () => choose({ type: "deal" });
    if (!scene().started || scene().stopped) deal();
    else dialog.open(say("giveUp"), html("div", {}, button(say("confirm"), deal)));
  }

  function help() {
    const points = choices.howToPlay.map((point) => html("li", {}, point));
    dialog.open(say("helpTitle"), html("ul", {}, points));
  }
  return { provoke, act, players, newGame, help };
}
