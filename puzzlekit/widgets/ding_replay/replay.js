// A replay of DING!: the table, with every hand laid open below it.

import { cardFace, chip, listenForKeys, makeFelt, paint } from "../felt/felt.js";
import { button, html } from "../shared/dom.js";
import { keyHelp } from "../shared/keys.js";
import { mount } from "../shared/mount.js";
import { makeTicker } from "../shared/ticker.js";

const AUTOPLAY = 1300; // milliseconds for each step
const KEYS = [
  ["← →", "step"],
  ["↑ ↓", "previous and next call"],
  ["Home End", "deal and end"],
  ["Space", "play, pause"],
  ["V", "view the pile"],
];

function openHand(scene, seat, onPick) {
  const hasTurn = seat === scene.turn;
  const chips = scene.hands[seat].map((card) => {
    const marks = { "data-playable": card.playable, "data-callable": card.callable };
    const pick = () => onPick(card);
    const events = { onclick: pick, onfocus: pick, onpointerenter: pick };
    return chip(card, { ...marks, ...events, "data-new": card.new }, "button");
  });
  const ready = scene.hands[seat].find((card) => card.callable);
  const { name } = scene.seats[seat];
  return html(
    "div",
    { class: "pk-open-hand", "aria-current": hasTurn && "true" },
    html("b", { title: name }, hasTurn && "▶ ", name),
    html("span", { class: "pk-row" }, chips, ready && html("small", {}, `! ${ready.condition}`)),
  );
}

function render({ model, el }) {
  const { root, watch, send: toPython, stop } = mount(model, el, {
    name: "ding pk-replay",
    label: "DING! replay",
  });
  const scene = () => model.get("scene");
  const send = (type, more) => toPython({ type, ...more });
  const felt = makeFelt(root, {});

  let playing = false;
  const ticker = makeTicker(root, AUTOPLAY, () => send("go", { step: scene().moment + 1 }));
  function setPlaying(on) {
    playing = on;
    play.textContent = on ? "Pause" : "Play";
    ticker.want(on);
  }
  function toggle() {
    if (!playing && scene().moment === scene().last) send("go", { step: 0 });
    setPlaying(!playing);
  }
  const byHand = (type, more) => () => {
    setPlaying(false);
    send(type, more);
  };
  const actions = {
    Home: byHand("go", { step: 0 }),
    ArrowUp: byHand("previous_call"),
    ArrowLeft: byHand("step", { by: -1 }),
    ArrowRight: byHand("step", { by: 1 }),
    ArrowDown: byHand("next_call"),
    End: byHand("go", { step: scene().last }),
  };
  const labels = ["Deal", "« Call", "‹ Back", "Step ›", "Call »", "End"];
  const buttons = Object.values(actions).map((action, i) => button(labels[i], action));
  const play = button("Play", toggle, { class: "pk-button pk-primary pk-main" });

  let dragging = false;
  const slider = html("input", {
    type: "range",
    min: 0,
    max: scene().last,
    "aria-label": "Step",
    onpointerdown: () => (dragging = true),
    onpointerup: () => (dragging = false),
    onpointercancel: () => (dragging = false),
    oninput: () => byHand("go", { step: slider.valueAsNumber })(),
  });
  const counter = html("span", { class: "pk-counter", role: "status" });
  const hands = html("div", { class: "pk-open-hands" });
  const closeUp = html("div", { class: "pk-close-up" });
  const showCard = (card) =>
    closeUp.replaceChildren(html("span", { class: "pk-card", style: paint(card) }, cardFace(card)));
  const legend = html(
    "div",
    { class: "pk-note pk-legend" },
    html("span", {}, "Point at a card to read it."),
    html("span", {}, html("i", { "data-playable": true }), "can be played"),
    html("span", {}, html("i", { "data-callable": true }), "can be called"),
    html("span", {}, html("i", { "data-new": true }), "just drawn"),
  );

  root.append(
    html("div", { class: "pk-row" }, play, buttons, slider, counter),
    felt.element,
    html("div", { class: "pk-below" }, hands, closeUp, legend),
    keyHelp(KEYS),
  );
  listenForKeys(root, felt.sheet, { ...actions, " ": toggle, v: felt.showPile });

  watch("scene", (now) => {
    felt.draw(now);
    if (hands.contains(document.activeElement)) root.focus({ preventScroll: true });
    hands.replaceChildren(...now.hands.map((_, seat) => openHand(now, seat, showCard)));
    const held = [...(now.hands[now.turn] ?? []), ...now.hands.flat()];
    showCard(held.find((card) => card.callable) ?? held[0]);
    counter.textContent = `Step ${now.moment} of ${now.last}`;
    if (!dragging) slider.value = now.moment;
    if (now.moment === now.last) setPlaying(false);
  });

  return () => {
    ticker.stop();
    stop();
  };
}

export default { render };
