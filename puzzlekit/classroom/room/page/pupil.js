// Starts the site's page in a room, where a code says who is working. The server's half is pupils.py.

import { button, html, setText } from "../../../widgets/shared/dom.js";
import { newId } from "../../site/page/channel.js";
import { dialog, problem, showFailure } from "../../site/page/dialog.js";
import { start } from "../../site/page/page.js";
import { nameField, notes, present, presentPlace } from "../../site/page/pupils.js";
import { connect } from "../../web/link.js";
import { keepInRoom } from "./sync.js";

const SESSION = "puzzlekit room";
const TITLE = "Who is working?";

/** What the room gave the pupil at this tab: {id, name, code, token, reader}. */
const session = () => JSON.parse(sessionStorage.getItem(SESSION));
let me = presentPlace() && session(); // It stays the same pupil until the page is loaded again.
let state = null, reason = "", sync = null, requests = new AbortController();

const events = new EventTarget();
const tell = (type, detail = null) => events.dispatchEvent(new CustomEvent(type, { detail }));
const on = (type, hear) => events.addEventListener(type, (event) => hear(event["detail"]));
const next = (...types) => new Promise((resolve) => types.forEach((type) => on(type, resolve)));
const door = next("door");

const link = connect("/pupil", {
  async door(message) {
    tell("door", message);
    const wasUp = state?.hand; // The room may have been started again meanwhile.
    if (me) await hello().then(() => wasUp && raiseHand(true), console.warn);
  },
  welcome(message) {
    sessionStorage.setItem(SESSION, JSON.stringify(message));
    if (!sync || me.id === message.id) me = message;
    tell("welcome", message);
  },
  state: (message) => tell("state", state = message),
  out(message) {
    reason = message.reason;
    sessionStorage.removeItem(SESSION);
    present(null);
    tell("out");
  },
  close() {
    requests.abort();
    requests = new AbortController();
    tell("close");
  },
});

const raiseHand = (up) =>
  link.ask({ type: "hand", up }).catch(({ message }) => showFailure(message));

function hello() {
  document.cookie = `puzzlekit-reader-${location.port || 80}=${me.reader}; path=/; samesite=lax`;
  return link.ask({ type: "hello", token: me.token, time: Date.now() });
}

/** Each member has a storage of their own in this browser, which no plain site here lists. */
async function pupilFor({ id, name }) {
  const key = `member ${id}`, place = await notes.get(key) ?? newId();
  await notes.set({ [key]: place });
  return { id, name, place, first: false };
}

async function presentPupil() {
  return me && (state ?? await next("state", "out")) ? pupilFor(me) : null;
}

