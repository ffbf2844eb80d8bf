// The dialogs that open over the table.

import { chip } from "../scene/cards.js";
import { button, div, html } from "../shared/dom.js";

/** A list to choose from. Each option is [value, label]. */
export function dropdown(label, options, attributes = {}) {
  return html(
    "select",
    { class: "pk-button", "aria-label": label, ...attributes },
    options.map(([value, text]) => html("option", { value }, text)),
  );
}

/** A list of players, of whom the first is chosen to begin with. */
function targetPicker(label, targets) {
  const list = dropdown(label, targets.map(({ seat, name }) => [seat, name]));
  return { row: div("pk-row", label, list), target: () => Number(list.value) };
}

export function makeMenus({ send, say }, dialog, choices, scene) {
  function choose(message) {
    dialog.close();
    send(message);
  }

  function provoke() {
    const { targets, wanted, hand, mayProvoke } = scene();
    const onGuard = say("They are on their guard. Provoke them again after your next turn.");
    if (!mayProvoke) return dialog.open(onGuard);
    const { row, target } = targetPicker(say("Whom? The easiest is first:"), targets);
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
    const advice = useful.length
      ? say("Choose what it should do. Your cards are waiting for these:")
      : say("None of your cards waits for a cough or the like.");
    dialog.open(
      say("Trick a bot, and then call DING!"),
      row,
      html("div", {}, advice),
      div("pk-deeds pk-useful", useful),
      html("details", {}, html("summary", {}, say("Other tricks")), div("pk-deeds", others)),
    );
  }

  function act() {
    const { row, target } = targetPicker(say("If it takes two, with:"), scene().targets);
    const deeds = choices.deeds.map(({ name, act }) =>
      button(act, () => choose({ type: "do", what: name, target: target() }))
    );
    const title = say("Do something. Careful: a bot may hold the card for it!");
    dialog.open(title, row, div("pk-deeds", deeds));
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
      say("Who plays against you?"),
      ...lists.map((list, i) => html("label", { class: "pk-seating" }, choices.seats[i], list)),
      html("div", {}, button(say("Deal a new game"), deal, { class: "pk-button pk-primary" })),
    );
  }

  function newGame() {
    const deal = () => choose({ type: "deal" });
    if (!scene().started || scene().stopped) return deal();
    dialog.open(say("Give up this game?"), div("pk-row", button(say("Yes, deal again"), deal)));
  }

  function help() {
    const points = choices.howToPlay.map((point) => html("li", {}, point));
    dialog.open(say("How to play"), html("ul", {}, points));
  }
  return { provoke, act, players, newGame, help };
}
