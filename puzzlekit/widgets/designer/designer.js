// The designer: a page to paint on, one to open a design from, one to play it, and the file bar.

import { picture, scaleToFit } from "../scene/render.js";
import { button, div, html, keyHelp, refill, setText } from "../shared/dom.js";
import { mount } from "../shared/mount.js";
import { Mat } from "../tiles/mat.js";
import { paintSheet } from "./sheet.js";

const GRIDS = { triangle: "Triangles", square: "Squares", hex: "Hexagons" };
const SIGNS = { none: "0", one: "1", many: "2+", unknown: "?", some: "?" };
const KEYS = [
  ["Tab", "to a sheet"],
  ["←↑↓→", "move"],
  ["Space", "paint or rub out"],
  ["Shift+→", "paint along"],
  ["Ctrl+Z", "undo"],
];
const WHAT_TO_DO = "Drag to paint a board, then add tiles. Start on a painted cell to rub out.";
const UNSAFE = "No folder can be written, so this design is not kept. " +
  "Copy it from “The puzzle as text”.";
const NO_ANSWER = "Not saved yet: Python does not answer.";
const STOPPED = "Not saved: Python has stopped.";
const NOT_SAVED = { busy: NO_ANSWER, offline: NO_ANSWER, restarted: STOPPED, stopped: STOPPED };
const STORED = "This browser has your last strokes. If Python has to be restarted, " +
  "run this cell again and press Bring it back.";
const AT_RISK = "Your last strokes have not reached Python, and a restart would lose them.";
const PRIMARY = { class: "pk-button pk-primary" };

const row = () => div("pk-row");
const caption = (words) => html("b", { class: "pk-caption pk-clipped" }, words);
const pressed = (yes) => ({ "aria-pressed": String(yes) });
const unless = (able) => ({ "aria-disabled": String(!able) });
const small = (shape, room = [38, 30]) => picture(shape, Math.min(15, scaleToFit(shape.box, room)));

function render({ model, el }) {
  const frame = mount(model, el, { name: "designer" });
  const { root, watch } = frame;
  const { send, notice, name, sendName } = fileBar(model, frame);
  const actions = [
    button("Save", () => sendName("save"), PRIMARY),
    button("Open", () => send("browse")),
    button("Play", () => send("play")),
  ];
  const mat = new Mat({ ...frame, send: (message) => send("trial", { message }) });
  const paint = paintingPage(model, frame, send);
  const pages = { paint, open: div("pk-gallery"), play: mat.element };
  const [lead, text, keys] = [div("pk-strip pk-lead"), html("pre"), keyHelp(KEYS)];
  const notes = html("div", { class: "pk-notes", role: "status" });
  const details = html("details", {}, html("summary", {}, "The puzzle as text"), text);
  const bar = div("pk-row", name, actions, notice);
  root.append(lead, ...Object.values(pages), notes, bar, html("div", {}, details, keys));
  root.addEventListener("keydown", (event) => {
    const undoing = (event.ctrlKey || event.metaKey) && event.key === "z" && event.target !== name;
    if (!undoing || paint.hidden) return;
    event.preventDefault();
    send("undo");
  });

  function opener({ path, preview }, words, size, attributes) {
    const content = [preview && small(preview, size), ...words];
    return button(content, () => send("open", { path }), attributes);
  }

  function leadFor({ page, earlier }) {
    if (page !== "paint") return [button("Back to painting", () => send("back"), PRIMARY)];
    if (!earlier) return [WHAT_TO_DO];
    const way = opener(earlier, ["Bring it back"], [40, 24], PRIMARY);
    return [way, `Your last design is kept. ${WHAT_TO_DO}`];
  }

  watch("_files", (now) => {
    for (const [page, element] of Object.entries(pages)) element.hidden = page !== now.page;
    keys.hidden = paint.hidden;
    refill(lead, [now.page, now.earlier], () => leadFor(now));
    setText(notes, (now.safe ? now.notes : [UNSAFE, ...now.notes]).join("\n"));
  });
  watch("_gallery", ({ files = [], kept = [] }) => {
    const card = (each) =>
      opener(each, [html("b", {}, each.title), html("small", {}, each.note)], [130, 56]);
    pages.open.replaceChildren(
      html("b", {}, "Saved files"),
      div("pk-row", files.length ? files.map(card) : "There is no puzzle file in this folder yet."),
      html("b", {}, "Everything that you have painted here"),
      div("pk-row", kept.length ? kept.map(card) : "Nothing yet."),
    );
  });
  watch("_trial_state", (state) => state.spots && mat.show(model.get("_trial_scene"), state));
  watch("work", (work) => setText(text, work.text));
  return frame.stop;
}

