// A board as plain data: {columns, cells, foundations, rules}.

import { counted, isObject, quote, wholeNumber, withFields } from "./checks.js";
import { isColumn, placeName } from "./moves.js";
import { DECK, FIRST_CELL, HOME, SUITS } from "./names.js";
import { readRules, sameRules } from "./rules.js";

export const CODES = new Map(DECK.map((card, code) => [card, code]));
const RANK_COUNT = DECK.length / SUITS.length;

export const isWon = (board) => SUITS.every((suit) => board.foundations[suit] === RANK_COUNT);
export const cardOf = (suit, rank) => DECK[SUITS.length * (rank - 1) + SUITS.indexOf(suit)];

/** An object with a value for each suit. */
export function bySuit(valueOf) {
  const values = {};
  SUITS.forEach((suit, index) => (values[suit] = valueOf(suit, index)));
  return values;
}

/** The cards of a column or a cell, deepest first. */
export function pile(board, place) {
  return isColumn(place) ? (board.columns[place] ?? []) : [board.cells[place - FIRST_CELL]].filter(Boolean);
}

export const columnPlaces = (board) => board.columns.map((_, index) => index);
export const cellPlaces = (board) => board.cells.map((_, index) => FIRST_CELL + index);
export const emptyAmong = (board, places) => places.filter((place) => !pile(board, place).length);

/** A text that boards share when only the order of their columns or cells differs. */
export const keyOf = (board) => JSON.stringify([board.columns.map(String).sort(), board.cells.map(String).sort()]);

const placesOf = (board) => JSON.stringify([board.columns, board.cells]);
export const sameBoard = (first, second) => placesOf(first) === placesOf(second) && sameRules(first.rules, second.rules);

/** Makes a board read-only, for one that is both kept and handed out. */
export function freeze(board) {
  for (const part of [...board.columns, ...Object.values(board)]) Object.freeze(part);
  return Object.freeze(board);
}

/** The same position under other rules. A card whose cell is taken away goes to the first free one. */
export function withRules(board, rules) {
  const cells = Array.from({ length: rules.cells }, (_, index) => board.cells[index] ?? null);
  const held = board.cells.filter(Boolean);
  if (held.length > rules.cells) {
    throw new Error(`${counted(held.length, "card")} in cells (${held.join(" ")}), but ${counted(rules.cells, "cell")}`);
  }
  for (const card of board.cells.slice(rules.cells).filter(Boolean)) cells[cells.indexOf(null)] = card;
  return readBoard({ ...board, cells, rules });
}

/** A checked copy of a caller's board. Without `rules` it is FreeCell, with as many cells as it shows. */
export function readBoard(given) {
  if (!isObject(given)) throw new TypeError(`a board must be an object such as deal() gives, not ${quote(given)}`);
  const shown = given.cells === undefined ? undefined : list(given.cells, "a board's cells");
  const rules = given.rules === undefined ? readRules(undefined, shown?.length) : readRules(given.rules);
  const columns = list(given.columns, "a board's columns").map((column) => list(column, "a column").map(readCard));
  const cells = (shown ?? Array(rules.cells).fill(null)).map((card) => (card === null ? null : readCard(card)));
  const tops = withFields(given.foundations ?? {}, "the foundations", SUITS);
  const foundations = bySuit((suit) => Number(wholeNumber(tops[suit] ?? 0, `foundation ${suit}`, 0, RANK_COUNT)));
  const board = { columns, cells, foundations, rules };
  if (columns.length !== rules.columns) throw new Error(`${counted(columns.length, "column")} where ${rules.columns} are expected`);
  if (cells.length !== rules.cells) throw new Error(`${counted(cells.length, "cell")} where the rules have ${rules.cells}`);
  if (!isWholeDeck(board)) throw deckError(board);
  return board;
}

function list(value, name) {
  if (!Array.isArray(value)) throw new TypeError(`${name} must be an array, not ${quote(value)}`);
  if (value.length > DECK.length) throw new RangeError(`${name} cannot have ${value.length} items`);
  return [...value];
}

function readCard(name) {
  if (CODES.has(name)) return name;
  const card = typeof name === "string" && name.trim().toUpperCase().replace(/^10/, "T");
  if (CODES.has(card)) return card;
  throw new TypeError(`${quote(name)} is not a card: write a rank and a suit, as in 'TD' or '7H'`);
}

function isWholeDeck({ columns, cells, foundations }) {
  const times = DECK.map((card, code) => Number(code < SUITS.length * foundations[card[1]]));
  for (const cards of [...columns, cells]) for (const card of cards) if (card) times[CODES.get(card)]++;
  return times.every((count) => count === 1);
}

function deckError(board) {
  const found = new Map(DECK.map((card) => [card, []]));
  for (const place of [...columnPlaces(board), ...cellPlaces(board)]) {
    for (const card of pile(board, place)) found.get(card).push(place);
  }
  for (const suit of SUITS) {
    for (let rank = 1; rank <= board.foundations[suit]; rank++) found.get(cardOf(suit, rank)).push(HOME);
  }
  const repeated = DECK.filter((card) => found.get(card).length > 1).slice(0, 4);
  const faults = repeated.map((card) => `${card} appears more than once (${found.get(card).slice(0, 4).map(placeName).join(" and ")})`);
  const missing = DECK.filter((card) => !found.get(card).length);
  if (missing.length) faults.push(`${missing.join(" ")} ${missing.length === 1 ? "is" : "are"} missing`);
  return new Error(faults.join("; "));
}
