// Reads the mouse, fingers and keys, and turns them into what the mat can do.

import { pointIn } from "../shared/dom.js";

const WOBBLE = 6; // Pixels. A press that moves less than this is a tap.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Drag a tile; tap to choose it and again to turn it; tap the board to put it there. */
export function readPointers(mat) {
  const { play, drawing } = mat;
  const stage = drawing.element;
  const tileAt = (event) => {
    const number = event.target.closest("[data-tile]")?.dataset.tile;
    return number === undefined ? null : Number(number);
  };
  const dragging = () => play.held?.by === "drag";
  let press = null;
  let lastWheel = 0;

  function down(event) {
    mat.using = event.pointerType;
    if (event.button !== 0) return;
    if (!event.isPrimary && press) return dragging() && mat.reorient("turn"); // A second finger.
    const [tile, [x, y]] = [tileAt(event), pointIn(drawing.world, event)];
    press = { event, tile, again: tile === play.chosen, offset: [0, 0], moved: false };
    stage.setPointerCapture(event.pointerId);
    if (tile === null) return;
    const { point, scale } = drawing.whereabouts(tile);
    const grow = event.target.closest(".pk-tile") ? 1 / scale : 0; // Beside it, grab its middle.
    press.offset = [(point[0] - x) * grow, (point[1] - y) * grow];
    play.choose(tile);
  }

  function move(event) {
    press.moved ||= Math.hypot(event.x - press.event.x, event.y - press.event.y) > WOBBLE;
    if (!press.moved || press.tile === null || press.tile !== play.chosen) return;
    const [x, y] = pointIn(drawing.world, event);
    play.hold([x + press.offset[0], y + press.offset[1]], "drag");
  }

  function up(event) {
    const point = pointIn(drawing.world, event);
    if (dragging()) {
      if (play.landing() || drawing.overBoard(play.held.point)) play.drop();
      else play.takeBack();
    } else if (!press.moved) tap(point);
    press = null;
  }

  function tap(point) {
    if (press.tile !== null) return press.again && mat.reorient("turn");
    if (!drawing.overBoard(point)) return play.choose(null);
    if (play.chosen === null || play.restingSpot(play.chosen)) {
      play.choose(null);
      mat.remark = mat.say("Choose a tile first.");
      return;
    }
    play.hold(point, "drag");
    play.drop();
  }

  function cancel() {
    press = null;
    if (!dragging()) return;
    play.letGo();
    mat.remark = mat.say("That drag was cut short, so the tile went back.");
  }

  function rightClick(event) {
    const isLongPress = mat.using === "touch" || mat.using === "pen";
    if (isLongPress || (!dragging() && tileAt(event) === null)) return;
    if (!dragging()) play.choose(tileAt(event));
    mat.reorient("flip");
  }

  function wheel(event) {
    event.preventDefault();
    if (event.timeStamp - lastWheel < 120) return;
    lastWheel = event.timeStamp;
    mat.reorient(event.deltaY > 0 ? "turn" : "back");
  }

  const ours = (read) => (event) =>
    event.pointerId === press?.event.pointerId && mat.act(() => read(event));
  stage.addEventListener("pointerdown", (event) => mat.act(() => down(event)));
  stage.addEventListener("pointermove", ours(move));
  stage.addEventListener("pointerup", ours(up));
  stage.addEventListener("pointercancel", ours(cancel));
  // A browser would take a quick drag for a fling, and the next tap for the wish to stop it.
  // A touch stays with the shape on which it began, even once the tile has been drawn anew.
  const noFling = (event) => event.preventDefault();
  stage.addEventListener("touchstart", ({ target }) => {
    target.addEventListener("touchmove", noFling, { passive: false });
  }, { passive: false });
  stage.addEventListener("contextmenu", (event) => mat.act(() => rightClick(event)));
  stage.addEventListener("wheel", (event) => dragging() && mat.act(() => wheel(event)), {
    passive: false,
  });
}

/** What a key press asks the mat to do, if anything. */
export function readKey(mat, event) {
  const { play } = mat;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return key === "z" && !event.shiftKey ? () => mat.ask("undo") : null;
  }
  if (event.target.closest("button") && (key === "Enter" || key === " ")) return null;
  if (key === "Enter" && event.shiftKey) return null; // That is meant for the notebook.
  if (key === "u") return () => mat.ask("undo");
  if (key === "Escape") return play.chosen === null ? null : () => play.choose(null);
  if (key === "h" && mat.state.offer?.[0] === "hint") return () => mat.takeOffer();
  if (play.held?.by !== "drag") {
    if (/^[1-9]$/.test(key)) return () => mat.chooseNumber(key);
    if (key === "n" || key === " ") return () => mat.chooseNext(event.shiftKey ? -1 : 1);
    if (key in ARROWS) return () => mat.withTile(() => play.nudge(ARROWS[key][0], ARROWS[key][1]));
    if (key === "Enter") return () => mat.withTile(() => mat.liftOrDrop());
  }
  if (key === "r") return () => mat.reorient(event.shiftKey ? "back" : "turn", "keys");
  if (key === "f") return () => mat.reorient("flip", "keys");
  if (key === "Backspace" || key === "Delete") return () => mat.takeBack();
  return null;
}
