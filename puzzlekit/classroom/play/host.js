// The host's page, which is also fit for a projector: the invitation, the options and the tables.

import { button, div, html, refill, setText } from "../../widgets/shared/dom.js";
import { given, invitation } from "../web/link.js";
import { nameForm, openPage, primary, say } from "./page.js";

const page = openPage({ draw });
const order = (action, values = [], problem) =>
  page.ask({ type: "order", action, values }, problem);
const [setUp, waiting, tables] = [div("pk-options"), div("pk-waiting"), div("pk-tables")];
const dialog = html("dialog", { closedby: "any" });
const ownSeat = html("a", { href: "/play", target: "_blank" }, say("Play on this computer too"));
const invite = given.byName && html(
  "aside",
  {},
  html("h2", {}, say("Scan this, or type the address")),
  invitation(given.addresses, say("Try another address")),
  ownSeat,
);
page.main.classList.add("pk-host");
page.main.append(...[invite, div("pk-games", setUp, tables, waiting), dialog].filter(Boolean));

function edit({ id, name }) {
  const closeIf = (done) => done && dialog.close();
  const rename = (name, problem) => order("rename", [id, name], problem).then(closeIf);
  const remove = button(say("Remove from the game"), () => order("forget", [id]).then(closeIf));
  const buttons = div("pk-row", remove, button(say("Close"), () => dialog.close()));
  dialog.replaceChildren(nameForm(say("Name"), name, say("Rename"), rename), buttons);
  dialog.showModal();
}

function names(people) {
  const title = say("Rename or remove");
  const item = (person) =>
    html("li", { "data-away": !person.here }, button(person.name, () => edit(person), { title }));
  return html("ul", { class: "pk-names" }, people.map(item));
}

function option({ name, label, values, value }) {
  const choice = ([each, text]) =>
    button(text, () => order("choose", [name, each]), {
      "aria-pressed": String(each === value),
    });
  const group = { class: "pk-row", role: "group", "aria-label": label };
  return [html("span", {}, label), html("div", group, values.map(choice))];
}

function tableCard({ number, people, news, over, saves }) {
  return html(
    "section",
    { class: "pk-table-card", "data-over": over },
    html("h2", {}, say("Table {number}", { number })),
    names(people),
    html("p", {}, news),
    saves && button(say("Save the game"), () => page.save({ number })),
  );
}

function bar(share, ...content) {
  return html("li", { style: `--share: ${100 * share}%` }, content);
}

function race({ news, finished, others, moves, call, people }) {
  const lanes = [
    finished.map(([name, time]) => bar(1, html("b", { class: "pk-clipped" }, name), time)),
    others.map((share) => bar(share)),
  ];
  const most = Math.max(...moves.map(([, number]) => number));
  const compared = moves.map(([label, number]) => bar(number / most, label, html("b", {}, number)));
  return [
    html("h1", {}, news),
    html("ol", { class: "pk-bars pk-lanes" }, lanes.flat()),
    others.length > 0 &&
    html("p", {}, say("A bar is one player’s tiles. Finish to get your name on it.")),
    call && html("h2", {}, say("Moves: how often a tile was put on the board")),
    call && html("ul", { class: "pk-bars pk-moves" }, compared),
    call && html("code", {}, call),
    html("details", {}, html("summary", {}, say("Rename or remove")), names(people)),
  ];
}

function controls({ playing, racing, seated, unseated }) {
  const send = (action) => () => order(action);
  const end = () => (!playing || confirm(say("End the games for everyone?"))) && order("end");
  return [
    seated && button(playing ? say("End the games") : say("Change the game"), end),
    racing && button(say("Stop the race"), send("stop_race"), primary),
    seated && !playing && button(say("Play again"), send("start"), primary),
    playing && !racing && unseated && button(say("Seat those who wait"), send("start"), primary),
  ];
}

function waitingRoom(people, seated) {
  if (!people.length) return [!seated && html("h2", {}, say("Nobody has joined yet."))];
  const away = people.filter((person) => !person.here).length;
  return [
    !seated && button(say("Start"), () => order("start"), primary),
    html("h2", {}, say("Waiting to play: {number}", { number: people.length - away })),
    away > 0 && html("p", {}, say("Pale names do not have the game open: {away}", { away })),
    names(people),
  ];
}

function draw(shown) {
  const [first] = shown.tables;
  const [seated, isRace] = [Boolean(first), Boolean(first?.others)];
  const playing = shown.tables.some((table) => !table.over);
  const state = { playing, racing: isRace && playing, seated, unseated: shown.waiting.length > 0 };
  setText(page.heading, document.title = shown.title);
  page.main.toggleAttribute("data-seated", seated);
  setUp.hidden = seated;
  refill(page.tools, state, () => controls(state));
  refill(setUp, shown.options, () => shown.options.flatMap(option));
  refill(waiting, [shown.waiting, seated], () => waitingRoom(shown.waiting, seated));
  tables.classList.toggle("pk-race", isRace);
  const wasOpen = tables.querySelector("details")?.open;
  refill(tables, shown.tables, () => (isRace ? race(first) : shown.tables.map(tableCard)));
  tables.querySelector("details")?.toggleAttribute("open", Boolean(wasOpen));
}
