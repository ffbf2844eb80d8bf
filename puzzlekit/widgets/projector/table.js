// The opening slide, and the table, which is revealed from the bottom up.

import { html } from "../shared/dom.js";
import { badgesOf, celebrate, newsLine, slideOf } from "./parts.js";

const ONE_BY_ONE = 5; // The top rows come singly, and those below them this many at a time.
const [ROOMY_ROWS, MOST_ROWS, MOST_COLUMNS] = [12, 18, 3];

export function opening({ rows, onlyTop, words }) {
  // With only the top on show, a list of names would give it away.
  const names = onlyTop ? [] : rows.map(({ name }) => name);
  names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const element = html(
    "section",
    { class: "opening" },
    html("h1", {}, words.title),
    html("p", {}, words.rule),
    badgesOf(names),
    html("small", {}, "Press the space bar, or Next, to reveal the table from the bottom up."),
  );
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
