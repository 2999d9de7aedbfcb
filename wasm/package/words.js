// Moves, the rules that they break and the reasons for hints, in the Python package's sentences.

import { cardOf, cellPlaces, emptyAmong, pile } from "./boards.js";
import { counted } from "./checks.js";
import { isColumn, placeName, writeMove } from "./moves.js";
import { BUILDING, CARD_WORDS, FAULTS, FILLING, HOME, PLACES, REASONS, WITHIN } from "./names.js";

const fill = (sentence, words) => sentence.replace(/\{(\w+)\}/g, (_, name) => words[name]);

/** A legal move with its places, its cards and its words. */
export function describe(board, move) {
  const { source, target, count } = move;
  const cards = pile(board, source).slice(-count);
  const base = pile(board, target).at(-1);
  const where = !isColumn(target) ? "" : base ? `${base} in ` : "empty ";
  const words = `Move ${cards.join(" ")} from ${placeName(source)} to ${where}${placeName(target)}`;
  return { notation: writeMove(move), source: PLACES[source], target: PLACES[target], count, cards, words };
}

export function wordReason({ kind, cards, within }, move) {
  const [card, base] = cards.map((each) => CARD_WORDS[each]);
  return fill(REASONS[kind], { card, base, place: placeName(move.source), when: WITHIN[within] });
}

/** The engine's reason for refusing a move. `most` cards could move, with `spare` empty columns to help. */
export function wordFault(fault, board, { source, target, count }, { most, spare }) {
  const cards = pile(board, source).slice(-count);
  const suit = cards[0]?.[1];
  const base = target === HOME ? suit && cardOf(suit, board.foundations[suit] + 1) : pile(board, target).at(-1);
  const space = [counted(emptyAmong(board, cellPlaces(board)).length, "free cell")];
  if (spare) space.push(counted(spare, base ? "empty column" : "other empty column"));
  const noSuch = (place) => {
    const present = isColumn(place) ? counted(board.columns.length, "column") : counted(board.cells.length, "cell");
    return `there is no ${placeName(place)}: the board has ${present}`;
  };
  return fill(FAULTS[fault], {
    source: placeName(source),
    target: placeName(target),
    no_source: noSuch(source),
    no_target: noSuch(target),
    held: counted(pile(board, source).length, "card"),
    count,
    cards: cards.join(" "),
    card: cards[0],
    last: cards.at(-1),
    base,
    most: counted(most, "card"),
    space: space.join(" and "),
    building: BUILDING[board.rules.build],
    filling: FILLING[board.rules.fill],
  });
}
