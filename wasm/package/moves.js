// Standard notation. Inside the package a move is {source, target, count}, and a place is its index in PLACES.

import { isObject, quote, wholeNumber } from "./checks.js";
import { DECK, FIRST_CELL, HOME, NOTATION, PLACES } from "./names.js";

const MOVE = new RegExp(`^${NOTATION}$`);

export const isColumn = (place) => place < FIRST_CELL;

export function placeIndex(name) {
  if (PLACES.includes(name)) return PLACES.indexOf(name);
  throw new RangeError(`a place is a column's number, a cell's letter or 'h', as a string, not ${quote(name)}`);
}

/** "column 3", "cell a" or "the foundation". */
export const placeName = (place) => (place === HOME ? "the foundation" : `${isColumn(place) ? "column" : "cell"} ${PLACES[place]}`);

export const readCount = (count) => Number(wholeNumber(count, "count", 1, DECK.length));

/** The move that notation, or {source, target, count}, names. Its count is undefined if none is given. */
export function readMove(text) {
  if (isObject(text)) {
    const count = text.count === undefined ? undefined : readCount(text.count);
    return { source: placeIndex(text.source), target: placeIndex(text.target), count };
  }
  if (typeof text !== "string") throw new TypeError(`a move must be notation such as '3a', not ${quote(text)}`);
  const match = MOVE.exec(text.trim().toLowerCase());
  if (!match) {
    throw new SyntaxError(
      `${quote(text)} is not a move: write a source and a target (a column's number, a cell's letter, ` +
        "or h for the foundation), as in 3a, 26v4 for four cards, or 10-3",
    );
  }
  const [source, target] = [match[1] ?? match[3], match[2] ?? match[4]].map(placeIndex);
  return { source, target, count: match[5] && parseInt(match[5], 16) };
}

// Each move's notation, made when it is first needed.
const NAMES = new Map();

/** A move as the engine's 16 bits. */
export const encodeMove = ({ source, target, count }) => source | (target << 5) | (count << 10);
export const decodeMove = (code) => ({ source: code & 31, target: (code >> 5) & 31, count: code >> 10 });

export function writeMove(move) {
  const code = encodeMove(move);
  return NAMES.get(code) ?? NAMES.set(code, notationOf(move)).get(code);
}

function notationOf({ source, target, count }) {
  const places = [PLACES[source], PLACES[target]];
  return places.join(places.join("").length > 2 ? "-" : "") + (count > 1 ? `v${count.toString(16)}` : "");
}
