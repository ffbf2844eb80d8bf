// The mat, with the seats, the count and the scores around it. It needs no Jupyter.

import { button, div, html, refill, setText } from "../shared/dom.js";
import { Mat } from "../tiles/mat.js";

function seatCard({ name, score, doing, progress, active }, say) {
  return div(
    `pk-seat${active ? " pk-active" : ""}`,
    html("b", { class: "pk-clipped" }, name),
    html("b", { class: "pk-seat-score", title: say("Cards won") }, String(score)),
    html("span", { class: "pk-note pk-clipped" }, doing),
    html("div", { class: "pk-bar", style: `--done: ${100 * progress}%` }),
  );
}

function scoreRows([head, ...rows]) {
  const heading = (scope, text) => html("th", { scope }, text);
  const row = ([name, ...cells]) =>
    html("tr", {}, heading("row", name), cells.map((text) => html("td", {}, text)));
  return [html("tr", {}, head.map((text) => heading("col", text))), ...rows.map(row)];
}

/**
 * Gives a function that draws a mat's scene and its state.
 * @param {import("../shared/words.js").Frame} frame
 */
export function makeMatch({ root, send, say }) {
  root.classList.add("pk-match");
  const mat = new Mat({ root, send, say });
  const [title, time] = [html("span", { class: "pk-note" }), html("b", { class: "pk-time" })];
  const seats = div("pk-row pk-seats");
  const news = html("span", { class: "pk-news", role: "status" });
  const count = html("b", { class: "pk-count", role: "timer" });
  const actions = html("span", { class: "pk-row" });
  const banner = div("pk-row pk-banner", news, count, actions);
  const cover = div("pk-cover");
  const scores = html("table", { class: "pk-scores", "aria-label": say("Scores") });
  const heading = div("pk-strip", div("pk-stopwatch", title, time), seats);
  root.append(heading, banner, cover, mat.element, scores);

  function actionButton([type, text]) {
    const press = (event) => {
      root.focus({ preventScroll: true });
      if (event.detail < 2) mat.send({ type }); // Half a double click must not hit the next button.
    };
    const isMain = ["start", "ready", "back"].includes(type);
    return button(text, press, { class: `pk-button${isMain ? " pk-primary" : ""}` });
  }

  return (scene, state) => {
    const { game } = state;
    const revealing = game.phase === "solving" && root.dataset.phase !== "solving";
    mat.show(scene, state);
    mat.lock(game.phase !== "solving");
    root.dataset.phase = game.phase;
    root.classList.toggle("pk-face-down", !game.revealed || Boolean(game.cover));
    setText(cover, game.cover || "Ubongo Trigo");
    root.classList.toggle("pk-solution", game.solution);
    setText(title, game.title);
    setText(time, game.time);
    setText(news, game.news);
    setText(count, game.count ? game.count.join(" / ") : "");
    banner.classList.toggle("pk-counting", game.count !== null);
    const counted = game.count ? game.count[0] / game.count[1] : 0;
    banner.style.setProperty("--pk-counted", `${100 * counted}%`);
    refill(seats, game.seats, () => game.seats.map((seat) => seatCard(seat, say)));
    refill(actions, game.actions, () => game.actions.map(actionButton));
    refill(scores, game.scores, () => (game.scores ? scoreRows(game.scores) : []));
    if (revealing && root === document.activeElement) root.scrollIntoView({ block: "nearest" });
  };
}
