// The teacher's page. The server's half is teacher.py.

import { button, div, html, refill, setText } from "../../../widgets/shared/dom.js";
import { dialog, showFailure } from "../../site/page/dialog.js";
import { nameField, sameName } from "../../site/page/pupils.js";
import { connect, given } from "../../web/link.js";
import { showPupil } from "./details.js";
import { makeGrid, told } from "./grid.js";

const SHOWN = `shown ${given.room}`;
const LOST = "No connection to the room. Is its window still open?";

/** Nothing fails without a word. */
const safely = (job) => (...values) => job(...values).catch(({ message }) => showFailure(message));
const ask = (message) => link.ask(message);
const asking = (label, message, attributes = {}) =>
  button(label, safely(() => ask(message)), attributes);
const linkTo = (label, href) => html("a", { class: "pk-button", href, target: "_blank" }, label);
const option = (value, label = value) => html("option", { value }, label);
const lines = (text) => text.split("\n").filter(Boolean);

async function put(path, body = null) {
  const reply = await fetch(`/teacher/${path}`, { method: "PUT", body }), text = await reply.text();
  if (!reply.ok && reply.status !== 409) throw new Error(text);
  return { ok: reply.ok, said: lines(text) };
}

// Handing out

const lesson = html("select", { "aria-label": "Lesson to hand out" });
const handOut = button(
  "Hand out",
  safely(async () => {
    const [{ value, text }] = lesson.selectedOptions;
    const isMeant = await dialog(text, "Everyone gets it now, and keeps it.", "Hand it out");
    if (isMeant) await ask({ type: "hand_out", lesson: value });
  }),
);
const chooser = html("input", { type: "file", hidden: true });
chooser.onchange = safely(async () => {
  const [file] = chooser.files, path = `files/${encodeURIComponent(file.name)}`;
  chooser.value = "";
  if (file.size > given.mostBytes) {
    throw new Error(`A file may have up to ${given.mostBytes / 1e6} MB.`);
  }
  const { ok, said } = await put(path, file);
  if (ok) return dialog(`${file.name} is handed out`, said);
  if (await dialog("Pupils would see this", said, "Hand it out anyway")) {
    await put(`${path}?anyway`, file);
  }
});

// Marking

const part = html("select", { "aria-label": "What to mark" }), marks = div("pk-row");
const marksPath = () => `marks/${encodeURIComponent(part.value)}`;

async function showMarks() {
  const title = part.value, { pages, new: unreturned } = await ask({ type: "marked", title });
  const giveBack = safely(() => ask({ type: "return", title }).then(showMarks));
  refill(marks, [title, pages, unreturned], () =>
    pages
      ? [
        linkTo("Report", `/teacher/${marksPath()}/marks.html`),
        linkTo("Spreadsheet", `/teacher/${marksPath()}/marks.csv`),
        unreturned
          ? button("Return feedback", giveBack, { class: "pk-button pk-primary" })
          : "Feedback is returned.",
      ]
      : []);
}
part.onchange = safely(showMarks);

const mark = button(
  "Mark",
  safely(async () => {
    const title = part.value, { said } = await put(marksPath());
    await showMarks();
    await dialog(`${title} is marked`, [
      ...said,
      "Pupils see nothing until you press Return feedback.",
    ]);
  }),
);

// Pupils

const open = safely((pupil, exercise) => showPupil(ask, pupil, exercise));
const grid = makeGrid(open);

/** The hands that are up, in the order of raising. They stand above the grid, always in sight. */
function handButtons(pupils) {
  const style = { class: "pk-button pk-hand", title: "Lower this hand" };
  const buttons = pupils.toSorted((one, other) => one.hand - other.hand)
    .map(({ id, name }) => asking(name, { type: "lower_hand", pupil: id }, style));
  return buttons.length ? [html("strong", {}, "Hands up:"), ...buttons] : [];
}

const addPupil = safely(async () => {
  const field = nameField();
  field.ariaLabel = "The pupil's name";
  if (!await dialog("Add a pupil", ["Type their first and last name.", field], "Add")) return;
  const pupil = await ask({ type: "add", name: field.value }),
    { code } = await ask({ type: "pupil", pupil });
  await dialog(field.value, [html("p", { class: "pk-code" }, code), "This is their code."]);
});

