// The best solvers' trees grow side by side, a move at a time, each over its board.

import { group, outline, picture } from "../scene/render.js";
import { html, refill, setText } from "../shared/dom.js";
import { written } from "../shared/numbers.js";
import { COLOURS, newsLine, slideOf } from "./parts.js";

const TREE = { width: 380, height: 290, margin: 12 };
const TICK = 40; // milliseconds
/** The race speeds up, so that ten moves can be followed and a thousand do not drag. */
const movesAfter = (seconds) => Math.floor(2.5 * seconds + 0.4 * (Math.exp(seconds / 2.2) - 1));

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
    const tree = group([
      {
        kind: "lines",
        role: "branches",
        runs: grown.map((at, n) => [points[parents[n]], at]),
        width,
      },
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
  let [moves, ticks, timer] = [0, 0, null];

  function advance(to) {
    moves = to;
    lanes.forEach((each) => each.draw(moves));
    if (moves >= end) clearInterval(timer);
  }
  function step() {
    if (moves >= end) return false;
    news.textContent = "";
    if (timer) advance(end);
    else timer = setInterval(() => advance(movesAfter((++ticks * TICK) / 1000)), TICK);
    return true;
  }
  advance(0);
  const list = html("ol", { class: "trees" }, lanes.map((each) => each.element));
  const key = "The same card, at the same pace. Each dot is a move that was tried.";
  const caution = "This is one typical card. The table counts them all.";
  const note = html("footer", {}, key, html("br"), caution);
  const element = slideOf("The best trees", news, list, note);
  return { element, step, stop: () => clearInterval(timer) };
}
