// The sheets that open over the table: provoking a bot, doing something yourself, and the rules.

import { button, html } from "../shared/dom.js";

/** A row of the bots' names, one of which is pressed. */
function targetPicker(scene, label) {
  let target = 1;
  const buttons = scene.seats.slice(1).map(({ name }, index) => button(name, () => pick(index)));
  function pick(index) {
    target = index + 1;
    buttons.forEach((each, i) => each.setAttribute("aria-pressed", i === index));
  }
  pick(0);
  return { row: html("div", { class: "pk-row" }, label, buttons), target: () => target };
}

/** The happenings, as buttons. Those on the learner's own cards come first, with a star. */
function deedButtons(deeds, starred, onPick) {
  const isStarred = (deed) => starred.includes(deed.name);
  const sorted = [...deeds.filter(isStarred), ...deeds.filter((deed) => !isStarred(deed))];
  const buttons = sorted.map((deed, index) => {
    const words = deed.text.replace("someone ", isStarred(deed) ? "★ " : "");
    const marks = { "data-starred": isStarred(deed), "data-first": index === 0 };
    return button(words, () => onPick(deed), { "data-deed": deed.name, ...marks });
  });
  return html("div", { class: "pk-deeds" }, buttons);
}

export function openDeeds(sheet, scene, deeds, type, send) {
  const provoking = type === "provoke";
  const { row, target } = targetPicker(scene, provoking ? "Provoke:" : "If it takes two, with:");
  const onPick = (deed) => {
    sheet.close();
    send({ type, what: deed.name, target: target() });
  };
  const outwards = (text) => text.replace("YOUR", "a bot’s").replace("YOU", "a bot");
  const yours = deeds.map((deed) => ({ ...deed, text: outwards(deed.text) }));
  sheet.open(
    provoking
      ? "Trick a bot, so that it… (★ is on one of your cards)"
      : "Be someone who… (a bot may hold the card for it!)",
    row,
    provoking ? deedButtons(deeds, scene.wanted, onPick) : deedButtons(yours, [], onPick),
  );
}

export function welcome({ calls }) {
  const lines = [
    html("b", {}, "Be first to get rid of your cards."),
    html("span", {}, "On your turn, press a card that matches the top one, or else the draw pile."),
    calls &&
    html("span", {}, "Are a card’s words true? Press its DING! at once, on anyone’s turn."),
  ];
  return html("div", { class: "pk-welcome" }, lines);
}

export function openRules(sheet) {
  const points = [
    ["Win", "by being the first with no cards left."],
    ["On your turn,", "press a card with the top card’s number or colour. If you have none, draw."],
    ["At any moment,", "press DING! on a card whose words are true. It need not match."],
    ["Be quick:", "a cough, a play or a draw counts only until the next play, draw or call."],
    ["Be right:", "after a false call you keep the card, and draw a penalty. Too late is free."],
    ["After a call,", "play jumps to the player on the caller’s left."],
    ["On a card,", "“someone” is anyone but its holder, and “YOU” is its holder."],
    ["Too fast?", "Pause, or choose Untimed: then the bots wait until you press Next."],
  ];
  const items = points.map(([lead, rest]) => html("li", {}, html("b", {}, lead), ` ${rest}`));
  sheet.open("How to play", html("ul", {}, items));
}
