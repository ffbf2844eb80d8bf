// The mat on which tiles are played: a drawing, a line of text and the buttons.
// It needs no Jupyter. mat.py is its other half.

import { sizeOf } from "../scene/render.js";
import { button, div, html, keyHelp, onResize, refill, setText } from "../shared/dom.js";
import { Drawing } from "./draw.js";
import { readKey, readPointers } from "./gestures.js";
import { PlayState, uniqueId } from "./state.js";

const turnIsOver = (say) => say("This turn is over, so the tiles stay where they are.");
const usualKeys = (say) => [
  ["1–9", say("choose")],
  ["←↑↓→", say("move")],
  ["R", say("turn")],
  ["F", say("flip")],
  ["Enter", say("put down")],
  ["Del", say("take back")],
  ["U", say("undo")],
];

/** What to do with a tile that is chosen or dragged, for each way of working. */
const tips = (say, tile) => ({
  mouse: {
    chosen: say("Drag tile {label} onto the board. Click it to turn it.", tile),
    dragged: say("The wheel turns it."),
    flip: say("A right-click flips it."),
  },
  touch: {
    chosen: say("Drag tile {label} onto the board. Tap it to turn it.", tile),
    dragged: say("A second finger turns it."),
    flip: say("The Flip button flips it."),
  },
  keys: {
    chosen: say("The arrow keys bring tile {label} onto the board. R turns it.", tile),
    dragged: say("R turns it."),
    flip: say("F flips it."),
  },
});

const differs = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

export class Mat {
  /** @type {PlayState} */ play;
  /** @type {Drawing} */ drawing;
  /** @type {any} What Python last said. */ state;
  /** @type {string | null} Why the last gesture did nothing. */ remark = null;
  locked = false;
  asking = false; // For a hint that has not come yet.
  using = "mouse";

  /**
   * Call `show` to put a puzzle on it.
   * @param {import("../shared/words.js").Frame} frame
   */
  constructor({ root, send, say }) {
    this.root = root;
    this.toPython = send;
    this.say = say;
    const tool = (sign, word, action) =>
      button([sign, word].join(" ").trim(), () => this.act(action), { "aria-label": word });
    this.tools = {
      back: tool("↺", say("Turn left"), () => this.reorient("back")),
      turn: tool("↻", say("Turn"), () => this.reorient("turn")),
      flip: tool("⇄", say("Flip"), () => this.reorient("flip")),
      takeBack: tool("", say("Take back"), () => this.takeBack()),
      undo: tool("", say("Undo"), () => this.ask("undo")),
      reset: tool("", say("Reset"), () => this.ask("reset")),
    };
    Object.assign(this.tools.back, { textContent: "↺", title: say("Turn left") });
    this.offer = button("", () => this.act(() => this.takeOffer()), {
      class: "pk-button pk-primary pk-last",
    });
    this.stage = div("pk-stage-box");
    this.status = html("p", { class: "pk-status", role: "status" });
    this.name = html("b", { class: "pk-card-name pk-clipped" });
    this.keys = html("div");
    this.element = div(
      "pk-mat",
      this.stage,
      div("pk-status-line", this.status, this.name),
      div("pk-row pk-tools", Object.values(this.tools), this.offer),
      this.keys,
    );
    root.addEventListener("keydown", (event) => this.press(event));
    for (const type of ["focusin", "focusout"]) { // The status line may name keys.
      root.addEventListener(type, () => this.using === "keys" && setTimeout(() => this.draw()));
    }
    onResize(this.stage, () => this.fit());
  }

  /** Catch up with Python. A new puzzle gets a new state and a new drawing. */
  show(scene, state) {
    const before = this.state;
    this.state = state;
    if (state.heard !== before?.heard) this.asking = false;
    if (scene.number !== this.play?.scene.number) this.layOut(scene);
    const { play } = this;
    play.hear(state);
    const move = state.note?.move;
    if (differs(move, before?.note?.move)) {
      if (play.held?.by === "hint") play.letGo();
      if (move && play.held?.by !== "drag") play.prepare(move);
    }
    if (differs(state.note, before?.note) || differs(state.spots, before?.spots)) {
      this.remark = null;
    }
    this.draw();
  }

  layOut(scene) {
    this.play = new PlayState(structuredClone(scene), (message) => this.send(message));
    this.remark = null;
    setText(this.name, scene.name);
    this.element.style.setProperty("--pk-sides", String(sizeOf(scene.board.box)[1]));
    this.redraw();
  }

  redraw() {
    const size = [this.stage.clientWidth || 900, this.stage.clientHeight || 300];
    this.drawing = new Drawing(this.play, size, this.say);
    readPointers(this);
    this.stage.replaceChildren(this.drawing.element);
  }

  /** Follow the size of the stage, but leave a tile that is being dragged alone. */
  fit() {
    const size = [this.stage.clientWidth, this.stage.clientHeight];
    if (!this.play || !size[0] || String(size) === String(this.drawing.size)) return;
    if (this.play.held?.by === "drag") return;
    this.redraw();
    this.draw();
  }

  /** While it is locked, no tile can be moved. */
  lock(locked) {
    if (locked === this.locked) return;
    this.remark = locked && this.play.held?.by === "drag" ? turnIsOver(this.say) : null;
    this.locked = locked;
    if (locked) this.play.choose(null);
    this.element.classList.toggle("pk-locked", locked);
    this.draw();
  }

  send(message) {
    this.toPython({ ...message, scene: this.play.scene.number });
  }

  /** Do what a gesture asks for, and show the result. */
  act(action) {
    this.remark = null;
    if (this.locked) this.remark = turnIsOver(this.say);
    else action();
    this.draw();
    this.fit();
  }

