// Standard notation. Inside the package a move is {source, target, count}, and a place is its index in PLACES.

import { quote } from "./checks.js";
import { FIRST_CELL, HOME, NOTATION, PLACES } from "./names.js";

const MOVE = new RegExp(`^${NOTATION}$`);

export const isColumn = (place) => place < FIRST_CELL;

export function placeIndex(name) {
  if (PLACES.includes(name)) return PLACES.indexOf(name);
  throw new RangeError(`a place is a column's number, a cell's letter or 'h', as a string, not ${quote(name)}`);
}

/** "column 3", "cell a" or "the foundation". */
export const placeName = (place) => (place === HOME ? "the foundation" : `${isColumn(place) ? "column" : "cell"} ${PLACES[place]}`);

/** The move that notation names. Its count is undefined if the notation has none. */
export function readMove(text) {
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

export function writeMove({ source, target, count }) {
  const places = [PLACES[source], PLACES[target]];
  return places.join(places.join("").length > 2 ? "-" : "") + (count > 1 ? `v${count.toString(16)}` : "");
}

export const sameMove = (first, second) => writeMove(first) === writeMove(second);
