// The projector's page. It chooses a screen, and draws what projector.py says of it.

import { button, div, html, refill, svg, withCode } from "../../widgets/shared/dom.js";
import { connect, invitation } from "../web/link.js";

const wanted = { lesson: "", place: -1, step: 0 };
let view = null, addresses = [], isChoosing = false;
const head = html("header"), main = html("main"), foot = html("nav");
document.body.append(div("pk-widget pk-wall", head, main, foot));

const link = connect("/projector/socket", {
  open: () => show({}),
  close: draw,
  view(message) {
    view = message;
    draw();
  },
});

async function show(change) {
  Object.assign(wanted, change);
  const invited = await link.ask({ type: "show", ...wanted }).catch(() => []); // `open` asks again.
  if (invited.length) addresses = invited;
  draw();
}

function go(place) {
  isChoosing = false;
  show({
    lesson: view.lesson,
    place: Math.max(-1, Math.min(place, view.menu.length - 1)),
    step: 0,
  });
}

function choose() {
  isChoosing = !isChoosing;
  draw();
}

const back = () => go(wanted.place - 1), next = () => go(wanted.place + 1), home = () => go(-1);
const steps = () => (!isChoosing && view.steps) || [];
const reveal = () => show({ step: (wanted.step + 1) % (steps().length + 1) });

addEventListener("keydown", (event) => {
  const keys = { ArrowLeft: back, PageUp: back, ArrowRight: next, PageDown: next, Home: home };
  const action = { ...keys, " ": reveal, l: choose, L: choose }[event.key];
  if (!view || !action || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (!event.repeat) action(); // A key that is held down must not give an answer away.
});

function menu() {
  const lessons = view.lessons.map((lesson) =>
    button(parseInt(lesson), () => show({ lesson, place: -1, step: 0 }), {
      "aria-pressed": String(lesson === view.lesson),
    })
  );
  const screens = view.menu.map(([title, question], place) =>
    button(div("pk-clipped", title, html("br"), withCode(question)), () => go(place))
  );
  return [div("pk-row", "Lesson", lessons), div("pk-menu", screens)];
}

function histogram(bars) {
  const most = Math.max(1, ...bars.map(([, count]) => count));
  const bar = (count) => html("i", { style: `width: ${85 * count / most}%` });
  const rows = bars.flatMap(([label, count, isAnswer]) => [
    div(`pk-clipped ${isAnswer ? "pk-good" : ""}`, isAnswer && "✔ ", label),
    div(`pk-strip ${isAnswer ? "pk-good" : ""}`, bar(count), count),
  ]);
  return div("pk-bars", rows);
}

/** Each run is a row. The band is the pooled interval up to that run, so it narrows downwards. */
function intervals({ rows, chance, pooled }) {
  const ends = [...rows.flatMap((row) => row.own), chance ?? rows[0].own[0]];
  const first = Math.floor(10 * Math.min(...ends)), last = Math.ceil(10 * Math.max(...ends));
  const height = Math.max(rows.length, 4) * 1.1, top = height / 1.1 - rows.length;
  const box = (kind, [low, high], y, height) =>
    svg("rect", { class: kind, x: 10 * low, width: 10 * (high - low), y, height });
  const chart = svg(
    "svg",
    { viewBox: `${first} 0 ${last - first} ${height}`, preserveAspectRatio: "none" },
    rows.map((row, at) => box(row.misses ? "pk-miss" : "pk-run", row.own, top + at + 0.25, 0.5)),
    rows.map((row, at) => box("pk-band", row.all, top + at, 1)),
    box("pk-pooled", rows.at(-1).all, height * 0.93, height * 0.07),
    chance != null && svg("path", { d: `M ${10 * chance} 0 V ${height}` }),
  );
  const ticks = Array.from(
    { length: last - first + 1 },
    (_, at) => div("", `${10 * (first + at)}%`),
  );
  return [chart, div("pk-axis", ticks), div("", pooled)];
}

/** As large as its longest line and its number of lines allow. */
function listing(code) {
  const lines = code.split("\n"), longest = Math.max(...lines.map((line) => line.length));
  const size = `min(0.9em, ${145 / longest}vw, ${42 / lines.length}vh)`;
  return html("pre", { style: `font-size: ${size}` }, code);
}

function screen() {
  if (!view.question) return [addresses.length && invitation(addresses)];
  return [
    div("", withCode(view.question)),
    view.code && listing(view.code),
    ...(view.rows?.length ? intervals(view) : [view.bars && histogram(view.bars)]),
    view.answer && div("pk-answer", withCode(view.answer)),
  ];
}

function draw() {
  if (!view) return;
  const title = view.title ? `Lesson ${parseInt(view.lesson)} · ${view.title}` : "Join the room";
  const note = link.isOpen() ? view.note : "No connection to the room. Trying again…";
  head.replaceChildren(
    div("", isChoosing ? "Keys: ← and → move, Space shows, L chooses" : title),
    div("", note),
  );
  if (isChoosing) refill(main, [view.lessons, view.lesson], menu);
  else refill(main, view.question ? view : addresses, screen);
  const action = steps().length ? steps()[wanted.step] ?? "Hide" : "";
  const once = (click) => click.detail < 2 && reveal(); // A double click shows only one thing.
  refill(foot, action, () => [
    button("Address", home, { title: "Home" }),
    button("Lessons", choose, { title: "L" }),
    action ? button(action, once, { title: "Space", class: "pk-button pk-primary" }) : div(""),
    button("←", back, { "aria-label": "Back" }),
    button("→", next, { "aria-label": "Next" }),
  ]);
}
