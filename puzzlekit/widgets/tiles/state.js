// What the player is doing with the tiles. Nothing here draws, and nothing waits for Python.
// Tiles are numbered from 0, points are in cell sides, and scene.py explains poses and spots.

import { clamp } from "../shared/numbers.js";

const REACH = 0.8; // How far a tile jumps to snap into place.

export const uniqueId = () => Math.random().toString(36).slice(2);

export class PlayState {
  /**
   * @param {any} scene
   * @param {(message: {type: string, [more: string]: unknown}) => void} send
   */
  constructor(scene, send) {
    this.scene = scene;
    this.send = send;
    this.poses = scene.tiles.map((tile) => tile.pose);
    this.judged = scene.tiles.map(() => null); // The spots that Python last told us.
    this.pending = []; // The drops that Python has not answered yet.
    this.chosen = null; // The tile that Turn and Flip act on.
    this.held = null; // {point, by} while it is in the air, by "drag", "keys", "hint" or "misfit".
  }

  /** Take in Python's answer. */
  hear({ spots, heard }) {
    const before = String(this.spotOf(this.chosen));
    this.judged = spots;
    this.pending.splice(0, this.pending.findIndex((drop) => drop.id === heard) + 1);
    if (this.held?.by !== "drag" && String(this.spotOf(this.chosen)) !== before) this.held = null;
    this.rememberPoses();
  }

  rememberPoses() {
    this.poses = this.poses.map((pose, tile) => this.restingSpot(tile)?.[0] ?? pose);
  }

  kind(tile) {
    return this.scene.kinds[this.scene.tiles[tile].kind];
  }

  /** Where a tile is on the board, if it is, trusting that Python will accept our drops. */
  spotOf(tile) {
    const drop = this.pending.findLast((drop) => drop.tile === tile);
    return drop ? drop.spot : (this.judged[tile] ?? null);
  }

  holds(tile) {
    return this.held !== null && this.chosen === tile;
  }

  /** Does the chosen tile hang over the board, with nobody moving it? */
  hovering() {
    return this.held?.by === "misfit" || this.held?.by === "hint";
  }

  restingSpot(tile) {
    return this.holds(tile) ? null : this.spotOf(tile);
  }

  /**
   * Where the middle of a tile is when it lies at a spot.
   * @param {number} tile
   * @param {number[]} spot
   */
  pointOf(tile, [pose, across, down]) {
    const [x, y] = this.kind(tile).poses[pose].middle;
    return [x + across + down * this.scene.down[0], y + down * this.scene.down[1]];
  }

  /** The spot under the held tile, whether it fits there or not. */
  spotBelow() {
    const [tile, [x, y]] = [this.chosen, this.held.point];
    const pose = this.poses[tile];
    const round = (steps) => Math.round(steps + 1e-3); // Half-way always goes up, or keys skip rows.
    const down = round((y - this.pointOf(tile, [pose, 0, 0])[1]) / this.scene.down[1]);
    return [pose, round(x - this.pointOf(tile, [pose, 0, down])[0]), down];
  }

  /** The free spot that the held tile would snap to, if there is one in reach. */
  landing() {
    if (!this.held || this.hovering()) return null;
    const tile = this.chosen;
    const [x, y] = this.held.by === "keys" ? this.pointOf(tile, this.spotBelow()) : this.held.point;
    const taken = new Set(this.poses.flatMap((_, other) => this.cellsUnder(other)));
    let [best, nearest] = [null, REACH];
    for (const [spot, cells] of this.kind(tile).places) {
      if (spot[0] !== this.poses[tile]) continue;
      const [spotX, spotY] = this.pointOf(tile, spot);
      const distance = Math.hypot(spotX - x, spotY - y);
      if (distance < nearest && !cells.some((cell) => taken.has(cell))) {
        [best, nearest] = [spot, distance];
      }
    }
    return best;
  }

  cellsUnder(tile) {
    const [spot, kind] = [this.restingSpot(tile), this.kind(tile)];
    if (!spot) return [];
    kind.cellsAt ??= new Map(kind.places.map(([spot, cells]) => [String(spot), cells]));
    return kind.cellsAt.get(String(spot));
  }

  /** Choose a tile, or none. A tile that was in the air goes back to where it came from. */
  choose(tile) {
    if (tile !== this.chosen) this.letGo();
    this.chosen = tile;
  }

  letGo() {
    this.held = null;
    this.rememberPoses();
  }

  hold(point, by) {
    this.held = { point, by };
  }

  /** Hold the chosen tile where it is now, or over the middle of the board. */
  lift(by) {
    const [left, top, right, bottom] = this.scene.board.box;
    const spot = this.spotOf(this.chosen);
    const point = spot ? this.pointOf(this.chosen, spot) : [(left + right) / 2, (top + bottom) / 2];
    this.hold(this.held?.point ?? point, by);
  }

  /** Get the tile of a hint ready. One that lies the wrong way round is lifted, to turn it. */
  prepare({ tile, spot: [pose] }) {
    this.letGo();
    this.choose(tile);
    if (this.spotOf(tile) && this.poses[tile] !== pose) this.lift("hint");
    this.poses[tile] = pose;
  }

  nudge(across, down) {
    this.lift("keys");
    const [left, top, right, bottom] = this.scene.board.box;
    const [x, y] = this.held.point;
    const point = [
      clamp(x + across, left, right),
      clamp(y + down * this.scene.down[1], top, bottom),
    ];
    this.hold(point, "keys");
  }

  /** "turn", "back" or "flip" the chosen tile. Over the board it drops in as soon as it fits. */
  reorient(how, by = "pointer") {
    const tile = this.chosen;
    const overBoard = this.held ? this.hovering() : this.spotOf(tile) !== null;
    if (overBoard) this.lift(by === "keys" ? "keys" : "drag");
    const [poses, pose] = [this.kind(tile).poses, this.poses[tile]];
    this.poses[tile] = how === "back"
      ? poses.findIndex((other) => other.turn === pose)
      : poses[pose][how];
    if (overBoard && by !== "keys") this.drop();
  }

  /** Put the held tile down. If it does not fit it stays in the air, and Python says why. */
  drop() {
    const spot = this.landing();
    this.report(spot ?? this.spotBelow(), spot);
    if (spot) this.held = null;
    else this.held.by = "misfit";
  }

  takeBack() {
    this.report(null, null);
    this.held = null;
  }

  report(tried, expected) {
    const [tile, id] = [this.chosen, uniqueId()];
    this.pending.push({ id, tile, spot: expected });
    this.send({ type: "drop", id, tile, spot: tried });
  }
}
