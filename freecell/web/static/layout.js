// Where the piles go on a table of a given size.

export const ASPECT = 1.4;

const WIDEST_CARD = 132;
/** A table's height in card widths, which leaves a column of thirteen readable. */
const TALLNESS = 6.5;

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** A card's width, and the corner [x, y] of each cell, then each foundation, then each column. */
export function arrange(across, down, cells, homes, columns) {
  const sideways = down < 420 && across > 1.7 * down;
  return (sideways ? besideColumns : aboveColumns)(across, down, cells, homes, columns);
}

/** How far apart a column's cards lie. Its last card hangs over the edge before any rank is hidden. */
export function spacing(cards, room, width, compact) {
  const [readable, roomy] = compact ? [0.47, 0.7] : [0.28, 0.345];
  const showing = (last) => (room - last * width) / Math.max(1, cards - 1);
  return Math.max(1, Math.min(roomy * width, showing(ASPECT + 0.1)), Math.min(readable * width, showing(0.5)));
}

function aboveColumns(across, down, cells, homes, columns) {
  const slots = Math.max(columns, cells + homes);
  const gap = across < 600 ? 0.08 : 0.2;
  const width = Math.floor(Math.min(WIDEST_CARD, across / (slots * (1 + gap) + gap), down / TALLNESS));
  const span = (slots - 1) * width * (1 + gap);
  const left = (across - span - width) / 2;
  const margin = Math.max(16, width * 0.2);
  // The top row is set closer, so that a gap parts the cells from the foundations.
  const pitch = width * (1 + gap * 0.6);
  const spots = [
    ...times(cells, (i) => [left + i * pitch, margin]),
    ...times(homes, (i) => [left + span - (homes - 1 - i) * pitch, margin]),
    ...times(columns, (i) => [left + (i * span) / (columns - 1), width * ASPECT + 2 * margin]),
  ];
  return { width, spots };
}

/** For a phone on its side: cells and foundations in pairs at the edges, columns at full height. */
function besideColumns(across, down, cells, homes, columns) {
  const slots = columns + 4.6;
  const width = Math.floor(Math.min(across / (slots * 1.1 + 0.1), down / TALLNESS));
  const pitch = Math.min(width * 1.2, (across - 1.2 * width) / (slots - 1));
  const left = (across - (slots - 1) * pitch - width) / 2;
  const rows = Math.max(2, Math.ceil(cells / 2));
  const drop = Math.min(width * ASPECT + 16, (down - 18 - width * ASPECT) / (rows - 1));
  const spot = (slot, row) => [left + slot * pitch, 15 + row * drop];
  const spots = [
    ...times(cells, (i) => spot(i % 2, Math.floor(i / 2))),
    ...times(homes, (i) => spot(slots - 2 + (i % 2), Math.floor(i / 2))),
    ...times(columns, (i) => spot(2.3 + i, 0)),
  ];
  return { width, spots };
}
