// The words for each rule that the engine finds a move to break.

import { cardOf, cellPlaces, columnPlaces, emptyAmong, pile } from "./boards.js";
import { counted } from "./checks.js";
import { isColumn, placeName } from "./moves.js";
import { BUILDING, FILLING } from "./names.js";

/** A move that the rules do not allow. */
export class IllegalMoveError extends Error {
  name = "IllegalMoveError";
}

function noSuch(board, place) {
  const present = isColumn(place) ? counted(board.columns.length, "column") : counted(board.cells.length, "cell");
  return `there is no ${placeName(place)}: the board has ${present}`;
}

function tooLong({ board, target, cards }, engine) {
  const toEmpty = !pile(board, target).length;
  const { most, spare } = engine.room(board, toEmpty, emptyAmong(board, columnPlaces(board)).length - toEmpty);
  const space = [counted(emptyAmong(board, cellPlaces(board)).length, "free cell")];
  if (spare) space.push(counted(spare, toEmpty ? "other empty column" : "empty column"));
  return `only ${counted(most, "card")} can move with ${space.join(" and ")}, not the ${cards.length} from ${cards[0]} to ${cards.at(-1)}`;
}

// In the order of Fault in assist.pxd, from 1.
const WORDS = {
  fromHome: () => "a card on a foundation stays there",
  noSuchSource: ({ board, source }) => noSuch(board, source),
  emptySource: ({ source }) => `${placeName(source)} is empty`,
  tooFewCards: ({ source, cards, count }) => `${placeName(source)} has only ${counted(cards.length, "card")}, not ${count}`,
  notARun: ({ board, cards }) => `${cards.join(" ")} is not a run: only cards built down ${BUILDING[board.rules.build]} move together`,
  samePlace: ({ source, cards }) => `${cards[0]} is already in ${placeName(source)}`,
  oneAtATime: ({ target, cards }) => `only one card at a time can move to ${placeName(target)}, not ${cards.join(" ")}`,
  notNextHome: ({ board, cards: [card] }) =>
    `${card} cannot go to the foundation: ${cardOf(card[1], board.foundations[card[1]] + 1)} is next`,
  noSuchTarget: ({ board, target }) => noSuch(board, target),
  cellOccupied: ({ board, target, cards }) => `${cards[0]} cannot go to ${placeName(target)}: the cell is occupied by ${pile(board, target)}`,
  doesNotFit: ({ board, target, cards }) =>
    `${cards[0]} does not fit on ${pile(board, target).at(-1)}: columns build down by one rank ${BUILDING[board.rules.build]}`,
  mayNotFill: ({ board, cards }) => `${cards[0]} cannot go to an empty column: ${FILLING[board.rules.fill]} may fill one`,
  runTooLong: tooLong,
};

/** The error for a fault's number. Its `fault` is the fault's name. */
export function illegalMove(number, board, move, engine) {
  const [fault, words] = Object.entries(WORDS)[number - 1];
  const cards = pile(board, move.source).slice(-move.count);
  return Object.assign(new IllegalMoveError(words({ board, cards, ...move }, engine)), { fault });
}