/** Ask until somebody is let in. If `current` has pressed their name, ask whether they leave. */
async function askWho(current = null) {
  if (current) return leave(current);
  const field = html("input", {
    class: "pk-code",
    "aria-label": "Your code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const noCode = button("I have no code yet", () => noCode.closest("dialog").close("name"));
  const content = [
    "Type your code.",
    field,
    problem(reason),
    (await door).byName && html("p", {}, noCode),
  ];
  const answer = await dialog(TITLE, content, "Start", "");
  const code = field.value.normalize("NFKC").toUpperCase().replace(/[^A-Z\d]/g, "");
  try {
    if (answer === "name") await knock();
    else if (!code) throw new Error("Type your code first.");
    else if (code !== session()?.code) await link.ask({ type: "code", code });
    else if (sync) return pupilFor(me); // They are back after a break, perhaps with no connection.
    else me = session();
    reason = "";
    if (me.id === session().id) await hello();
    if (!session()) throw new Error(reason);
    return await pupilFor(session());
  } catch ({ message }) {
    reason = message;
    return askWho();
  }
}

async function knock() {
  const field = nameField();
  if (!await dialog(TITLE, ["Type your first and last name.", field], "Ask to come in")) {
    throw new Error("");
  }
  const answer = next("welcome", "out", "close"),
    text = html("p", {}, "Your teacher will let you in.");
  await link.ask({ type: "knock", name: field.value });
  dialog("Please wait", text, "", "Cancel").then((how) => how || location.reload());
  const welcome = await answer;
  text.closest("dialog").close("answered");
  if (!welcome) throw new Error(link.isOpen() ? reason : "There is no connection.");
  const code = html("p", { class: "pk-code" }, welcome.code);
  await dialog(
    "Write down your code",
    [code, "It brings your work to any computer."],
    "I have it",
    "",
  );
}

async function leave(pupil) {
  const text = sync.isSaved()
    ? "Your work is saved in the room."
    : "Some of your work is NOT in the room yet. Wait, or download it under Contents. " +
      "If you leave now, it stays here until you next sign in on this computer.";
  if (await dialog(`Leave, ${pupil.name}?`, [text, "To come back, you need your code."], "Leave")) {
    sessionStorage.removeItem(SESSION);
    document.cookie = `puzzlekit-reader-${location.port || 80}=; path=/; max-age=0`;
    if (state.game) open("", "game")?.close();
    if (!link.isOpen()) { // A reload would show only the browser's own error.
      document.body.replaceChildren(html("h2", {}, "You have left. Waiting for the room…"));
      await next("door");
    }
    location.reload();
  }
  return pupil;
}

function request(method, path, headers = {}, body = null) {
  const address = `/work/${path.split("/").map(encodeURIComponent).join("/")}`;
  const signed = { ...headers, "X-Token": me.token };
  return fetch(address, { method, headers: signed, body, signal: requests.signal });
}

function showFeedback() {
  const newestFirst = state.feedback.toSorted((one, other) => other.returned - one.returned);
  const page = html("iframe", { sandbox: "", title: "Your feedback" });
  const show = ({ title }) =>
    link.ask({ type: "feedback", title }).then(
      (text) => (page.srcdoc = text),
      ({ message }) => (page.srcdoc = message),
    );
  const choices = newestFirst.map((each) => button(each.title, () => show(each)));
  dialog("Your feedback", [choices.length > 1 && html("nav", {}, choices), page]);
  show(newestFirst[0]);
  localStorage.setItem(`feedback seen ${me.id}`, newestFirst[0].returned);
  showButtons();
}

const handButton = button("", () => raiseHand(!state.hand));
const feedbackButton = button("Feedback", showFeedback);
const gameButton = button("Join the game", () => open(state.game, "game"), { class: "pk-urgent" });

function showButtons() {
  gameButton.hidden = !state.game;
  setText(handButton, state.hand ? "Lower hand" : "Raise hand");
  handButton.classList.toggle("pk-urgent", state.hand);
  const seen = Number(localStorage.getItem(`feedback seen ${me.id}`));
  feedbackButton.hidden = !state.feedback.length;
  feedbackButton.classList.toggle("pk-urgent", state.feedback.some((each) => each.returned > seen));
}

function warning() {
  const [path, why] = sync.refused() ?? [];
  if (link.isOpen()) return path && `${path.split("/").at(-1)} is not saved in the room. ${why}`;
  if (sync.isSaved()) return "No connection. All your work so far is in the room. Carry on.";
  return "No connection. Your newest work is only in this browser. Carry on, and it will catch up.";
}

async function join(parts) {
  sync = keepInRoom(parts, request, state.mostBytes);
  on("state", () => sync.compareWith(state));
  on("state", showButtons);
  showButtons();
  addEventListener("beforeunload", (event) => sync.isSaved() || event.preventDefault());
  await sync.compareWith(state);

  function onHandOut(hear) {
    let built = null;
    on("state", () => built === state.built || hear(built = state.built));
  }
  return {
    buttons: [gameButton, feedbackButton, handButton],
    isSaved: sync.isSaved,
    warning,
    onHandOut,
  };
}

start({ presentPupil, askWho, join });
