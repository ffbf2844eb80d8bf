// The DING! table. It draws what Python sends, and reports what the learner does.

import { listenForKeys, makeFelt } from "../felt/felt.js";
import { button, html, refill } from "../shared/dom.js";
import { keyHelp } from "../shared/keys.js";
import { mount } from "../shared/mount.js";
import { makeTicker } from "../shared/ticker.js";
import { makeHand } from "./hand.js";
import { openDeeds, openRules, welcome } from "./menus.js";

const TICK = 200; // milliseconds. A tick only asks Python to look at its own clock.
const KEYS = [
  ["← →", "choose"],
  ["Enter", "play"],
  ["D", "DING!"],
  ["T", "take a card"],
  ["Space", "start, pause, next"],
  ["P", "provoke"],
  ["A", "act"],
  ["C", "coach"],
  ["V", "view the pile"],
];
const CALL_KEYS = ["D", "P", "A"]; // These do nothing in a game without calls.

/** What the big button says, and the message that it sends. */
function mainAction({ stopped, pace, paused, started }) {
  if (stopped) return ["Play again", "deal"];
  if (pace === "untimed") return ["Next", "next"];
  if (paused) return [started ? "Resume" : "Start", "resume"];
  return ["Pause", "pause"];
}

function render({ model, el }) {
  const { root, watch, send, stop } = mount(model, el, {
    name: "ding pk-table",
    label: "DING! table",
  });
  const scene = () => model.get("scene");
  const { paces, deeds } = model.get("choices");

  const ticker = makeTicker(root, TICK, () => send({ type: "tick" }));
  const setTicking = () => ticker.want(scene().ticking && !felt.sheet.isOpen());

  const take = () => send({ type: "draw" });
  const felt = makeFelt(root, { onDraw: take, welcome, onSheet: setTicking });
  const hand = makeHand(root, {
    onPlay: (card) => send({ type: "play", card }),
    onCall: (card) => send({ type: "call", card, seen: scene().moment }),
  });

  function pressMain() {
    const type = mainAction(scene())[1];
    // Once the clock runs there is no time to scroll, and the hand is often below the window.
    if (type === "resume") root.scrollIntoView({ block: "nearest" });
    send({ type });
  }
  const main = button("", pressMain, { class: "pk-button pk-primary pk-main" });
  const paceButtons = paces.map((pace) =>
    button(pace[0].toUpperCase() + pace.slice(1), () => send({ type: "pace", pace }))
  );
  const coach = button("Coach", () => send({ type: "coach", on: !scene().coach }));
  const provoke = button("Provoke…", () => openDeeds(felt.sheet, scene(), deeds, "provoke", send));
  const act = button("Act…", () => openDeeds(felt.sheet, scene(), deeds, "do", send));
  const prompt = html("span", { class: "pk-prompt", role: "status" });
  const bait = html("span", { class: "pk-bait" });

  function newGame() {
    const deal = () => {
      felt.sheet.close();
      send({ type: "deal" });
    };
    if (!scene().started || scene().stopped) deal();
    else felt.sheet.open("Give up this game?", html("div", {}, button("Yes, deal again", deal)));
  }

  root.append(
    html(
      "div",
      { class: "pk-row" },
      main,
      html("span", { class: "pk-paces", role: "group", "aria-label": "Pace" }, paceButtons),
      coach,
      html("span", { class: "pk-gap" }),
      button("How to play", () => openRules(felt.sheet)),
      button("New game", newGame),
    ),
    felt.element,
    html("div", { class: "pk-row pk-say" }, prompt, bait, provoke, act),
    hand.element,
    keyHelp(KEYS.filter(([key]) => scene().calls || !CALL_KEYS.includes(key))),
  );

  listenForKeys(root, felt.sheet, {
    ArrowLeft: () => hand.move(-1),
    ArrowRight: () => hand.move(1),
    Enter: hand.play,
    d: hand.call,
    t: take,
    " ": () => scene().stopped || main.click(),
    p: () => provoke.click(),
    a: () => act.click(),
    c: () => coach.click(),
    v: felt.showPile,
    "?": () => openRules(felt.sheet),
  });

  watch("scene", (now) => {
    const focused = root.contains(document.activeElement) && document.activeElement;
    felt.draw(now);
    hand.draw(now);
    main.textContent = mainAction(now)[0];
    paces.forEach((pace, i) => paceButtons[i].setAttribute("aria-pressed", pace === now.pace));
    coach.setAttribute("aria-pressed", now.coach);
    provoke.disabled = now.stopped || !now.mayProvoke;
    provoke.title = now.mayProvoke ? "" : "You may provoke again after your next turn.";
    act.disabled = now.stopped;
    provoke.hidden = act.hidden = !now.calls;
    refill(prompt, [now.remark, now.prompt], () => [now.remark || now.prompt]);
    prompt.toggleAttribute("data-remark", Boolean(now.remark));
    refill(bait, now.bait, () => {
      const { text, what, target } = now.bait ?? {};
      return text ? [text, button("Go along", () => send({ type: "do", what, target }))] : [];
    });
    root.toggleAttribute("data-your-turn", now.turn === 0);
    root.dataset.moment = now.moment;
    // If the keys fell back to JupyterLab, pressing D twice would delete the cell.
    if (focused && (focused.disabled || !focused.isConnected)) root.focus({ preventScroll: true });
    setTicking();
  });

  return () => {
    ticker.stop();
    stop();
  };
}

export default { render };
