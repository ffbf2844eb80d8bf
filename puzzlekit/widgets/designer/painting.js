// The designer's painting page: the settings, two sheets, the verdict and the tiles.

import { button, div, html, refill, setText } from "../shared/dom.js";
import { paintSheet, thumbnailOf } from "./sheet.js";

const GRIDS = { triangle: "Triangles", square: "Squares", hex: "Hexagons" };
const SIGNS = { none: "0", one: "1", many: "2+", unknown: "?", some: "?" };

const row = () => div("pk-row");
const caption = (words) => html("b", { class: "pk-caption pk-clipped" }, words);
const pressed = (yes) => ({ "aria-pressed": String(yes) });
const unless = (able) => ({ "aria-disabled": String(!able) });
const choice = (name, yes) => ({
  class: "pk-button pk-choice",
  "aria-label": name,
  ...pressed(yes),
});

/**
 * @param {any} model
 * @param {ReturnType<import("../shared/mount.js").mount>} frame
 * @param {(type: string, more?: object) => Promise<void>} send
 */
export function makePainting(model, { root, watch }, send) {
  const work = () => model.get("work");
  const action = (words, type, attributes) => button(words, () => send(type), attributes);
  let [area, showSolution] = [1, false];

  const spoken = html("span", { class: "pk-unseen", "aria-live": "polite" });
  const sheet = (name, what, brush) =>
    paintSheet({
      name,
      label: `${what}. Arrows move, Space paints.`,
      brush,
      send: (stroke) => send("paint", stroke),
      announce: (words) => setText(spoken, words),
    });
  const board = sheet("board", "The board", () => [area, work().areas[area - 1].fill]);
  const tile = sheet("tile", "The chosen tile", () => [1, work().tile.fill]);

  const [settings, brushes, tileTools, tray, shelf] = [row(), row(), row(), row(), row()];
  const [sign, title, note] = [html("b", { class: "pk-sign" }), html("strong"), html("span")];
  const resume = action("Keep searching", "resume");
  const reveal = button("Show a solution", () => {
    showSolution = !showSolution;
    drawBoard();
  });
  const words = div("pk-words", html("span", { role: "status" }, title), note);
  const verdict = div("pk-strip pk-verdict", sign, words, resume, reveal);
  const tileTitle = caption("");
  const sheets = [
    html("div", {}, div("pk-strip", caption("Board"), brushes), board.element),
    html("div", {}, div("pk-strip", tileTitle, tileTools), tile.element),
  ];
  const strips = [
    div("pk-strip pk-tray", caption("Your tiles"), tray),
    div("pk-strip pk-shelf", caption("Add a tile"), shelf),
  ];
  const element = div("pk-painting", settings, div("pk-sheets", sheets), verdict, strips, spoken);

  function drawSettings({ grid, flip, can_undo }) {
    const gridButton = ([name, words]) =>
      button(words, () => send("grid", { grid: name }), pressed(name === grid));
    refill(settings, [grid, flip, can_undo], () => [
      ...Object.entries(GRIDS).map(gridButton),
      action(flip ? "Flipping: yes" : "Flipping: no", "flip", { class: "pk-button pk-apart" }),
      action("More room", "bigger"),
      action("Undo", "undo", unless(can_undo)),
      action("Clear", "clear"),
    ]);
  }

  function brushFor({ fill, cells }, index) {
    const name = `Area ${index + 1}`;
    const size = cells.length > 0 && html("small", {}, `(${cells.length})`);
    return button([html("i", { style: `background: ${fill}` }), name, size], () => {
      area = index + 1;
      drawBoard();
    }, choice(name, area === index + 1));
  }

  function drawBoard() {
    const [{ areas }, solution] = [work(), model.get("solution")];
    area = Math.min(area, areas.length);
    board.setPatches(areas, showSolution ? solution : []);
    refill(brushes, [areas, area], () => areas.map(brushFor));
    reveal.hidden = solution.length === 0;
    reveal.setAttribute("aria-pressed", String(showSolution));
  }

  function drawTiles({ tiles, chosen, tile: onSheet }) {
    tile.setPatches([onSheet]);
    setText(tileTitle, chosen ? `Tile ${onSheet.name}` : "New tile");
    const tool = (words) => action(words, words.toLowerCase(), unless(chosen));
    refill(tileTools, !chosen, () => ["Copy", "Mirror", "Remove"].map(tool));
    const chooser = (content, id, name) =>
      button(content, () => send("choose", { tile: id }), choice(name, id === chosen));
    refill(tray, [tiles, chosen], () => [
      ...tiles.map((each) => chooser([thumbnailOf(each), each.name], each.id, `Tile ${each.name}`)),
      chooser("Paint a new tile", null),
    ]);
    const { offsetLeft } = /** @type {HTMLElement} */ (tray.querySelector("[aria-pressed=true]"));
    if (Math.abs(offsetLeft - tray.scrollLeft - tray.clientWidth / 2) > tray.clientWidth / 2 - 40) {
      tray.scrollLeft = offsetLeft - tray.clientWidth / 2; // Keep the chosen tile in sight.
    }
  }

  function shelfButton(shape, index) {
    const { name, cells } = shape;
    const label = name ? `Add tile ${name}` : `Add shape ${index + 1}, of ${cells.length} cells`;
    const pick = () => send("pick", { index });
    return button([thumbnailOf(shape), name], pick, { "aria-label": label });
  }

  watch("sheets", (now) => {
    board.setSheet(now.board);
    tile.setSheet(now.tile);
    element.style.setProperty("--pk-rows", now.board.rows.length);
  });
  for (const draw of [drawSettings, drawBoard, drawTiles]) watch("work", draw);
  watch("solution", drawBoard);
  watch("shelf", (tiles) => refill(shelf, tiles, () => tiles.map(shelfButton)));
  watch("verdict", (now) => {
    verdict.dataset.kind = now.kind;
    setText(sign, SIGNS[now.kind] ?? "…");
    setText(title, now.title);
    setText(note, now.note);
    if (now.state !== "paused" && resume.matches(":focus")) root.focus({ preventScroll: true });
    resume.hidden = now.state !== "paused";
  });
  return element;
}
