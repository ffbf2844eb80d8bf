// `ubongo.play`: the table of tiles, with the seats, the count and the score table around it.

const TICK = 250; // Milliseconds.

function seatCard({ name, score, doing, progress, active }) {
  return html(
    "div",
    { class: `pk-seat${active ? " pk-active" : ""}` },
    html("b", { class: "pk-seat-name" }, name),
    html("b", { class: "pk-seat-score", title: "Cards won" }, String(score)),
    html("span", { class: "pk-note" }, doing),
    html("div", { class: "pk-bar" }, html("div", { style: `width: ${100 * progress}%` })),
  );
}

function scoreRows([head, ...rows]) {
  return [
    html(
      "tr",
      {},
      head.map((text) => html("th", { scope: "col" }, text)),
    ),
    ...rows.map(([name, ...cells]) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, name),
        cells.map((text) => html("td", {}, text)),
      ),
    ),
  ];
}

/** Ask Python to read its clock. One question at a time, so that none pile up in a busy kernel. */
function startTicking(model) {
  let asked = null;
  const answered = () => (asked = null);
  const timer = setInterval(() => {
    const waiting = asked !== null && performance.now() - asked < 20 * TICK;
    if (waiting || !model.get("state").game.running) return;
    asked = performance.now();
    model.send({ type: "tick" });
  }, TICK);
  model.on("msg:custom", answered);
  return () => {
    clearInterval(timer);
    model.off("msg:custom", answered);
  };
}

function render({ model, el }) {
  const { root, watch, stop } = mount(model, el, { name: "match", label: "Ubongo Trigo" });
  const table = new TileTable(model, root);
  const [title, time] = [html("span", { class: "pk-note" }), html("b", { class: "pk-time" })];
  const seats = html("div", { class: "pk-seats" });
  const news = html("span", { class: "pk-news", role: "status" });
  const count = html("b", { class: "pk-count", role: "timer" });
  const actions = html("span", { class: "pk-row" });
  const banner = html("div", { class: "pk-banner" }, news, count, actions);
  const cover = html("div", { class: "pk-cover" }, "Ubongo Trigo");
  const scores = html("table", { class: "pk-scores", "aria-label": "Score table" });
  const heading = html(
    "div",
    { class: "pk-heading" },
    html("div", { class: "pk-stopwatch" }, title, time),
    seats,
  );
  root.append(heading, banner, cover, table.element, scores);

  function actionButton([type, text]) {
    const press = (event) => {
      root.focus({ preventScroll: true });
      if (event.detail < 2) table.send({ type }); // Half a double click must not hit the next button.
    };
    return button(text, press, { class: `pk-button${type === "start" ? " pk-primary" : ""}` });
  }

  /** Redraw a part only if it has changed, so that a button keeps its focus between ticks. */
  function fill(element, data, draw) {
    if (element.dataset.shown === JSON.stringify(data)) return;
    if (element.contains(document.activeElement)) root.focus({ preventScroll: true });
    element.dataset.shown = JSON.stringify(data);
    element.replaceChildren(...(data ? draw(data) : []));
  }

  watch("state", ({ game }) => {
    const revealing = game.phase === "solving" && root.dataset.phase !== "solving";
    table.refresh();
    table.lock(game.phase !== "solving");
    root.dataset.phase = game.phase;
    root.classList.toggle("pk-face-down", !game.revealed);
    setText(title, game.title);
    setText(time, game.time);
    setText(news, game.news);
    setText(count, game.count ? game.count.join(" / ") : "");
    banner.classList.toggle("pk-counting", game.count !== null);
    banner.style.setProperty(
      "--pk-counted",
      `${game.count ? (100 * game.count[0]) / game.count[1] : 0}%`,
    );
    fill(seats, game.seats, (all) => all.map(seatCard));
    fill(actions, game.actions, (all) => all.map(actionButton));
    fill(scores, game.table, scoreRows);
    if (revealing && root === document.activeElement) root.scrollIntoView({ block: "nearest" });
  });

  const stopTicking = startTicking(model);
  return () => {
    stopTicking();
    stop();
  };
}

export default { render };
