// The designer's page: two sheets, the tiles, the verdict, and a way to save.

import { button, html, pathOf, refill, svg } from "../shared/dom.js";
import { mount } from "../shared/mount.js";
import { paintSheet, patchOf } from "./sheet.js";

const GRIDS = { triangle: "Triangles", square: "Squares", hex: "Hexagons" };
const SIGNS = { none: "0", one: "1", many: "2+", unknown: "?", unready: "…" };
const HELP =
  "Drag to paint. Start on a painted cell to rub out. Keys: Tab to a sheet, then arrows to " +
  "move, Space to paint or rub out, Shift with an arrow to paint along, Ctrl+Z to undo.";

function thumbnailOf(tile) {
  const [, , width, height] = tile.box;
  const scale = Math.min(15, 38 / height, 64 / width);
  return svg(
    "svg",
    { viewBox: tile.box.join(" "), width: width * scale, height: height * scale },
    patchOf(tile, false),
    svg("path", { class: "pk-cell", d: pathOf(tile.inner) }),
  );
}

function render({ model, el }) {
  const { root, watch, send: toPython, stop } = mount(model, el, {
    name: "designer",
    label: "Puzzle designer",
  });
  const send = (type, more = {}) => toPython({ type, ...more });
  const work = () => model.get("work");
  const row = (...children) => html("div", { class: "pk-row" }, ...children);
  const pressed = (yes) => ({ "aria-pressed": String(yes) });
  const unless = (able) => ({ "aria-disabled": String(!able) });
  let [area, showSolution, timer] = [1, false, null];

  const sent = []; // Python answers strokes in the order in which they were sent.
  const spoken = html("span", { class: "pk-unseen", "aria-live": "polite" });
  const shared = {
    finish: (stroke) => (sent.push(stroke.stroke), send("paint", stroke)),
    say: (words) => (spoken.textContent = words),
  };
  const board = paintSheet({
    name: "board",
    label: "The board. Arrows move, Space paints.",
    brush: () => ({ number: area, colour: work().areas[area - 1].colour }),
    ...shared,
  });
  const tile = paintSheet({
    name: "tile",
    label: "The chosen tile. Arrows move, Space paints.",
    brush: () => ({ number: 1, colour: work().tile.colour }),
    ...shared,
  });

  const [settings, brushes, tileTools, tray, shelf] = [row(), row(), row(), row(), row()];
  const [sign, title, note] = [html("b", { class: "pk-sign" }), html("strong"), html("span")];
  const resume = button("Keep searching", () => send("resume"));
  const reveal = button("Show a solution", () => ((showSolution = !showSolution), drawWork()));
  const words = html("div", { class: "pk-words" }, html("span", { role: "status" }, title), note);
  const verdict = html("div", { class: "pk-verdict" }, sign, words, resume, reveal);
  const tileTitle = html("b", { class: "pk-caption" });
  const file = html("input", {
    type: "text",
    "aria-label": "File name",
    value: work().file,
    onkeydown: (event) => event.key === "Enter" && save(),
  });
  const save = () => send("save", { name: file.value });
  const notice = html("span", { class: "pk-notice", role: "status" });
  const text = html("pre");
  const caption = (words) => html("b", { class: "pk-caption" }, words);

  root.append(
    settings,
    verdict,
    html(
      "div",
      { class: "pk-sheets" },
      html("div", {}, html("div", { class: "pk-line" }, caption("Board"), brushes), board.element),
      html("div", {}, html("div", { class: "pk-line" }, tileTitle, tileTools), tile.element),
    ),
    html("div", { class: "pk-line pk-tray" }, caption("Your tiles"), tray),
    html("div", { class: "pk-line pk-shelf" }, caption("Add a tile"), shelf),
    row(file, button("Save", save, { class: "pk-button pk-primary" }), notice),
    html("details", {}, html("summary", {}, "The puzzle as text"), text),
    html("div", { class: "pk-note" }, HELP),
    spoken,
  );
  root.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "z" && event.target !== file) {
      event.preventDefault();
      send("undo");
    }
  });

  function drawButtons({ grid, flip, can_undo, areas, tiles, chosen }) {
    refill(settings, [grid, flip, can_undo], () => [
      ...Object.entries(GRIDS).map(([name, words]) =>
        button(words, () => send("grid", { grid: name }), pressed(name === grid))
      ),
      button(`Flipping: ${flip ? "yes" : "no"}`, () => send("flip"), {
        class: "pk-button pk-apart",
      }),
      button("More room", () => send("bigger")),
      button("Undo", () => send("undo"), unless(can_undo)),
      button("Clear", () => send("clear")),
    ]);
    const brushFor = ({ colour, cells }, n) =>
      button(
        [html("i", { style: `background: ${colour}` }), `Area ${n + 1}`, count(cells.length)],
        () => ((area = n + 1), drawWork()),
        { class: "pk-button pk-choice", "aria-label": `Area ${n + 1}`, ...pressed(area === n + 1) },
      );
    refill(brushes, [areas, area], () => areas.map(brushFor));
    const tool = (words) => button(words, () => send(words.toLowerCase()), unless(chosen));
    refill(tileTools, chosen, () => ["Copy", "Mirror", "Remove"].map(tool));
    const choice = (content, id, name) =>
      button(content, () => send("choose", { tile: id }), {
        class: "pk-button pk-choice",
        "aria-label": name,
        ...pressed(id === chosen),
      });
    refill(tray, [tiles, chosen], () => [
      ...tiles.map((each) =>
        choice([thumbnailOf(each), each.label], each.id, `Tile ${each.label}`)
      ),
      choice("Paint a new tile", null),
    ]);
  }

  const count = (cells) => cells > 0 && html("small", {}, `(${cells})`);

  function drawWork() {
    const now = work();
    area = Math.min(area, now.areas.length);
    const answered = new Set(sent.splice(0, sent.indexOf(now.stroke) + 1));
    board.setPatches(now.areas, showSolution ? now.solution : [], answered);
    tile.setPatches([now.tile], [], answered);
    drawButtons(now);
    tileTitle.textContent = now.chosen ? `Tile ${now.tile.label}` : "New tile";
    reveal.hidden = now.solution.length === 0;
    reveal.setAttribute("aria-pressed", showSolution);
    text.textContent = now.text;
  }

  watch("sheets", (sheets) => {
    board.setSheet(sheets.board);
    tile.setSheet(sheets.tile);
    board.element.style.setProperty("--pk-rows", sheets.board.rows.length);
  });
  watch("work", drawWork);
  watch("notice", (words) => (notice.textContent = words));
  watch("shelf", (tiles) => {
    const pick = (each, index) =>
      button([thumbnailOf(each), each.label], () => send("pick", { index }), {
        "aria-label": each.label
          ? `Add tile ${each.label}`
          : `Add shape ${index + 1}, of ${each.size} cells`,
      });
    refill(shelf, tiles, () => tiles.map(pick));
  });
  watch("verdict", (now) => {
    Object.assign(verdict.dataset, { kind: now.kind, state: now.state });
    sign.textContent = SIGNS[now.kind];
    if (title.textContent !== now.title) title.textContent = now.title;
    note.textContent = now.note;
    if (now.state !== "paused" && resume.matches(":focus")) root.focus({ preventScroll: true });
    resume.hidden = now.state !== "paused";
    // Ask for one slice at a time, so that a stroke never queues behind a long search.
    clearTimeout(timer);
    if (now.state === "searching") timer = setTimeout(send, 10, "search", { ticket: now.ticket });
  });

  return () => (clearTimeout(timer), stop());
}

export default { render };
