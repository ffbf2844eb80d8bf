// A sheet of cells to paint on, by pointer or by keyboard. It shows a stroke at once, and
// forgets it when Python has answered with the real state.

import { draw, sizeOf } from "../scene/render.js";
import { html, setText, svg } from "../shared/dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** `brush()` gives an area's number and colour. `send(stroke)` resolves when Python has answered. */
export function paintSheet(name, title, brush, send) {
  const label = `${title}. Arrows move, Space paints.`;
  const spoken = html("span", { class: "pk-unseen", "aria-live": "polite" });
  const layers = [svg("g"), svg("g"), svg("g"), svg("g"), svg("g", { class: "pk-cursor" })];
  const [patchLayer, pendingLayer, cellLayer, topLayer, cursorMark] = layers;
  const keyboard = { tabindex: 0, role: "application", "aria-label": label };
  const element = svg("svg", { class: "pk-sheet", "data-sheet": name, ...keyboard }, layers);
  let sheet, cells, cursor, stroke, pointer;
  let confirmed = new Map(); // Cell name -> area number, as Python last said.
  let pending = []; // Strokes that Python has not answered yet.

  const numberAt = (cell) =>
    pending.findLast((s) => s.cells.has(cell))?.area ?? confirmed.get(cell) ?? 0;

  function drawPending() {
    const paths = pending.map(({ cells: names, area, fill }) => {
      const loops = [...names].flatMap((name) => cells.get(name)?.loops ?? []);
      return draw({ kind: "shape", role: area ? null : "rubbed", loops, fill });
    });
    pendingLayer.replaceChildren(...paths);
  }

  /** A stroke that starts on the brush's own colour rubs out. */
  function begin(cell) {
    const [number, fill] = brush();
    const area = numberAt(cell) === number ? 0 : number;
    stroke = { cells: new Set([cell]), area, fill };
    pending.push(stroke);
    drawPending();
  }

  async function end() {
    const ended = stroke;
    stroke = pointer = null;
    await send({ sheet: name, grid: sheet.grid, area: ended.area, cells: [...ended.cells] });
    pending = pending.filter((each) => each !== ended);
    drawPending();
  }

  function cellAt(x, y) {
    const hit = /** @type {Document} */ (element.getRootNode()).elementFromPoint(x, y);
    return cellLayer.contains(hit) ? hit.getAttribute("data-cell") : null;
  }

  element.addEventListener("pointerdown", (event) => {
    const cell = cellAt(event.clientX, event.clientY);
    if (!cell || stroke || event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    element.classList.remove("pk-by-keys");
    pointer = event;
    moveCursor(cells.get(cell));
    begin(cell);
  });

  element.addEventListener("pointermove", (event) => {
    if (pointer?.pointerId !== event.pointerId) return;
    const [dx, dy] = [event.clientX - pointer.clientX, event.clientY - pointer.clientY];
    const steps = Math.ceil(Math.hypot(dx, dy) / 4); // A quick drag must not jump over cells.
    for (let n = 1; n <= steps; n++) {
      const cell = cellAt(pointer.clientX + (dx * n) / steps, pointer.clientY + (dy * n) / steps);
      if (cell) stroke.cells.add(cell);
    }
    pointer = event;
    drawPending();
  });

  element.addEventListener("lostpointercapture", (event) => {
    if (pointer?.pointerId === event.pointerId) end();
  });

  function moveCursor(cell) {
    cursor = cell;
    cursorMark.replaceChildren(draw(cell));
  }

  /** The next cell along the row, or the nearest in the row above or below. */
  function towards([down, right]) {
    const y = sheet.rows.findIndex((row) => row.includes(cursor));
    if (right) return sheet.rows[y][sheet.rows[y].indexOf(cursor) + right] ?? cursor;
    const lean = y % 2 ? -0.01 : 0.01; // Zigzag between two hexagons that are equally near.
    const away = (cell) => Math.abs(cell.box[0] - cursor.box[0] - lean);
    return (sheet.rows[y + down] ?? [cursor]).reduce((a, b) => (away(b) < away(a) ? b : a));
  }

  element.addEventListener("keydown", (event) => {
    const toggles = event.key === " " || event.key === "Enter";
    if (stroke || event.ctrlKey || event.metaKey || !(toggles || event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    element.classList.add("pk-by-keys");
    if (!toggles) moveCursor(towards(ARROWS[event.key]));
    if (toggles || (event.shiftKey && numberAt(cursor.name) !== brush()[0])) {
      begin(cursor.name);
      end();
    }
    setText(spoken, `Cell ${cursor.name}: ${numberAt(cursor.name) ? "painted" : "empty"}`);
  });

  function setSheet(next) {
    if (JSON.stringify(next) === JSON.stringify(sheet)) return;
    if (next.grid !== sheet?.grid) [pending, stroke, pointer] = [[], null, null];
    sheet = next;
    cells = new Map(sheet.rows.flat().map((cell) => [cell.name, cell]));
    element.setAttribute("viewBox", [...sheet.box.slice(0, 2), ...sizeOf(sheet.box)].join(" "));
    const drawn = (cell) => draw(cell, { class: "pk-cell", "data-cell": cell.name });
    cellLayer.replaceChildren(...sheet.rows.flat().map(drawn));
    const row = sheet.rows[sheet.rows.length >> 1];
    moveCursor(row[row.length >> 1]);
  }

  /** Show Python's patches, numbered from 1, with `over` on top. */
  function setPatches(patches, over = []) {
    confirmed = new Map(patches.flatMap((patch, n) => patch.names.map((cell) => [cell, n + 1])));
    patchLayer.replaceChildren(...patches.map((patch) => draw(patch)));
    topLayer.replaceChildren(...over.map((patch) => draw(patch)));
  }

  return { elements: [element, spoken], setSheet, setPatches };
}
