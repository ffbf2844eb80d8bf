// Shares the stage between the board and the tray. All sizes here are in pixels.

const GAP = 10;
const BIGGEST_SIDE = 72;
const BIGGEST_SLOT = 132;
const TRAY_SHARES = [0.4, 0.55]; // What the tray may take of the stage's width or height.

/** The tray in so many lines of square slots, `below` the board or to its right. */
function arrangement({ box: [left, top, right, bottom], tiles }, size, below, lines, share) {
  const [width, height] = size;
  const along = Math.max(1, Math.ceil(tiles.length / lines));
  const [columns, rows] = below ? [along, lines] : [lines, along];
  const [length, depth] = below ? [width, height] : [height, width];
  const slot = Math.min(BIGGEST_SLOT, length / along, (share * depth) / lines);
  const room = below ? [width, height - rows * slot] : [width - columns * slot, height];
  const tray = below
    ? { x: 0, y: room[1], width, height: rows * slot }
    : { x: room[0], y: 0, width: columns * slot, height };
  const zoom = Math.min(
    BIGGEST_SIDE,
    (room[0] - 2 * GAP) / (right - left),
    (room[1] - 2 * GAP) / (bottom - top),
  );
  const origin = [(room[0] - zoom * (left + right)) / 2, (room[1] - zoom * (top + bottom)) / 2];
  const slots = tiles.map((_, tile) => [
    tray.x + tray.width / 2 + ((tile % columns) - (columns - 1) / 2) * slot,
    tray.y + tray.height / 2 + (Math.floor(tile / columns) - (rows - 1) / 2) * slot,
  ]);
  return { zoom, origin, room, tray, slot, slots };
}

/**
 * The arrangement in which board and tiles come out biggest. `zoom` is the side of a cell,
 * `origin` the scene's (0, 0), `room` the board's part of the stage, and `slots` their middles.
 * @param {any} scene
 * @param {number[]} size The stage's width and height.
 */
export function layOut(scene, size) {
  const most = Math.ceil(Math.sqrt(scene.tiles.length)) || 1;
  const all = [true, false].flatMap((below) =>
    TRAY_SHARES.flatMap((share) =>
      Array.from({ length: most }, (_, more) => arrangement(scene, size, below, more + 1, share))
    )
  );
  const merit = ({ zoom, slot }) => zoom ** 2 * slot; // The board counts for more.
  return all.reduce((best, next) => (merit(next) > merit(best) ? next : best));
}