/** Only the teacher can tell whether a known name is the same pupil, who has lost their code. */
function newcomer({ ticket, name }, pupils) {
  const known = pupils.filter((each) => sameName(each.name, name));
  return div(
    "pk-row",
    html("strong", {}, name),
    "is waiting.",
    known.map(({ id }) =>
      asking("Let in, with their earlier work", { type: "let_in", ticket, pupil: id })
    ),
    asking(known.length ? "Let in as a new pupil" : "Let in", { type: "let_in", ticket }, {
      class: "pk-button pk-primary",
    }),
    asking("Turn away", { type: "turn_away", ticket }),
  );
}

// Games

let playing = "";

function playLink(label, game) {
  const made = linkTo(label, "/games");
  made.onclick = safely(async (click) => {
    const isMeant = !playing || playing === game || confirm("End the other game for everyone?");
    return isMeant ? await ask({ type: "play", game }) : click.preventDefault();
  });
  return made;
}
const endGame = asking("End the game", { type: "play", game: null }, { hidden: true });

// The page

const count = html("span"), address = html("span"), notice = html("p", { role: "status" });
const waiting = div("pk-waiting"), tabs = div("pk-row"), hands = div("pk-row");
const commonest = html("aside");
const next = div("pk-row", lesson, handOut), marking = div("pk-row", part, mark, marks);
document.body.append(div(
  "pk-widget pk-room",
  html(
    "header",
    { class: "pk-row" },
    html("h1", {}, given.room),
    div("pk-facts", count, address),
    linkTo("Projector", "/projector"),
    playLink("Play Ubongo", "ubongo"),
    playLink("Play DING!", "ding"),
    endGame,
    linkTo("Print codes", "/teacher/slips"),
    button("Add a pupil", addPupil),
  ),
  div(
    "pk-row pk-tools",
    div("pk-row", next, button("Hand out a file", () => chooser.click()), chooser),
    tabs,
    marking,
  ),
  notice,
  waiting,
  hands,
  commonest,
  grid.element,
));

async function choose(title) {
  localStorage.setItem(SHOWN, title);
  const [first] = await ask({ type: "show", title });
  setText(address, `Pupils open ${first}`);
}

function show(room) {
  const { rows, titles, shown, parts } = room, mistake = room.commonest;
  setText(count, `${rows.filter(({ here }) => here).length} of ${rows.length} here`);
  setText(
    notice,
    room.notice ||
      (rows.length ? "" : "Show the Projector. Pupils who ask to come in appear here."),
  );
  refill(waiting, room.waiting, () => room.waiting.map((each) => newcomer(each, rows)));
  const raised = rows.filter(({ hand }) => hand);
  refill(hands, raised.map(({ id }) => id), () => handButtons(raised));
  refill(lesson, room.next, () => room.next.map(([name, title]) => option(name, title)));
  refill(part, parts, () => {
    setTimeout(() => showMarks().catch(console.warn));
    return parts.map((title) => option(title));
  });
  playing = room.playing;
  endGame.hidden = !playing;
  next.hidden = !room.next.length;
  marking.hidden = !parts.length;
  refill(
    tabs,
    [titles, shown],
    () =>
      titles.map((title) =>
        button(title, safely(() => choose(title)), { "aria-pressed": String(title === shown) })
      ),
  );
  refill(
    commonest,
    mistake,
    () =>
      mistake
        ? [
          html("strong", {}, `The commonest mistake: ${mistake.count} pupils, in ${mistake.name}`),
          told({ ...mistake, rows: mistake.cause ? [] : mistake.rows.slice(0, 3) }),
        ]
        : [],
  );
  grid.show(room);
}

const refresh = () => choose(localStorage.getItem(SHOWN) ?? "").catch(console.warn);
const link = connect("/teacher/socket", {
  open: refresh,
  room: show,
  close: () => setText(notice, LOST),
});
setInterval(refresh, 15_000); // The minutes go by, and the laptop may get another address.
