// The designer's painting page: the settings, two sheets, the verdict and the tiles.

import { button, html, refill, setText } from "../shared/dom.js";
import { paintSheet, thumbnailOf } from "./sheet.js";

const GRIDS = ["triangle", "square", "hex"];
const SIGNS = { none: "0", one: "1", many: "2+", unknown: "?", unready: "…" };

const row = () => html("div", { class: "pk-row" });
const line = (kind, ...children) => html("div", { class: `pk-strip ${kind}` }, ...children);
const caption = (words) => html("b", { class: "pk-caption pk-clipped" }, words);
const pressed = (yes) => ({ "aria-pressed": String(yes) });
const unless = (able) => ({ "aria-disabled": String(!able) });

/**
 * @param {any} model
 * @param {Pick<ReturnType<import("../shared/mount.js").mount>, "root" | "watch" | "say">} frame
 * @param {(type: string, more?: object) => unknown} send
 * @param {(strokes: object[]) => void} onUnanswered Told of each change in the strokes under way.
 */
export function makePainting(model, { root, watch, say }, send, onUnanswered) {
  const work = () => model.get("work");
  const named = ({ name }) => say("tile", { label: name });
  let [area, showSolution] = [1, false];

  const sent = []; // Python answers strokes in the order in which they were sent.
  const spoken = html("span", { class: "pk-unseen", "aria-live": "polite" });
  const sheet = (name, brush) =>
    paintSheet({
      name,
      label: say(`${name}_sheet`),
      brush,
      finish(stroke) {
        sent.push(stroke);
        onUnanswered(sent);
        send("paint", stroke);
      },
      announce: (cell, painted) =>
        setText(spoken, say(painted ? "cell_painted" : "cell_empty", { cell })),
    });
  const board = sheet("board", () => ({ number: area, fill: work().areas[area - 1].fill }));
  const tile = sheet("tile", () => ({ number: 1, fill: work().tile.fill }));

  const [settings, brushes, tileTools, tray, shelf] = [row(), row(), row(), row(), row()];
  const [sign, title, note] = [html("b", { class: "pk-sign" }), html("strong"), html("span")];
  const resume = button(say("resume"), () => send("resume"));
  const reveal = button(say("reveal"), () => {
    showSolution = !showSolution;
    drawWork();
  });
  const words = html("div", { class: "pk-words" }, html("span", { role: "status" }, title), note);
  const verdict = html("div", { class: "pk-strip pk-verdict" }, sign, words, resume, reveal);
  const tileTitle = caption("");
  const element = html(
    "div",
    { class: "pk-painting" },
    settings,
    html(
      "div",
      { class: "pk-sheets" },
      html("div", {}, line("", caption(say("board")), brushes), board.element),
      html("div", {}, line("", tileTitle, tileTools), tile.element),
    ),
    verdict,
    line("pk-tray", caption(say("your_tiles")), tray),
    line("pk-shelf", caption(say("shelf")), shelf),
    spoken,
  );

  function drawSettings({ grid, flip, can_undo }) {
    const action = (type, attributes) => button(say(type), () => send(type), attributes);
    refill(settings, [grid, flip, can_undo], () => [
      ...GRIDS.map((name) =>
        button(say(name), () => send("grid", { grid: name }), pressed(name === grid))
      ),
      button(say(flip ? "flipping" : "not_flipping"), () => send("flip"), {
        class: "pk-button pk-apart",
      }),
      action("bigger"),
      action("undo", unless(can_undo)),
      action("clear"),
    ]);
  }

  function brushFor({ fill, cells }, index) {
    const name = say("area", { number: index + 1 });
    const size = cells.length > 0 && html("small", {}, `(${cells.length})`);
    const choose = () => {
      area = index + 1;
      drawWork();
    };
    return button([html("i", { style: `background: ${fill}` }), name, size], choose, {
      class: "pk-button pk-choice",
      "aria-label": name,
      ...pressed(area === index + 1),
    });
  }

  function drawTiles({ tiles, chosen }) {
    const tool = (type) => button(say(type), () => send(type), unless(chosen));
    refill(tileTools, !chosen, () => ["copy", "mirror", "remove"].map(tool));
    const choice = (content, id, name) =>
      button(content, () => send("choose", { tile: id }), {
        class: "pk-button pk-choice",
        "aria-label": name,
        ...pressed(id === chosen),
      });
    refill(tray, [tiles, chosen], () => [
      ...tiles.map((each) => choice([thumbnailOf(each), each.name], each.id, named(each))),
      choice(say("paint_tile"), null),
    ]);
    const { offsetLeft = 0 } =
      /** @type {HTMLElement} */ (tray.querySelector("[aria-pressed=true]"));
    if (Math.abs(offsetLeft - tray.scrollLeft - tray.clientWidth / 2) > tray.clientWidth / 2 - 40) {
      tray.scrollLeft = offsetLeft - tray.clientWidth / 2; // Keep the chosen tile in sight.
    }
  }

  function drawWork() {
    const now = work();
    area = Math.min(area, now.areas.length);
    const done = sent.splice(0, sent.findIndex(({ stroke }) => stroke === now.stroke) + 1);
    const answered = new Set(done.map(({ stroke }) => stroke));
    onUnanswered(sent);
    board.setPatches(now.areas, showSolution ? now.solution : [], answered);
    tile.setPatches([now.tile], [], answered);
    drawSettings(now);
    refill(brushes, [now.areas, area], () => now.areas.map(brushFor));
    drawTiles(now);
    setText(tileTitle, now.chosen ? named(now.tile) : say("new_tile"));
    reveal.hidden = now.solution.length === 0;
    reveal.setAttribute("aria-pressed", String(showSolution));
  }

  watch("sheets", (sheets) => {
    board.setSheet(sheets.board);
    tile.setSheet(sheets.tile);
    element.style.setProperty("--pk-rows", sheets.board.rows.length);
  });
  watch("work", drawWork);
  watch("shelf", (tiles) => {
    function pick(each, index) {
      const blanks = { label: each.name, number: index + 1, cells: each.cells.length };
      return button([thumbnailOf(each), each.name], () => send("pick", { index }), {
        "aria-label": say(each.name ? "add_tile" : "add_shape", blanks),
      });
    }
    refill(shelf, tiles, () => tiles.map(pick));
  });
  watch("verdict", (now) => {
    Object.assign(verdict.dataset, { kind: now.kind, state: now.state });
    setText(sign, SIGNS[now.kind]);
    setText(title, now.title);
    setText(note, now.note);
    if (now.state !== "paused" && resume.matches(":focus")) root.focus({ preventScroll: true });
    resume.hidden = now.state !== "paused";
  });
  return element;
}