/**
 * The file's name, and a notice that tells what is saved. All messages go through its `send`.
 * Strokes are stored in the browser until Python has answered, so that a restart loses none.
 */
function fileBar(model, frame) {
  const prefix = `puzzlekit-strokes ${model.get("_backup").folder} `;
  const ownKey = prefix + Math.random();
  const waiting = new Set();
  const ofType = (type) => [...waiting].filter((message) => message.type === type);
  let [link, typing, stored] = ["live", false, true];
  const notice = html("span", { class: "pk-notice", role: "status" });
  const name = html("input", {
    class: "pk-button",
    "aria-label": "File name",
    oninput: () => (typing = true),
    onchange: () => typing && sendName("rename"),
    onkeydown: (event) => event.key === "Enter" && sendName("save"),
  });

  function sendName(type) {
    typing = false;
    send(type, { name: name.value });
  }

  async function send(type, more = {}) {
    const message = { type, ...more };
    waiting.add(message);
    store();
    await frame.send(message);
    waiting.delete(message);
    store();
  }

  /** `_backup` is the design that the strokes are painted on. */
  function store() {
    const strokes = ofType("paint");
    try {
      if (!strokes.length) localStorage.removeItem(ownKey);
      else localStorage.setItem(ownKey, JSON.stringify({ ...model.get("_backup"), strokes }));
      stored = true;
    } catch {
      stored = false; // The browser allows no storage, or has no room.
    }
    draw();
  }

  /** Python's notice and file name are out of date while a message waits for its answer. */
  function draw() {
    const saving = ofType("save").length && (NOT_SAVED[link] ?? "Saving…");
    const strokes = link in NOT_SAVED && ofType("paint").length && (stored ? STORED : AT_RISK);
    const news = [saving, strokes].filter(Boolean).join(" ");
    setText(notice, waiting.size ? news : model.get("notice"));
    if (!waiting.size && !typing) name.value = model.get("_files").name;
  }

  for (const trait of ["notice", "_files"]) frame.watch(trait, draw);
  frame.onLink((state) => {
    link = state;
    draw();
  });
  // Hand Python the strokes that earlier designers in this folder have left.
  store();
  for (const [key, left] of stored ? Object.entries(localStorage) : []) {
    if (!key.startsWith(prefix)) continue;
    frame.send({ type: "recover", ...JSON.parse(left) }).then(() => localStorage.removeItem(key));
  }
  return { send, notice, name, sendName };
}

