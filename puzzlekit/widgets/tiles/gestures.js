// Reads the mouse, fingers and keys, and turns them into what the table can do.

import { pointIn } from "../shared/dom.js";

const WOBBLE = 6; // Pixels. A press that moves less than this is a tap.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Drag a tile; tap to choose it and again to turn it; tap the board to put it there. */
export function readPointers(table) {
  const { hand, drawing } = table;
  const stage = drawing.element;
  const tileAt = (event) => {
    const number = event.target.closest("[data-tile]")?.dataset.tile;
    return number === undefined ? null : Number(number);
  };
  const dragging = () => hand.held?.by === "drag";
  let press = null;
  let lastWheel = 0;

  function down(event) {
    table.using = event.pointerType;
    if (event.button !== 0) return;
    if (!event.isPrimary && press) return dragging() && table.reorient("turn"); // A second finger.
    const [tile, [x, y]] = [tileAt(event), pointIn(drawing.world, event)];
    press = { event, tile, again: tile === hand.chosen };
    stage.setPointerCapture(event.pointerId);
    if (tile === null) return;
    const { point, scale } = drawing.whereabouts(tile);
    const grow = event.target.closest(".pk-tile") ? 1 / scale : 0; // Beside it, grab its middle.
    press.grip = [(point[0] - x) * grow, (point[1] - y) * grow];
    hand.choose(tile);
  }

  function move(event) {
    const moved = Math.hypot(
      event.clientX - press.event.clientX,
      event.clientY - press.event.clientY,
    );
    press.moved ||= moved > WOBBLE;
    if (!press.moved || press.tile === null || press.tile !== hand.chosen) return;
    const [x, y] = pointIn(drawing.world, event);
    hand.hold([x + press.grip[0], y + press.grip[1]], "drag");
  }

  function up(event) {
    const point = pointIn(drawing.world, event);
    if (dragging()) {
      if (hand.landing() || drawing.overBoard(hand.held.point)) hand.drop();
      else hand.takeBack();
    } else if (!press.moved) tap(point);
    press = null;
  }

  function tap(point) {
    if (press.tile !== null) return press.again && table.reorient("turn");
    if (hand.chosen === null || hand.spotOf(hand.chosen) || !drawing.overBoard(point)) {
      return hand.choose(null);
    }
    hand.hold(point, "drag");
    hand.drop();
  }

  function cancel() {
    if (dragging()) hand.letGo();
    press = null;
  }

  function rightClick(event) {
    if (
      table.using === "touch" || table.using === "pen" || (!dragging() && tileAt(event) === null)
    ) {
      return;
    }
    if (!dragging()) hand.choose(tileAt(event));
    table.reorient("flip");
  }

  function wheel(event) {
    event.preventDefault();
    if (event.timeStamp - lastWheel < 120) return;
    lastWheel = event.timeStamp;
    table.reorient(event.deltaY > 0 ? "turn" : "back");
  }

  const ours = (read) => (event) =>
    event.pointerId === press?.event.pointerId && table.act(() => read(event));
  stage.addEventListener("pointerdown", (event) => table.act(() => down(event)));
  stage.addEventListener("pointermove", ours(move));
  stage.addEventListener("pointerup", ours(up));
  stage.addEventListener("pointercancel", ours(cancel));
  stage.addEventListener("contextmenu", (event) => table.act(() => rightClick(event)));
  stage.addEventListener("wheel", (event) => dragging() && table.act(() => wheel(event)), {
    passive: false,
  });
}

/** What a key press asks the table to do, if anything. */
export function readKey(table, event) {
  const { hand } = table;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return key === "z" && !event.shiftKey ? () => table.ask("undo") : null;
  }
  if (event.target.closest("button") && (key === "Enter" || key === " ")) return null;
  if (key === "Enter" && event.shiftKey) return null; // That is meant for the notebook.
  if (key === "u") return () => table.ask("undo");
  if (key === "Escape") return () => hand.choose(null);
  if (hand.held?.by !== "drag") {
    if (/^[1-9]$/.test(key)) return () => table.chooseNumber(key);
    if (key === "n" || key === " ") return () => table.chooseNext(event.shiftKey ? -1 : 1);
    if (key in ARROWS) return () => table.withTile(() => hand.nudge(...ARROWS[key]));
    if (key === "Enter") return () => table.withTile(() => table.liftOrDrop());
  }
  if (key === "r") return () => table.reorient(event.shiftKey ? "back" : "turn", "keys");
  if (key === "f") return () => table.reorient("flip", "keys");
  if (key === "Backspace" || key === "Delete") return () => table.takeBack();
  return null;
}
