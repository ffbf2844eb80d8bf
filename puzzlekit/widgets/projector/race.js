// The best solvers' trees grow side by side, a move at a time, each over its board.

import { html, pathOf, refill, setText, svg } from "../shared/dom.js";
import { COLOURS, newsLine, slideOf } from "./parts.js";

const TREE = { width: 380, height: 290, margin: 12 };
const TICK = 40; // milliseconds
/** The race speeds up, so that ten moves can be followed and a thousand do not drag. */
const movesAfter = (seconds) => Math.floor(2.5 * seconds + 0.4 * (Math.exp(seconds / 2.2) - 1));

function lane({ name, solved, parents, tiles, across }, card, colour, say) {
  const last = parents.length - 1;
  const wayTo = (node) => (node ? [...wayTo(parents[node]), node] : [0]);
  const points = across.map((x, node) => [
    (TREE.margin + x * (TREE.width - 2 * TREE.margin)).toFixed(1),
    TREE.margin + ((wayTo(node).length - 1) * (TREE.height - 2 * TREE.margin)) / card.depth,
  ]);
  const thickness = Math.max(0.5, Math.min(2.5, 14 / Math.sqrt(last + 1)));
  const branches = svg("path", { class: "branches", "stroke-width": thickness });
  const dots = svg("path", { class: "dots", "stroke-width": 4 * thickness });
  const way = svg("path", { class: "way" });
  const laid = svg("g");
  const [left, top, right, bottom] = card.box;
  const viewBox = `${left - 0.1} ${top - 0.1} ${right - left + 0.2} ${bottom - top + 0.2}`;
  const count = html("p");
  const element = html(
    "li",
    { style: `--colour: ${colour}` },
    html("b", { title: name }, name),
    svg("svg", { viewBox: `0 0 ${TREE.width} ${TREE.height}` }, branches, dots, way),
    svg("svg", { viewBox, class: "board" }, svg("path", { d: pathOf(card.areas) }), laid),
    count,
  );

  function draw(moves) {
    const now = Math.min(moves, last);
    refill(laid, now, () => {
      const grown = points.slice(0, now + 1);
      branches.setAttribute("d", grown.map((at, n) => `M${points[parents[n]]}L${at}`).join(""));
      dots.setAttribute("d", grown.map((at) => `M${at}h0`).join(""));
      way.setAttribute("d", `M${wayTo(now).map((node) => points[node]).join("L")}`);
      const shapes = wayTo(now).slice(1).map((node) => card.tiles[tiles[node]]);
      return shapes.map(({ loops, colour }) =>
        svg("path", { d: pathOf(loops), style: `fill: ${colour}` })
      );
    });
    const words = now < last ? "moves" : solved ? "solvedIn" : "gaveUp";
    setText(count, say(words, { count: now.toLocaleString("en-GB") }));
    element.classList.toggle("solved", solved && now === last);
  }
  return { element, draw, last };
}

export function race({ race: card }, say) {
  const lanes = card.solvers.map((solver, n) => lane(solver, card, COLOURS[n], say));
  const end = Math.max(...lanes.map(({ last }) => last));
  const news = newsLine(say("race"));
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
  const note = html("footer", {}, say("treesRule"), html("br"), say("treesNote"));
  const element = slideOf(say("trees"), news, list, note);
  return { element, step, stop: () => clearInterval(timer) };
}
