// A board as plain data, {columns, cells, foundations, rules}, and as the bytes that the engine takes.

import { counted, isObject, quote, wholeNumber, withFields } from "./checks.js";
import { isColumn, placeName } from "./moves.js";
import { CHOICES, DECK, FIRST_CELL, HOME, SUITS } from "./names.js";
import { readRules } from "./rules.js";

const CODES = new Map(DECK.map((card, code) => [card, code]));
const RANK_COUNT = DECK.length / SUITS.length;
// A card's byte is the code of the card that it lies on, or else this plus its place.
const ON_PLACE = DECK.length;

export const cardsHome = (board) => SUITS.reduce((sum, suit) => sum + board.foundations[suit], 0);
export const isWon = (board) => cardsHome(board) === DECK.length;
export const cardOf = (suit, rank) => DECK[SUITS.length * (rank - 1) + SUITS.indexOf(suit)];

/** The cards of a column or a cell, deepest first. */
export function pile(board, place) {
  return isColumn(place) ? (board.columns[place] ?? []) : [board.cells[place - FIRST_CELL]].filter(Boolean);
}

export const columnPlaces = (board) => board.columns.map((_, index) => index);
export const cellPlaces = (board) => board.cells.map((_, index) => FIRST_CELL + index);
export const emptyAmong = (board, places) => places.filter((place) => !pile(board, place).length);

/** A text that boards share when only the order of their columns or cells differs. */
export const keyOf = (board) => JSON.stringify([board.columns.map(String).sort(), board.cells.map(String).sort()]);

/** A checked copy of a caller's board. Without `rules` it is FreeCell, with as many cells as it shows. */
export function readBoard(given) {
  if (!isObject(given)) throw new TypeError(`a board must be an object such as deal() gives, not ${quote(given)}`);
  const shown = given.cells === undefined ? undefined : list(given.cells, "a board's cells");
  const rules = given.rules === undefined ? readRules(undefined, shown?.length) : readRules(given.rules);
  const columns = list(given.columns, "a board's columns").map((column) => list(column, "a column").map(readCard));
  const cells = (shown ?? Array(rules.cells).fill(null)).map((card) => (card === null ? null : readCard(card)));
  const tops = withFields(given.foundations ?? {}, "the foundations", SUITS);
  const top = (suit) => Number(wholeNumber(tops[suit] ?? 0, `foundation ${suit}`, 0, RANK_COUNT));
  const board = { columns, cells, foundations: Object.fromEntries(SUITS.map((suit) => [suit, top(suit)])), rules };
  if (columns.length !== rules.columns) throw new Error(`${counted(columns.length, "column")} where ${rules.columns} are expected`);
  if (cells.length !== rules.cells) throw new Error(`${counted(cells.length, "cell")} where the rules have ${rules.cells}`);
  checkDeck(board);
  return board;
}

function list(value, name) {
  if (!Array.isArray(value)) throw new TypeError(`${name} must be an array, not ${quote(value)}`);
  if (value.length > DECK.length) throw new RangeError(`${name} cannot have ${value.length} items`);
  return Array.from(value);
}

function readCard(name) {
  const card = typeof name === "string" && name.trim().toUpperCase().replace(/^10/, "T");
  if (CODES.has(card)) return card;
  throw new TypeError(`${quote(name)} is not a card: write a rank and a suit, as in 'TD' or '7H'`);
}

function checkDeck(board) {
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
  if (faults.length) throw new Error(faults.join("; "));
}

export function packRules(rules) {
  return [rules.columns, rules.cells, ...Object.entries(CHOICES).map(([field, choices]) => choices.indexOf(rules[field]))];
}

export function packCards(board) {
  const bytes = new Uint8Array(DECK.length).fill(ON_PLACE + HOME);
  for (const place of [...columnPlaces(board), ...cellPlaces(board)]) {
    let below = ON_PLACE + place;
    for (const card of pile(board, place)) {
      bytes[CODES.get(card)] = below;
      below = CODES.get(card);
    }
  }
  return bytes;
}

export function unpack(bytes, rules) {
  const above = new Map(DECK.map((_, code) => [bytes[code], code]));
  const cardsAt = (place) => {
    const cards = [];
    for (let code = above.get(ON_PLACE + place); code !== undefined; code = above.get(code)) cards.push(DECK[code]);
    return cards;
  };
  const home = DECK.filter((_, code) => bytes[code] === ON_PLACE + HOME);
  return {
    columns: Array.from({ length: rules.columns }, (_, column) => cardsAt(column)),
    cells: Array.from({ length: rules.cells }, (_, cell) => cardsAt(FIRST_CELL + cell)[0] ?? null),
    foundations: Object.fromEntries(SUITS.map((suit) => [suit, home.filter((card) => card.endsWith(suit)).length])),
    rules: { ...rules },
  };
}