/** The settings, two sheets, the verdict and the tiles. */
function paintingPage(model, frame, send) {
  const work = () => model.get("work");
  const action = (words, type, attributes) => button(words, () => send(type), attributes);
  const choice = (content, name, yes, onclick) =>
    button(content, onclick, { class: "pk-button pk-choice", "aria-label": name, ...pressed(yes) });
  let [area, showSolution] = [1, false];

  const paint = (stroke) => send("paint", stroke);
  const board = paintSheet("board", "The board", () => [area, work().areas[area - 1].fill], paint);
  const tile = paintSheet("tile", "The chosen tile", () => [1, work().tile.fill], paint);
  const [settings, brushes, tileTools, tray, shelf] = [row(), row(), row(), row(), row()];
  const [sign, title, note] = [html("b", { class: "pk-sign" }), html("strong"), html("span")];
  const searchOn = ({ slices }) => frame.send({ type: "search", slices });
  const resume = button("Keep searching", () => searchOn(model.get("verdict")));
  const reveal = button("Show a solution", () => {
    showSolution = !showSolution;
    drawBoard();
  });
  const words = div("pk-words", html("span", { role: "status" }, title), note);
  const verdict = div("pk-strip pk-verdict", sign, words, resume, reveal);
  const tileTitle = caption("");
  const sheets = [
    html("div", {}, div("pk-strip", caption("Board"), brushes), board.elements),
    html("div", {}, div("pk-strip", tileTitle, tileTools), tile.elements),
  ];
  const strips = [
    div("pk-strip pk-shelf", caption("Your tiles"), tray),
    div("pk-strip pk-shelf", caption("Add a tile"), shelf),
  ];
  const element = div("pk-painting", settings, div("pk-sheets", sheets), verdict, strips);

  function drawSettings({ grid, flip, can_undo }) {
    const gridButton = ([name, words]) =>
      button(words, () => send("grid", { grid: name }), pressed(name === grid));
    refill(settings, [grid, flip, can_undo], () => [
      ...Object.entries(GRIDS).map(gridButton),
      action(flip ? "Flipping: yes" : "Flipping: no", "flip", { style: "margin-right: auto" }),
      action("More room", "bigger"),
      action("Undo", "undo", unless(can_undo)),
      action("Clear", "clear"),
    ]);
  }

  function brushFor({ fill, cells }, index) {
    const [name, colour] = [`Area ${index + 1}`, html("i", { style: `background: ${fill}` })];
    const size = cells.length > 0 && html("small", {}, `(${cells.length})`);
    return choice([colour, name, size], name, area === index + 1, () => {
      area = index + 1;
      drawBoard();
    });
  }

  function drawBoard() {
    const [{ areas }, solution] = [work(), model.get("solution")];
    area = Math.min(area, areas.length);
    board.setPatches(areas, showSolution ? solution : []);
    refill(brushes, [areas, area], () => areas.map(brushFor));
    reveal.hidden = solution.length === 0;
    reveal.ariaPressed = String(showSolution);
  }

  function drawTiles({ tiles, chosen, tile: onSheet }) {
    tile.setPatches([onSheet]);
    setText(tileTitle, chosen ? `Tile ${onSheet.name}` : "New tile");
    const tool = (words) => action(words, words.toLowerCase(), unless(chosen));
    refill(tileTools, !chosen, () => ["Copy", "Mirror", "Remove"].map(tool));
    const chooser = (content, id, name) =>
      choice(content, name, id === chosen, () => send("choose", { tile: id }));
    refill(tray, [tiles, chosen], () => [
      ...tiles.map((each) => chooser([small(each), each.name], each.id, `Tile ${each.name}`)),
      chooser("Paint a new tile", null),
    ]);
    const { offsetLeft } = /** @type {HTMLElement} */ (tray.querySelector("[aria-pressed=true]"));
    tray.scrollLeft = offsetLeft - tray.clientWidth / 2; // Keep the chosen tile in sight.
  }

  function shelfButton(shape, index) {
    const { name, cells } = shape;
    const label = name ? `Add tile ${name}` : `Add shape ${index + 1}, of ${cells.length} cells`;
    return button([small(shape), name], () => send("pick", { index }), { "aria-label": label });
  }

  frame.watch("sheets", (now) => {
    board.setSheet(now.board);
    tile.setSheet(now.tile);
    element.style.setProperty("--pk-rows", now.board.rows.length);
  });
  for (const draw of [drawSettings, drawBoard, drawTiles]) frame.watch("work", draw);
  frame.watch("solution", drawBoard);
  frame.watch("shelf", (tiles) => refill(shelf, tiles, () => tiles.map(shelfButton)));
  frame.watch("verdict", (now) => {
    verdict.dataset.kind = now.kind;
    setText(sign, SIGNS[now.kind] ?? "…");
    setText(title, now.title);
    setText(note, now.note);
    resume.hidden = now.state !== "paused";
    // One slice of the search at a time, so that a stroke never queues behind a long one.
    if (now.state === "searching") setTimeout(searchOn, 10, now);
  });
  return element;
}

export default { render };
