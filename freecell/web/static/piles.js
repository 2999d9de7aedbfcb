// A position as a Map of piles, each {kind, place, suit, cards}. Nothing here knows what is legal.
// A pile has the name that the answers give its place. The four foundations are one place, so their piles add a suit.

import { RANKS, SUITS, spoken } from "./cards.js";
import { capital } from "./page.js";

const FOUNDATION_SUITS = [..."SHCD"];

/** The cells, the foundations and the columns, in that order. */
export function pilesOf({ places, cells, foundations, columns }) {
  const home = (suit) => [...RANKS.slice(0, foundations[suit])].map((rank) => rank + suit);
  const piles = [
    ...cells.map((card, i) => ({ kind: "cell", place: places.cells[i], cards: card ? [card] : [] })),
    ...FOUNDATION_SUITS.map((suit) => ({ kind: "foundation", place: places.foundation, suit, cards: home(suit) })),
    ...columns.map((cards, i) => ({ kind: "column", place: places.columns[i], cards })),
  ];
  return new Map(piles.map((pile) => [pile.place + (pile.suit ?? ""), pile]));
}

/** A card with all that lies on it: {pile, cards}, and whether it is `home`. */
export function find(piles, card) {
  const [pile, { cards, kind }] = [...piles].find(([, { cards }]) => cards.includes(card));
  return { pile, cards: cards.slice(cards.indexOf(card)), home: kind === "foundation" };
}

/** The name of the pile on which a card lands when it goes to a place. */
export const landing = (piles, place, card) => (piles.has(place) ? place : place + card[1]);

/** The cards that a move takes. */
export const taken = (piles, { source, count }) => piles.get(source).cards.slice(-count);

/** The piles after a move. Those that it leaves alone stay the same objects. */
export function moved(piles, move) {
  const cards = taken(piles, move);
  const target = landing(piles, move.target, cards[0]);
  const [from, to] = [piles.get(move.source), piles.get(target)];
  return new Map(piles)
    .set(move.source, { ...from, cards: from.cards.slice(0, -move.count) })
    .set(target, { ...to, cards: [...to.cards, ...cards] });
}

export const nameOf = ({ kind, place, suit }) => (suit ? `foundation of ${SUITS[suit]}` : `${kind} ${place}`);

export function describe(pile) {
  const cards = pile.suit ? pile.cards.slice(-1) : pile.cards;
  return `${capital(nameOf(pile))}: ${cards.map(spoken).join(", ") || "empty"}`;
}
