// The DING! table. It draws what Python sends, and reports what the player does.
// It needs no Jupyter. scene.py says what it is to be given.

import { button, div, html, keyHelp, refill, setText } from "../shared/dom.js";
import { makeTicker } from "../shared/ticker.js";
import { listenForKeys, makeDialog, stopDoublePresses } from "./dialog.js";
import { makeHand } from "./hand.js";
import { dropdown, makeMenus } from "./menus.js";
import { makeReplay } from "./replay.js";
import { makeBell } from "./sound.js";
import { makeTabletop } from "./tabletop.js";

const TICK = 200; // milliseconds

/**
 * Give `draw` each scene, and `drawReplay` one with open hands, or {} to come back from those.
 * A control is left out if the scene or the choices have nothing for it.
 * @param {import("../shared/words.js").Frame} frame
 */
export function makeTable(frame, choices) {
  const { root, send, say } = frame;
  root.classList.add("pk-ding", "pk-table");
  let latest = null;
  const scene = () => latest;
  let viewer = null; // the replay, while it takes the table's place
  let wasTicking = true;

  const ticker = makeTicker(root, TICK, () => send({ type: "tick" }));
  const dialog = makeDialog(frame, keepTime);
  const menus = makeMenus(frame, dialog, choices, scene);
  const bell = makeBell(frame);
  const take = () => send({ type: "draw", seen: scene().moment });
  const tabletop = makeTabletop(say, dialog, {
    onDraw: take,
    onMove: (move) => move.called && bell.ring(),
    welcome: choices.welcome,
  });
  const hand = makeHand(frame, {
    onPlay: (card) => send({ type: "play", card, seen: scene().moment }),
    onCall: (card) => send({ type: "call", card, seen: scene().moment }),
    onSight: keepTime,
  });

  const main = button("", () => send({ type: scene().main.type }), {
    class: "pk-button pk-primary pk-main",
  });
  const pace = dropdown(say("Pace"), choices.paces ?? [], {
    hidden: !choices.paces,
    onchange: () => send({ type: "pace", pace: pace.value }),
  });
  const coach = button(say("Coach"), () => send({ type: "coach", on: !scene().coach }), {
    hidden: choices.shared,
  });
  const provoke = button(say("Provoke…"), menus.provoke);
  const act = button(say("Act…"), menus.act);
  const replay = button(say("Replay"), () => send({ type: "go", step: 0 }), {
    class: "pk-button pk-primary",
  });
  const prompt = html("span", { class: "pk-prompt", role: "status" });
  const provocation = html("div");
  const isNext = (event) =>
    scene().main?.type === "next" && (event.key === " " || event.target === main);
  const doubled = stopDoublePresses(frame, (event) => viewer || isNext(event));

  tabletop.side.prepend(provocation);
  const controls = div(
    "pk-row pk-controls",
    [main, pace, coach, bell.element, html("span", { class: "pk-gap" })],
    button(say("Players…"), menus.players, { hidden: !choices.bots }),
    button(say("New game"), menus.newGame, { hidden: !choices.bots }),
    button(say("Help"), menus.help),
  );
  const strip = div("pk-row pk-say", prompt, doubled, provoke, act, replay);
  const stage = div("pk-stage", controls, tabletop.element, strip, hand.element);
  stage.append(keyHelp(choices.keys));
  root.prepend(stage);

  const press = (control) => () => control.hidden || control.click();
  const actions = {
    ArrowLeft: () => hand.move(-1),
    ArrowRight: () => hand.move(1),
    Enter: hand.play,
    t: take,
    " ": () => scene().main && send({ type: scene().stopped ? "next" : scene().main.type }),
    c: press(coach),
    v: tabletop.showPile,
    "?": menus.help,
    ...(choices.calls &&
      { d: hand.call, p: press(provoke), a: press(act), b: press(bell.element) }),
  };
  listenForKeys(root, dialog, () => viewer?.actions ?? actions);

  /** Python's clock runs only while the page ticks, and that takes a hand that can be seen. */
  function keepTime() {
    const now = scene();
    if (!now) return;
    ticker.want(now.ticking && hand.isInSight() && !dialog.isOpen());
    const advice = now.ticking && !hand.isInSight()
      ? say("The game waits until you scroll your whole hand into sight.")
      : now.prompt;
    setText(prompt, now.remark || advice);
  }

  function provocationBox({ text, what, target }) {
    const agree = button(say("Go along"), () => send({ type: "do", what, target }));
    return div("pk-provocation", html("span", {}, text), agree);
  }

  function draw(now) {
    latest = now;
    const focused = root.contains(document.activeElement) && document.activeElement;
    tabletop.draw(now);
    hand.draw(now);
    setText(main, now.main?.label ?? "");
    main.hidden = !now.main;
    // Among people, a button that the others are waiting for stands beside the prompt.
    const place = choices.shared && now.main?.type !== "pause" ? strip : controls;
    if (main.parentElement !== place) place.append(main);
    pace.value = now.pace;
    coach.setAttribute("aria-pressed", now.coach);
    provoke.setAttribute("aria-disabled", String(!now.mayProvoke));
    act.hidden = now.stopped || !now.calls || choices.shared;
    provoke.hidden = now.stopped || !now.calls || !now.wanted;
    bell.element.hidden = !now.calls;
    replay.hidden = !now.ending;
    prompt.toggleAttribute("data-remark", Boolean(now.remark));
    refill(
      provocation,
      now.provocation,
      () => [now.provocation && provocationBox(now.provocation)],
    );
    root.toggleAttribute("data-your-turn", now.yourTurn);
    root.dataset.moment = now.moment;
    // If the keys fell back to JupyterLab, pressing D twice would delete the cell.
    if (focused && focused.matches("[hidden]")) root.focus({ preventScroll: true });
    // Once the clock runs there is no time to scroll.
    if (focused && now.ticking && !wasTicking) {
      for (const each of [root, hand.element]) each.scrollIntoView({ block: "nearest" });
    }
    wasTicking = now.ticking;
    keepTime();
  }

  function drawReplay(now) {
    const wanted = "hands" in now;
    if (wanted !== Boolean(viewer)) {
      dialog.close();
      if (root.contains(document.activeElement)) root.focus({ preventScroll: true });
      const leave = button(say("Back to the table"), () => send({ type: "leave_replay" }));
      const shown = viewer?.element ?? stage;
      viewer?.stop();
      viewer = wanted ? makeReplay(frame, dialog, leave) : null;
      shown.replaceWith(viewer?.element ?? stage);
    }
    viewer?.draw(now);
  }

  const stop = () => [ticker, bell, hand, viewer].forEach((part) => part?.stop());
  return { draw, drawReplay, stop };
}
