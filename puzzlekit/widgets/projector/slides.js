// A league's slides: the opening, the table, and then the bots' final or the solvers' race.

import { makeDialog } from "../ding_table/dialog.js";
import { makeReplay } from "../ding_table/replay.js";
import { group, outline, picture } from "../scene/render.js";
import { div, html, refill, setText } from "../shared/dom.js";
import { written } from "../shared/numbers.js";
import { speaker } from "../shared/words.js";

const COLOURS = ["#ffd45e", "#59c5c7", "#ff8f70", "#b5a0e0"];
const ONE_BY_ONE = 5; // The top rows come singly, and those below them this many at a time.
const [ROOMY_ROWS, MOST_ROWS, MOST_COLUMNS] = [12, 18, 3];
const PACE = 700; // milliseconds for each game
const LUCK = "So few games are largely luck. The final does not change the table.";
const say = speaker({}); // The replay, like the slides, is in English.
const TREE = { width: 380, height: 290, margin: 12 };
const TICK = 40; // milliseconds
/** The race speeds up, so that ten moves can be followed and a thousand do not drag. */
const movesAfter = (seconds) => Math.floor(2.5 * seconds + 0.4 * (Math.exp(seconds / 2.2) - 1));

/** A slide with its heading, and beside that a line of `news`. */
function slideOf(title, news, ...content) {
  return html("section", {}, html("header", {}, html("h1", {}, title), news), ...content);
}

const newsLine = (text = "") => html("p", { class: "news", role: "status" }, text);

/** A badge for each name. */
function badgesOf(names) {
  const badges = names.map((name, i) =>
    html("span", { style: `--colour: ${COLOURS[i % COLOURS.length]}; --turn: ${i}` }, name)
  );
  return html("div", { class: "badges", "data-many": names.length > 20 }, badges);
}

/** Announce a winner, with confetti. */
function celebrate(stage, news, text) {
  news.textContent = text;
  news.classList.add("cheer");
  const pieces = Array.from({ length: 110 }, (_, i) =>
    html("i", {
      style: `left: ${Math.random() * 100}%; background: ${COLOURS[i % COLOURS.length]};
        animation-delay: ${Math.random() * 1.2}s; animation-duration: ${2 + Math.random() * 2}s`,
    }));
  stage.querySelector(".confetti")?.remove();
  stage.append(html("div", { class: "confetti", "aria-hidden": "true" }, pieces));
}

/** A slide's first step starts a count up to `end`, and its next step jumps there. */
function counting(end, pace, show, countAfter = (ticks) => ticks) {
  let [now, ticks, timer] = [0, 0, null];
  const stop = () => clearInterval(timer);
  function advance(to) {
    show(now = to);
    if (now >= end) stop();
  }
  function step() {
    if (now >= end) return false;
    if (timer) advance(end);
    else timer = setInterval(() => advance(countAfter(++ticks)), pace);
    return true;
  }
  return { step, stop };
}

export function opening({ rows, onlyTop, words }) {
  // With only the top on show, a list of names would give it away.
  const names = onlyTop ? [] : rows.map(({ name }) => name);
  names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const title = [html("h1", {}, words.title), html("p", {}, words.rule)];
  const help = html("small", {}, "Press the space bar, or Next, to reveal the table.");
  const element = html("section", { class: "opening" }, title, badgesOf(names), help);
  return { element };
}

function tableRow({ place, rank, name, bar, interval, figure, aside }, chance, reach) {
  const at = (amount) => `${(100 * amount) / reach}%`;
  const [low, high] = interval;
  return html(
    "li",
    { "data-rank": rank },
    html("b", { class: "place" }, place),
    html("span", { class: "name", title: name }, name),
    html("span", { class: "aside" }, aside),
    html(
      "span",
      { class: "track" },
      html("i", { class: "bar", style: `width: ${at(bar)}` }),
      chance && html("i", { class: "chance", style: `left: ${at(chance)}` }),
      html("i", { class: "interval", style: `left: ${at(low)}; width: ${at(high - low)}` }),
    ),
    html("b", { class: "figure" }, figure),
  );
}

export function table({ rows, out, chance, firsts, words }, stage) {
  const reach = 1.02 * Math.max(chance ?? 1, ...rows.map(({ interval }) => interval[1]));
  const items = rows.map((row) => tableRow(row, chance, reach));
  const needed = rows.length > ROOMY_ROWS ? Math.max(2, Math.ceil(rows.length / MOST_ROWS)) : 1;
  const columns = Math.min(needed, MOST_COLUMNS);
  const shape = `--rows: ${Math.max(1, Math.ceil(rows.length / columns))}`;
  const news = newsLine(rows.length ? "" : "No entry finished, so there is no table.");
  const absent = out.map(([why, count]) => html("span", {}, `${why}: ${count}`));
  const element = slideOf(
    "The table",
    news,
    html("ol", { class: "standings", style: shape, "data-columns": columns }, items),
    out.length > 0 && html("p", { class: "out" }, "Not in the table:", absent),
    html("footer", {}, words.key, html("br"), words.sharing),
  );
  let hidden = rows.length;

  function step() {
    if (!hidden) return false;
    const from = hidden > ONE_BY_ONE ? Math.max(ONE_BY_ONE, hidden - ONE_BY_ONE) : hidden - 1;
    items.slice(from, hidden).forEach((item) => item.classList.add("revealed"));
    items[from].scrollIntoView({ block: "nearest" });
    hidden = from;
    const { name } = rows[0];
    const first = firsts > 1 ? `${firsts} share first place!` : `First place: ${name}!`;
    if (!hidden) celebrate(stage, news, first);
    return true;
  }
  return { element, step };
}

