// The table with every hand laid open below it, and the buttons that step through the game.

import { chip, wholeCard } from "../scene/cards.js";
import { button, div, html, keyHelp, refill, setText } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { makeTicker } from "../shared/ticker.js";
import { isConcerned, makeTabletop, marks } from "./tabletop.js";

const AUTOPLAY = 1300; // milliseconds for each step

function openHand(scene, seat, onPick) {
  const hasTurn = seat === scene.turn;
  const chips = scene.hands[seat].map((card) => {
    const pick = () => onPick(card);
    const look = marks({ ...card, concerned: isConcerned(card, scene) });
    return chip(card, { ...look, onclick: pick, onfocus: pick, onpointerenter: pick }, "button");
  });
  const { name } = scene.seats[seat];
  return html(
    "div",
    { class: "pk-open-hand", "aria-current": hasTurn && "true" },
    html("b", { class: "pk-clipped", title: name }, hasTurn && "▶ ", name),
    html("span", { class: "pk-row" }, chips),
  );
}

function legend(say) {
  const mark = (name, words) => html("span", {}, html("i", { [`data-${name}`]: true }), words);
  return div(
    "pk-note pk-legend",
    mark("playable", say("can be played")),
    mark("callable", say("can be called")),
    mark("new", say("just drawn")),
    mark("concerned", say("evidence for the verdict")),
  );
}

/**
 * It sends {type: "go", step}, and is then to be given that step's scene to `draw`.
 * `exit` is a button for leaving the replay, if there is anywhere to go back to.
 */
export function makeReplay({ send, say }, dialog, exit = null) {
  let [scene, playing] = [null, false];
  let [step, unanswered] = [0, 0]; // Quick presses get ahead of the scene.
  const tabletop = makeTabletop(say, dialog);

  function setPlaying(on) {
    playing = on;
    setText(play, on ? say("Pause") : say("Play"));
    ticker.want(on);
  }
  async function go(wanted = step) {
    step = clamp(wanted, 0, scene.last);
    unanswered++;
    await send({ type: "go", step });
    unanswered--;
  }
  function toggle() {
    if (!playing && step === scene.last) go(0);
    setPlaying(!playing);
  }
  function byHand(wanted) {
    setPlaying(false);
    go(wanted);
  }
  const actions = {
    Home: () => byHand(0),
    ArrowUp: () => byHand(scene.callSteps.findLast((call) => call < step)),
    ArrowLeft: () => byHand(step - 1),
    ArrowRight: () => byHand(step + 1),
    ArrowDown: () => byHand(scene.callSteps.find((call) => call > step)),
    End: () => byHand(scene.last),
    " ": toggle,
    v: tabletop.showPile,
  };

  const play = button(say("Play"), toggle, { class: "pk-button pk-primary pk-main" });
  const slider = html("input", {
    type: "range",
    min: 0,
    "aria-label": say("Step"),
    oninput: () => byHand(slider.valueAsNumber),
  });
  const counter = html("span", { class: "pk-counter", role: "status" });
  const hands = div("pk-open-hands");
  const closeUp = div("pk-close-up");
  const showCard = (card) => closeUp.replaceChildren(wholeCard(card));
  const advice = say("Press Step to go on. Point at a card to read it.");
  const prompt = html("b", { class: "pk-advice" }, advice);

  const element = div(
    "pk-stage pk-viewer",
    div(
      "pk-row",
      play,
      button(say("Deal"), actions.Home),
      button(say("« Call"), actions.ArrowUp),
      button(say("‹ Back"), actions.ArrowLeft),
      button(say("Step ›"), actions.ArrowRight),
      button(say("Call »"), actions.ArrowDown),
      button(say("End"), actions.End),
      slider,
    ),
    div("pk-strip pk-guide", prompt, counter, exit),
    tabletop.element,
    div("pk-below", hands, closeUp),
    legend(say),
    keyHelp([
      ["← →", say("step")],
      ["↑ ↓", say("calls")],
      ["Home End", say("deal, end")],
      [say("Space"), say("play, pause")],
      ["V", say("pile")],
    ]),
  );
  const ticker = makeTicker(element, AUTOPLAY, () => go(step + 1));

  function draw(next) {
    scene = next;
    tabletop.draw(scene);
    refill(hands, scene.moment, () => scene.hands.map((_, i) => openHand(scene, i, showCard)));
    const held = [...(scene.hands[scene.turn] ?? []), ...scene.hands.flat()];
    showCard(held.find((card) => card.callable) ?? held[0]);
    setText(counter, say("Step {step} of {last}", { step: scene.moment, last: scene.last }));
    slider.max = scene.last;
    if (!unanswered) step = scene.moment;
    slider.valueAsNumber = step;
    if (scene.moment === scene.last) setPlaying(false);
  }
  return { element, draw, actions, stop: ticker.stop };
}