  press(event) {
    const typing = event.target instanceof HTMLInputElement;
    const action = this.element.offsetParent && !typing && readKey(this, event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    this.using = "keys";
    if (!this.locked) this.root.focus({ preventScroll: true });
    this.act(action);
  }

  /** Ask Python to "undo" or "reset". */
  ask(type) {
    if (this.can(type)) {
      this.play.choose(null);
      this.send({ type });
    } else if (type === "undo") this.remark = this.say("There is no move to undo.");
    else this.remark = this.say("All the tiles are in the tray already.");
  }

  can(type) {
    const { play } = this;
    if (play.pending.length || (type === "undo" && this.state.undo)) return true;
    return type === "reset" && play.poses.some((_, tile) => play.spotOf(tile));
  }

  /** Ask for a hint, or for the next card. */
  takeOffer() {
    this.asking = this.state.offer[0] === "hint";
    this.send({ type: this.state.offer[0], id: uniqueId() });
  }

  withTile(action) {
    if (this.play.chosen === null) this.chooseNext(1);
    if (this.play.chosen !== null) action();
  }

  /** Choose the next tile along the tray. With none chosen, start at one that is still there. */
  chooseNext(step) {
    const { play } = this;
    const count = play.poses.length;
    const from = play.chosen ?? (step > 0 ? -1 : 0);
    const order = play.poses.map((_, index) => (from + step * (index + 1) + count) % count);
    play.choose(order[0] ?? null);
    if (from === -1) play.choose(order.find((tile) => !play.spotOf(tile)) ?? play.chosen);
  }

  /** Choose the tile with this number on it. If no tile has a number, count along the tray. */
  chooseNumber(digit) {
    const labels = this.play.scene.tiles.map((tile) => tile.label);
    const tile = labels.some((label) => /^[1-9]$/.test(label)) ? labels.indexOf(digit) : digit - 1;
    if (tile in labels) this.play.choose(tile);
    else this.remark = this.say("There is no tile {label} in this puzzle.", { label: digit });
  }

  liftOrDrop() {
    const held = this.play.held !== null;
    this.play.lift("keys");
    if (!held) return;
    this.play.drop();
    if (!this.play.held) this.play.choose(null); // The arrow keys now fetch the next tile.
  }

  reorient(how, by) {
    if (how === "flip" && !this.play.scene.flip) {
      this.remark = this.say("This puzzle does not allow flipping.");
    } else if (this.play.chosen === null) this.remark = this.say("Choose a tile first.");
    else {
      this.play.reorient(how, by);
      this.drawing.swing(this.play.chosen, how);
    }
  }

  takeBack() {
    const { play } = this;
    if (play.chosen === null) this.remark = this.say("Choose a tile first.");
    else if (play.held || play.spotOf(play.chosen)) play.takeBack();
    else this.remark = this.say("Tile {label} is not on the board.", play.scene.tiles[play.chosen]);
  }

  draw() {
    const { play, state, tools } = this;
    const settled = play.pending.length === 0;
    const stale = state.note?.source === "drop" && !(settled && play.held?.by === "misfit");
    const note = stale ? null : state.note;
    const solved = state.solved && settled && !play.held;
    this.drawing.update(note, solved);
    this.element.classList.toggle("pk-solved", solved);

    const [text, tone] = this.words(note, solved);
    setText(this.status, text);
    this.status.className = `pk-status pk-${tone ?? "plain"}`;

    const isOut = play.held !== null || play.spotOf(play.chosen) !== null;
    const usable = { flip: play.scene.flip, takeBack: isOut };
    Object.assign(usable, { undo: this.can("undo"), reset: this.can("reset") });
    // A really disabled button would lose the focus, and JupyterLab would get the keys.
    for (const [name, tool] of Object.entries(tools)) {
      tool.ariaDisabled = String(this.locked || usable[name] === false);
    }
    this.offer.hidden = !state.offer;
    setText(this.offer, state.offer?.[1] ?? "");
    const keys = [...usualKeys(this.say), ...(state.offer ? [["H", this.say("hint")]] : [])];
    refill(this.keys, keys, () => [keyHelp(keys)]);
  }

  /** The most useful thing to say just now, and its tone. */
  words(note, solved) {
    const { play, say } = this;
    const { tiles, problem, flip } = play.scene;
    const tile = tiles[play.chosen];
    if (this.remark) return [this.remark];
    if (this.asking) return [say("Searching…")];
    if (solved) return [say("Solved: every tile fits, and nothing is left uncovered."), "good"];
    if (note) return [note.text, note.tone];
    if (this.locked) return [""];
    if (play.held?.by === "misfit") return [say("Tile {label} does not fit there.", tile), "bad"];
    const hasKeys = this.root.matches(":focus-within");
    if (play.held?.by === "keys" && hasKeys) {
      return play.landing()
        ? [say("Tile {label} fits here. Enter puts it down.", tile), "good"]
        : [say("Tile {label} does not fit here yet.", tile)];
    }
    if (problem) return [say("{problem} So this puzzle has no solution.", { problem }), "bad"];
    const inHand = play.held || (tile && !play.spotOf(play.chosen));
    if (inHand && (hasKeys || this.using !== "keys")) {
      const way = this.using === "mouse" || this.using === "keys" ? this.using : "touch";
      const tip = tips(say, tile)[way];
      return [[play.held ? tip.dragged : tip.chosen, ...(flip ? [tip.flip] : [])].join(" ")];
    }
    const placed = tiles.filter((_, each) => play.spotOf(each)).length;
    if (placed) return [say("{placed} of {tiles} tiles placed.", { placed, tiles: tiles.length })];
    if (flip) return [say("Drag the tiles onto the board. Cover it exactly, with no gaps.")];
    return [say("Drag the tiles onto the board, and leave no gaps. No tile may be flipped.")];
  }
}
