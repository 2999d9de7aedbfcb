// Where the piles go on a table of a given size. Lengths without a unit are in card widths.

export const ASPECT = 1.4;

const WIDEST_CARD_PX = 132;
const COMPACT_BELOW_PX = 66;
const SIDEWAYS_BELOW_PX = 460;
/** How much wider the cards must get to be worth a second row of columns, or of cells. */
const PRICE_OF_COLUMN_ROW = 1.25;
const PRICE_OF_CELL_ROW = 1.2;
const ALWAYS_IN_ONE_ROW = 10;

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** How many cards a column often holds in play, and the height that leaves those readable. */
const usualLength = (columns) => 52 / columns + 3.5;
const usualHeight = (columns) => ASPECT + 0.35 * usualLength(columns);

/**
 * Lay out `cells`, `homes` and columns of these `lengths` in whichever way gives the largest cards.
 * Returns a card's `width` and a spot {x, y, room} for each cell, then each foundation, then each column.
 * `room` is a column's height; the lowest row has none, as it reaches the table's edge.
 */
export function arrange(across, down, cells, homes, lengths) {
  const table = { across, down, cells, homes, lengths };
  const rowCounts = lengths.length > ALWAYS_IN_ONE_ROW ? [1, 2] : [1];
  const layouts = [1, 2].flatMap((cellRows) => rowCounts.map((columnRows) => aboveColumns(table, cellRows, columnRows)));
  if (down < SIDEWAYS_BELOW_PX && across > 1.5 * down) {
    layouts.push(...[2, 3, 4].map((rows) => besideColumns(table, rows)));
  }
  const { width, spots } = layouts.reduce((best, other) => (other.worth > best.worth ? other : best));
  return { width, spots, compact: width < COMPACT_BELOW_PX };
}

/**
 * How far apart a column's cards lie (`step`), and the `scale` at which their ranks and suits fit that strip.
 * With `overhang`, the last card runs off the table before the strips get narrower than a rank.
 */
export function spacing(cards, room, width, compact, overhang) {
  const [readable, roomy] = compact ? [0.47, 0.7] : [0.28, 0.345];
  const showing = (last) => (room - last * width) / Math.max(1, cards - 1);
  const whole = Math.min(roomy * width, showing(ASPECT + 0.1));
  const step = Math.max(1, whole, overhang ? Math.min(readable * width, showing(0.5)) : 0);
  return { step, scale: Math.min(1, step / (readable * width)) };
}

function aboveColumns({ across, down, cells, homes, lengths }, cellRows, columnRows) {
  const perRow = Math.ceil(lengths.length / columnRows);
  // In two rows, the foundations make a square at the right.
  const [cellsPerRow, homesPerRow] = [cells, homes].map((count) => Math.ceil(count / cellRows));
  const slots = Math.max(perRow, cellsPerRow + homesPerRow);
  const gap = across < 600 || slots > 10 ? 0.08 : 0.2;
  // Long columns are seldom in both rows at once, so a second row needs less height than the first.
  const tallness = cellRows * (ASPECT + 0.2) + usualHeight(lengths.length) * (1 + 0.6 * (columnRows - 1));
  const width = Math.floor(Math.min(WIDEST_CARD_PX, across / (slots * (1 + gap) + gap), down / tallness));
  const pitch = width * (1 + gap);
  const span = (slots - 1) * pitch;
  const left = (across - span - width) / 2;
  const margin = Math.max(16, width * 0.2);
  const drop = width * ASPECT + margin;
  // The top row is set closer, so that a gap parts the cells from the foundations.
  const close = width * (1 + gap * 0.6);
  const grid = (count, perRow, x) =>
    times(count, (i) => ({ x: x + (i % perRow) * close, y: margin + Math.floor(i / perRow) * drop }));

  // Rows of columns share the height by the length of their longest column.
  const rows = times(columnRows, (row) => lengths.slice(row * perRow, (row + 1) * perRow));
  const needs = rows.map((row) => ASPECT + 0.5 * Math.max(usualLength(lengths.length) - 2, ...row));
  const top = margin + cellRows * drop;
  const edge = (row) => top + ((down - top) * sum(needs.slice(0, row))) / sum(needs);
  const columns = rows.flatMap((row, r) =>
    row.map((_, i) => ({
      x: left + ((slots - perRow) / 2 + i) * pitch,
      y: edge(r),
      room: r + 1 < columnRows ? edge(r + 1) - edge(r) - 14 : undefined,
    })),
  );
  const spots = [...grid(cells, cellsPerRow, left), ...grid(homes, homesPerRow, left + span - (homesPerRow - 1) * close), ...columns];
  return { width, spots, worth: width / PRICE_OF_CELL_ROW ** (cellRows - 1) / PRICE_OF_COLUMN_ROW ** (columnRows - 1) };
}

/** For a phone on its side: cells and foundations in `rows` at the edges, and columns at full height. */
function besideColumns({ across, down, cells, homes, lengths }, rows) {
  const [label, parting] = [13, 0.25];
  const [cellsPerRow, homesPerRow] = [cells, homes].map((count) => Math.ceil(count / rows));
  const first = cells ? cellsPerRow + parting : 0;
  const slots = first + lengths.length + parting + homesPerRow;
  const stacked = (down / rows - label) / ASPECT;
  const width = Math.floor(Math.min(across / (slots * 1.08 + 0.1), down / (usualHeight(lengths.length) + 1), stacked));
  const pitch = Math.min(width * 1.2, (across - 1.2 * width) / (slots - 1));
  const left = (across - (slots - 1) * pitch - width) / 2;
  const spot = (slot, row) => ({ x: left + slot * pitch, y: label + row * (width * ASPECT + label) });
  const grid = (count, perRow, slot) => times(count, (i) => spot(slot + (i % perRow), Math.floor(i / perRow)));
  const spots = [
    ...grid(cells, cellsPerRow, 0),
    ...grid(homes, homesPerRow, slots - homesPerRow),
    ...lengths.map((_, i) => spot(first + i, 0)),
  ];
  // The columns' extra height is worth slightly smaller cards.
  return { width, spots, worth: width * 1.15 };
}
