// A player's page: a name, the wait, and then the same table or mat that a notebook shows.

import { makeTable } from "../../widgets/ding_table/table.js";
import { makeMatch } from "../../widgets/match/match.js";
import { wholeCard } from "../../widgets/scene/cards.js";
import { button, div, html, refill, setText } from "../../widgets/shared/dom.js";
import { given } from "../web/link.js";
import { nameForm, openPage, say } from "./page.js";

// A pupil's secret comes in their link, and stays out of a shared computer's storage.
const memory = { secret: location.hash.slice(1), name: "" };
try {
  if (given.byName) Object.assign(memory, JSON.parse(localStorage.getItem("puzzlekit-player")));
} catch { /* A browser that allows no storage has the secret in its address. */ }
addEventListener("hashchange", () => location.reload());

function remember(secret, name) {
  Object.assign(memory, { secret, name });
  try {
    localStorage.setItem("puzzlekit-player", JSON.stringify(memory));
  } catch {
    history.replaceState(null, "", `#${secret}`);
  }
}

let view = null; // {key, draw, stop}
const page = openPage({
  open() {
    if (view && !view.key.startsWith("join")) view.key = ""; // Moves may have been lost.
    page.ask({ type: "hello", secret: memory.secret });
  },
  draw(shown) {
    const key = `${shown.view} ${shown.table}`;
    if (key !== view?.key) {
      view?.stop?.();
      view = { key, ...VIEWS[shown.view](newFrame(shown.table), shown) };
    }
    setText(page.heading, [shown.where, shown.name].filter(Boolean).join(" · "));
    document.title = shown.title;
    back.hidden = given.byName || shown.playing;
    view.draw(shown);
  },
});
// In a room the lesson opened this tab, and waits behind it.
const back = button(say("Back to the lesson"), () => globalThis.close(), { hidden: true });
page.tools.append(back);

function newFrame(table) {
  const root = html("div", { class: "pk-widget", tabindex: 0 });
  root.addEventListener("contextmenu", (event) => table && event.preventDefault());
  page.main.replaceChildren(root);
  root.focus();
  return { root, say, send: (move) => page.ask({ type: "move", move: { ...move, table } }) };
}

function join({ root }) {
  async function submit(name, problem) {
    const secret = await page.ask({ type: "join", name }, problem);
    if (secret) remember(secret, name);
  }
  const title = html("h1");
  const way = given.byName
    ? nameForm(say("Your name"), memory.name, say("Join"), submit)
    : html("p", {}, say("You are not in a game now. Join the next one from your lesson."));
  root.append(div("pk-lobby", title, way));
  root.querySelector("input")?.focus();
  return { draw: (shown) => setText(title, shown.title) };
}

function lobby({ root }) {
  const [title, news, names] = [html("h1"), html("p"), html("ul", { class: "pk-names" })];
  const leave = given.byName && button(say("Leave"), () => page.ask({ type: "leave" }));
  root.append(div("pk-lobby", title, news, names, leave));
  function draw(shown) {
    setText(title, shown.title);
    setText(news, shown.news);
    refill(names, shown.waiting, () => shown.waiting.map((name) => html("li", {}, name)));
  }
  return { draw };
}

function ubongo(frame) {
  const show = makeMatch(frame);
  let offered = null;
  function draw({ scene, state }) {
    show(scene, state);
    const main = frame.root.querySelector(".pk-banner .pk-primary");
    if (main && !offered) main.focus(); // Then Enter says "ready".
    offered = main;
  }
  return { draw };
}

/** The call that the table is to judge. A digit presses an answer. */
function makeBallot({ root, send }) {
  const [question, seconds] = [div("pk-question"), html("b", { role: "timer" })];
  const element = html("div", { class: "pk-ballot", role: "alert" }, question, seconds);
  root.append(element);
  root.addEventListener("keydown", (event) => {
    if (!element.hidden) question.querySelectorAll("button")[Number(event.key) - 1]?.click();
  });
  function contents({ who, face, question, answers }) {
    const buttons = answers.map(([message, text], index) =>
      button([html("kbd", { "aria-hidden": "true" }, index + 1), text], () => send(message))
    );
    const words = div("", html("p", {}, who), html("h2", {}, question));
    return [wholeCard(face), words, div("pk-row", buttons)];
  }
  return (ballot) => {
    element.hidden = !ballot;
    if (!ballot) return;
    refill(question, { ...ballot, seconds: 0 }, () => contents(ballot));
    setText(seconds, String(ballot.seconds));
  };
}

function ding(frame, { choices }) {
  const [table, drawBallot] = [makeTable(frame, choices), makeBallot(frame)];
  const save = button(say("Save the game"), () => page.save());
  frame.root.querySelector(".pk-side").prepend(save);
  const notice = frame.root.appendChild(html("div", { class: "pk-notice", role: "timer" }));
  let hadTurn = false;
  function draw({ scene, replay, ballot, warning }) {
    table.draw(scene);
    table.drawReplay(replay);
    drawBallot(ballot);
    setText(notice, warning);
    save.hidden = !scene.ending;
    frame.root.toggleAttribute("data-held", scene.held);
    if (scene.yourTurn && !hadTurn && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(60);
    }
    hadTurn = scene.yourTurn;
  }
  return { draw, stop: table.stop };
}

const VIEWS = { join, lobby, ubongo, ding };
