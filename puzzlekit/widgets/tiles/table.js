// The table that `pk.play` and `ubongo.play` share: a drawing, a line of text and the buttons.

import { button, html, setText } from "../shared/dom.js";
import { Drawing } from "./draw.js";
import { readKey, readPointers } from "./gestures.js";
import { Hand } from "./hand.js";

const WELCOME = "Drag the tiles onto the board. Cover it exactly, with no gaps.";
// For each way of working: a tip for a chosen tile, one for a dragged tile, and how to flip.
const TIPS = {
  mouse: [
    "drag it onto the board. Click it to turn it",
    "The wheel turns it",
    "right-click flips it",
  ],
  touch: ["drag it onto the board. Tap it to turn it", "A second finger turns it", null],
  keys: ["the arrow keys bring it onto the board. R turns it", "R turns it", "F flips it"],
};
const KEYS = [
  ["1–9, N", "choose"],
  ["←↑↓→", "move"],
  ["R", "turn"],
  ["F", "flip"],
  ["Enter", "put down"],
  ["Del", "take back"],
  ["U", "undo"],
];

/** Grey a button out. A really disabled one would lose the focus, and JupyterLab get the keys. */
function enable(element, on) {
  element.setAttribute("aria-disabled", String(!on));
}

export class TileTable {
  constructor(model, { root, send }, { keys = [], buttons = [] } = {}) {
    this.model = model;
    this.root = root;
    this.toPython = send;
    this.locked = false;
    this.using = "mouse";
    const tool = (text, action, attributes) =>
      button(
        text,
        (event) => event.currentTarget.ariaDisabled !== "true" && this.act(action),
        attributes,
      );
    this.tools = {
      back: tool("↺", () => this.reorient("back"), {
        "aria-label": "Turn left",
        title: "Turn left",
      }),
      turn: tool("↻ Turn", () => this.reorient("turn"), { "aria-label": "Turn" }),
      flip: tool("⇄ Flip", () => this.reorient("flip"), { "aria-label": "Flip" }),
      takeBack: tool("Take back", () => this.takeBack()),
      undo: tool("Undo", () => this.ask("undo")),
      reset: tool("Reset", () => this.ask("reset")),
    };
    this.stage = html("div", { class: "pk-stage-box" });
    this.status = html("p", { class: "pk-status", role: "status" });
    this.waiting = html(
      "span",
      { class: "pk-waiting pk-note" },
      "Waiting for Python. Is a cell still running?",
    );
    const help = [...KEYS, ...keys].map(([key, does]) =>
      html("span", {}, html("kbd", {}, key), ` ${does}`)
    );
    this.element = html(
      "div",
      { class: "pk-tile-table" },
      this.stage,
      this.status,
      html("div", { class: "pk-row" }, Object.values(this.tools), this.waiting, buttons),
      html("div", { class: "pk-row pk-keys pk-note" }, help),
    );
    root.addEventListener("keydown", (event) => this.press(event));
  }

  /** Catch up with Python. A new puzzle gets a new hand and a new drawing. */
  refresh() {
    const [scene, before] = [this.model.get("scene"), this.state];
    this.state = this.model.get("state");
    if (scene.number !== this.hand?.scene.number) {
      this.hand = new Hand(structuredClone(scene), (message) => this.send(message));
      this.drawing = new Drawing(this.hand);
      readPointers(this);
      this.stage.replaceChildren(this.drawing.element);
    }
    this.hand.hear(this.state);
    const move = this.state.note?.move;
    if (move && JSON.stringify(move) !== JSON.stringify(before?.note?.move)) this.offer(move);
    this.draw();
  }

  /** Get the tile of a hint ready, turned the right way. */
  offer({ tile, spot }) {
    if (this.hand.held?.by === "drag") return;
    this.hand.letGo();
    this.hand.choose(tile);
    this.hand.poses[tile] = spot[0];
    this.hand.rememberPoses();
  }

  lock(locked) {
    this.locked = locked;
    if (locked) this.hand.choose(null);
    this.element.classList.toggle("pk-locked", locked);
    this.draw();
  }

  send(message) {
    this.toPython({ ...message, scene: this.hand.scene.number });
  }

  act(action) {
    if (this.locked) return;
    this.remark = null;
    action();
    this.draw();
  }

