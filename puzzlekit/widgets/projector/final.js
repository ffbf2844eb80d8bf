// The final: any lots for its seats, its score game by game, and the replay of the deciding game.

import { makeDialog } from "../ding_table/dialog.js";
import { makeReplay } from "../ding_table/replay.js";
import { div, html } from "../shared/dom.js";
import { speaker } from "../shared/words.js";
import { badgesOf, celebrate, COLOURS, newsLine, slideOf } from "./parts.js";

const PACE = 700; // milliseconds for each game
const LUCK = "So few games are largely luck. The final does not change the table.";
const say = speaker({}); // The replay, like the slides, is in English.

/** A lane for each finalist, and a function that shows the score after so many games. */
function lanes({ names, winners, needed }, look) {
  const pips = names.map(() => Array.from({ length: needed }, () => html("i")));
  const rows = names.map((name, n) =>
    html(
      "li",
      { style: `--colour: ${COLOURS[n]}` },
      html("b", { title: name }, name),
      html("span", {}, pips[n]),
    )
  );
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
  const [board, last] = [lanes(final, "big"), final.winners.length];
  const news = newsLine("Press the space bar, or Next, to start the race.");
  let [played, timer] = [0, null];

  function advance(games) {
    board.score(played = games);
    news.textContent = `Game ${played}`;
    if (played < last - 1) return;
    clearInterval(timer);
    news.textContent = `Game ${last} will decide it…`;
  }
  function step() {
    if (played === last - 1) return false;
    if (timer) advance(last - 1);
    else timer = setInterval(() => advance(played + 1), PACE);
    return true;
  }
  const rule = `The best meet at one table. The first to win ${final.needed} games takes the cup.`;
  const note = html("footer", {}, LUCK);
  const element = slideOf("The final", news, div("rule", rule), board.element, note);
  return { element, step, stop: () => clearInterval(timer) };
}

export function decidingGame({ final }, stage) {
  const { steps, winners, names } = final;
  const [board, news] = [lanes(final, "small"), newsLine()];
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
