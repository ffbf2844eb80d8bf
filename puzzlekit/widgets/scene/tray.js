// Shares a stage between a board and its tray of tiles. All sizes here are in pixels.

const GAP = 5;
const BIGGEST_SIDE = 72;
const BIGGEST_SLOT = 132;
const SMALLEST_LABEL = 15;
const TRAY_SHARES = [0.4, 0.55]; // What the tray may take of the stage's width or height.

/** The tray in so many lines of square slots, `below` the board or to its right. */
function arrangement(box, count, size, below, lines, share) {
  const [left, top, right, bottom] = box;
  const [width, height] = size;
  const along = Math.max(1, Math.ceil(count / lines));
  const [columns, rows] = below ? [along, lines] : [lines, along];
  const [length, depth] = below ? [width, height] : [height, width];
  const slot = Math.min(BIGGEST_SLOT, length / along, (share * depth) / lines);
  const room = below ? [width, height - rows * slot] : [width - columns * slot, height];
  const tray = below ? [0, room[1], width, height] : [room[0], 0, width, height];
  const zoom = Math.min(
    BIGGEST_SIDE,
    (room[0] - 2 * GAP) / (right - left),
    (room[1] - 2 * GAP) / (bottom - top),
  );
  const origin = [(room[0] - zoom * (left + right)) / 2, (room[1] - zoom * (top + bottom)) / 2];
  const slots = Array.from({ length: count }, (_, tile) => [
    (tray[0] + width) / 2 + ((tile % columns) - (columns - 1) / 2) * slot,
    (tray[1] + height) / 2 + (Math.floor(tile / columns) - (rows - 1) / 2) * slot,
  ]);
  return { zoom, origin, tray, slot, slots };
}

/**
 * The arrangement in which board and tiles come out biggest. `zoom` is the side of a cell,
 * `origin` the scene's (0, 0), `tray` a box, `slot` a slot's side and `slots` their middles.
 * @param {number[]} box The board's.
 * @param {number} count How many tiles there are.
 * @param {number[]} size The stage's width and height.
 */
export function layOut(box, count, size, shares = TRAY_SHARES) {
  const most = Math.ceil(Math.sqrt(count)) || 1;
  const all = [true, false].flatMap((below) =>
    shares.flatMap((share) =>
      Array.from(
        { length: most },
        (_, more) => arrangement(box, count, size, below, more + 1, share),
      )
    )
  );
  const merit = ({ zoom, slot }) => zoom ** 2 * slot; // The board counts for more.
  return all.reduce((best, next) => (merit(next) > merit(best) ? next : best));
}

/** In cells. A small tile needs a big label, but on a crowded board that would hide its neighbours. */
export function labelSize(zoom, inTray) {
  return Math.max(0.4, Math.min(SMALLEST_LABEL / zoom, inTray ? Infinity : 1));
}