  press(event) {
    const action = readKey(this, event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    this.using = "keys";
    if (!this.locked) this.root.focus({ preventScroll: true });
    this.act(action);
  }

  /** Ask Python to "undo" or "reset". */
  ask(type) {
    this.hand.choose(null);
    this.send({ type });
  }

  withTile(action) {
    if (this.hand.chosen === null) this.chooseNext(1);
    if (this.hand.chosen !== null) action();
  }

  /** Choose the next tile along the tray. With none chosen, start at one that is still there. */
  chooseNext(step) {
    const { hand } = this;
    const count = hand.poses.length;
    const from = hand.chosen ?? (step > 0 ? -1 : 0);
    const order = hand.poses.map((_, index) => (from + step * (index + 1) + count) % count);
    hand.choose(order[0] ?? null);
    if (from === -1) hand.choose(order.find((tile) => !hand.spotOf(tile)) ?? hand.chosen);
  }

  /** Choose the tile with this number on it. If no tile has a number, count along the tray. */
  chooseNumber(digit) {
    const labels = this.hand.scene.tiles.map((tile) => tile.label);
    const tile = labels.some((label) => /^[1-9]$/.test(label)) ? labels.indexOf(digit) : digit - 1;
    if (tile in labels) this.hand.choose(tile);
    else this.remark = `There is no tile ${digit} in this puzzle.`;
  }

  liftOrDrop() {
    const held = this.hand.held !== null;
    this.hand.lift("keys");
    if (!held) return;
    this.hand.drop();
    if (!this.hand.held) this.hand.choose(null); // The arrow keys now fetch the next tile.
  }

  reorient(how, by) {
    if (how === "flip" && !this.hand.scene.flip) {
      this.remark = "This puzzle does not allow flipping.";
    } else if (this.hand.chosen === null) this.remark = "Choose a tile first.";
    else {
      this.hand.reorient(how, by);
      this.drawing.swing(this.hand.chosen, how);
    }
  }

  takeBack() {
    if (this.hand.chosen !== null) this.hand.takeBack();
  }

  draw() {
    const { hand, state, tools } = this;
    const settled = hand.pending.length === 0;
    const stale = state.note?.source === "drop" && !(settled && hand.held?.by === "misfit");
    const note = stale ? null : state.note;
    const solved = state.solved && settled && !hand.held;
    this.drawing.update(note, solved);
    this.element.classList.toggle("pk-solved", solved);
    this.waiting.classList.toggle("pk-overdue", !settled);

    const [text, tone] = this.words(note, solved);
    setText(this.status, text);
    this.status.dataset.tone = tone ?? "plain";

    const [open, anyPlaced] = [!this.locked, hand.poses.some((_, tile) => hand.spotOf(tile))];
    enable(tools.back, open);
    enable(tools.turn, open);
    enable(tools.flip, open && hand.scene.flip);
    enable(tools.takeBack, open && (hand.held !== null || hand.spotOf(hand.chosen) !== null));
    enable(tools.undo, open && (state.undo || !settled));
    enable(tools.reset, open && anyPlaced);
  }

  /** The most useful thing to say just now, and its tone. */
  words(note, solved) {
    const { hand } = this;
    const { tiles, problem, flip } = hand.scene;
    const name = `Tile ${tiles[hand.chosen]?.label}`;
    if (this.remark) return [this.remark];
    if (solved) return ["Solved: every tile fits, and nothing is left uncovered.", "good"];
    if (this.locked) return [""];
    if (note) {
      return [note.source === "drop" ? `${note.text} Turn it or move it.` : note.text, note.tone];
    }
    if (hand.held?.by === "misfit") return [`${name} does not fit there.`, "bad"];
    if (hand.held?.by === "keys") {
      return hand.landing()
        ? [`${name} fits here. Enter puts it down.`, "good"]
        : [`${name} does not fit here yet.`];
    }
    if (problem) return [`${problem} So this puzzle has no solution.`, "bad"];
    const [chosen, dragged, flipping] = TIPS[this.using] ?? TIPS.touch;
    const ending = flip && flipping ? `; ${flipping}.` : ".";
    if (hand.held) return [dragged + ending];
    if (hand.chosen !== null && !hand.spotOf(hand.chosen)) return [`${name}: ${chosen}${ending}`];
    const placed = tiles.filter((_, tile) => hand.spotOf(tile)).length;
    if (placed) return [`${placed} of ${tiles.length} tiles placed.`];
    return [flip ? WELCOME : `${WELCOME} Tiles may be turned, but not flipped.`];
  }
}