/** A lane for each finalist, and a function that shows the score after so many games. */
function scoreBoard({ names, winners, needed }, look) {
  const pips = names.map(() => Array.from({ length: needed }, () => html("i")));
  const rows = names.map((name, n) => {
    const title = html("b", { title: name }, name);
    return html("li", { style: `--colour: ${COLOURS[n]}` }, title, html("span", {}, pips[n]));
  });
  function score(games) {
    pips.forEach((lane, n) => {
      const wins = winners.slice(0, games).filter((winner) => winner === n).length;
      lane.forEach((pip, i) => pip.classList.toggle("won", i < wins));
    });
  }
  return { element: html("ol", { class: `lanes ${look}` }, rows), score };
}

export function drawingLots({ lots: { level, drawn } }) {
  const [badges, news] = [badgesOf(level), newsLine("Press the space bar, or Next, to draw.")];
  const tie = `These ${level.length} bots won exactly as many games.`;
  const rule = div("rule", `${tie} Seats left in the final: ${drawn.length}.`);
  const waiting = [...drawn];
  badges.classList.add("lots");

  function step() {
    if (!waiting.length) return false;
    const name = waiting.shift();
    const badge = [...badges.children].find((each) =>
      each.matches(":not(.drawn)") && each.textContent === name
    );
    badge.classList.add("drawn");
    badge.scrollIntoView({ block: "nearest" });
    news.textContent = `The lot falls on ${name}!`;
    return true;
  }
  return { element: slideOf("Drawing lots", news, rule, badges), step };
}

export function finalScore({ final }) {
  const [board, last] = [scoreBoard(final, "big"), final.winners.length];
  const news = newsLine("Press the space bar, or Next, to start the race.");
  function show(games) {
    board.score(games);
    news.textContent = games < last - 1 ? `Game ${games}` : `Game ${last} will decide it…`;
  }
  const rule = `The best meet at one table. The first to win ${final.needed} games takes the cup.`;
  const note = html("footer", {}, LUCK);
  const element = slideOf("The final", news, div("rule", rule), board.element, note);
  return { element, ...counting(last - 1, PACE, show) };
}

export function decidingGame({ final }, stage) {
  const { steps, winners, names } = final;
  const [board, news] = [scoreBoard(final, "small"), newsLine()];
  const root = html("div", { class: "pk-widget pk-ding pk-replay", tabindex: -1 });
  let now = 0;

  function go({ step }) {
    now = step;
    viewer.draw(steps[now]);
    const over = now === steps.length - 1;
    board.score(over ? winners.length : winners.length - 1);
    news.textContent = "";
    const name = names[winners.at(-1)];
    if (over && name) celebrate(stage, news, `The cup goes to ${name}!`);
  }
  const dialog = makeDialog({ root, say });
  const viewer = makeReplay({ send: go, say }, dialog);
  root.prepend(viewer.element);
  go({ step: 0 });

  function step() {
    if (now === steps.length - 1) return false;
    viewer.actions.ArrowRight();
    return true;
  }
  const element = slideOf("The deciding game", news, root, html("footer", {}, board.element));
  return { element, step, stop: viewer.stop, keys: { ...viewer.actions, Escape: dialog.close } };
}

function lane({ name, solved, parents, tiles, places }, card, colour) {
  const last = parents.length - 1;
  const wayTo = (node) => (node ? [...wayTo(parents[node]), node] : [0]);
  const columns = places.reduce((most, [x]) => Math.max(most, x), 0) + 1;
  const points = places.map(([x, y]) => [
    ((x + 0.5) * TREE.width) / columns,
    TREE.margin + (y * (TREE.height - 2 * TREE.margin)) / card.depth,
  ]);
  const width = Math.max(0.5, Math.min(2.5, 14 / Math.sqrt(last + 1)));
  const [drawings, count] = [html("div"), html("p")];
  const title = html("b", { title: name }, name);
  const element = html("li", { style: `--colour: ${colour}` }, title, drawings, count);

  function pictures(now) {
    const [grown, way] = [points.slice(0, now + 1), wayTo(now)];
    const runs = grown.map((at, n) => [points[parents[n]], at]);
    const tree = group([
      { kind: "lines", role: "branches", runs, width },
      { kind: "discs", role: "dots", centres: grown, radius: 2 * width },
      { kind: "lines", role: "way", runs: [way.map((node) => points[node])], width: 5 },
    ], { box: [0, 0, TREE.width, TREE.height] });
    const laid = way.slice(1).map((node) => outline(card.tiles[tiles[node]]));
    return [picture(tree), picture(group([card.board, ...laid], { box: card.board.box }))];
  }

  function draw(moves) {
    const now = Math.min(moves, last);
    refill(drawings, now, () => pictures(now));
    const made = written(now);
    const ending = solved ? `Solved in ${made} moves` : `Not solved after ${made} moves`;
    setText(count, now < last ? `Moves: ${made}` : ending);
    element.classList.toggle("solved", solved && now === last);
  }
  return { element, draw, last };
}

export function race({ race: card }) {
  const lanes = card.solvers.map((solver, n) => lane(solver, card, COLOURS[n]));
  const end = Math.max(...lanes.map(({ last }) => last));
  const news = newsLine("Press the space bar, or Next, to start the race.");
  function show(moves) {
    if (moves) news.textContent = "";
    lanes.forEach((each) => each.draw(moves));
  }
  show(0);
  const list = html("ol", { class: "trees" }, lanes.map((each) => each.element));
  const key = "The same card, at the same pace. Each dot is a move that was tried.";
  const caution = "This is one typical card. The table counts them all.";
  const note = html("footer", {}, key, html("br"), caution);
  const element = slideOf("The best trees", news, list, note);
  return { element, ...counting(end, TICK, show, (ticks) => movesAfter((ticks * TICK) / 1000)) };
}
