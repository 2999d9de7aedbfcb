// Draws a position and says what lies under a point. It knows no rule of the game.
// A pile has the name that the answers give its place. The four foundations are one place, so their piles add a suit.

import { RANKS, SUITS, makeCard, spoken } from "./cards.js";
import { ASPECT, arrange, spacing } from "./layout.js";

const COMPACT_BELOW = 66;
const FLIGHT_MS = 240;
const IN_THE_AIR = 100;
const FOUNDATION_SUITS = [..."SHCD"];

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Table {
  /** Pile name -> {kind, place, suit, cards, element, x, y, step}, in reading order. */
  piles = new Map();
  #cards = new Map();
  #timers = [];
  #width = 0;
  #height = 0;

  constructor(element) {
    this.element = element;
    for (const suit in SUITS) {
      for (const rank of RANKS) this.#cards.set(rank + suit, makeCard(rank, suit));
    }
    new ResizeObserver(() => this.#redraw()).observe(element);
    element.addEventListener("animationend", (event) => event.target.classList.remove("refused"));
  }

  /** Show a position; the cards in `order` leave one group after another. Returns the milliseconds that takes. */
  show(position, order = []) {
    const contents = pilesOf(position);
    if (contents.size !== this.piles.size) this.#build(contents);
    for (const [name, { cards }] of contents) {
      const pile = this.piles.get(name);
      pile.cards = cards;
      pile.element.ariaLabel = describe(pile);
    }
    for (const card of this.#cards.values()) {
      for (const animation of card.getAnimations()) if (animation.id === "win") animation.cancel();
    }
    this.#measure();
    return this.settle(order);
  }

  /** Gather the cards below the table and deal them out row by row. */
  deal(position) {
    this.show(position);
    if (calm.matches) return;
    this.#withoutMotion(() => {
      const deck = `${(this.element.clientWidth - this.#width) / 2}px ${innerHeight}px`;
      for (const card of position.columns.flat()) this.#cards.get(card).style.translate = deck;
    });
    const depth = Math.max(...position.columns.map((cards) => cards.length));
    this.settle(Array.from({ length: depth }, (_, row) => position.columns.map((cards) => cards[row])));
  }

  /** Send every card to where it belongs. */
  settle(order = []) {
    this.#timers.splice(0).forEach(clearTimeout);
    const later = (action, ms) => (ms ? this.#timers.push(setTimeout(action, ms)) : action());
    const gap = calm.matches ? 0 : Math.min(90, 1800 / (order.length || 1));
    const turns = new Map(order.flatMap((cards, turn) => cards.map((card) => [card, turn])));
    for (const [name, pile] of this.piles) {
      pile.cards.forEach((card, depth) => {
        const { style, classList, dataset } = this.#cards.get(card);
        const flies = dataset.pile !== name || classList.contains("dragged");
        const delay = gap * (turns.get(card) ?? 0);
        classList.remove("dragged", "covered");
        dataset.pile = name;
        later(() => {
          style.translate = `${pile.x}px ${Math.round(pile.y + depth * pile.step)}px`;
          style.zIndex = 1 + depth + (flies ? IN_THE_AIR : 0);
        }, delay);
        later(() => {
          if (!classList.contains("dragged")) style.zIndex = 1 + depth;
          classList.toggle("home", pile.kind === "foundation");
          classList.toggle("covered", pile.kind === "foundation" && depth > 0);
        }, calm.matches ? 0 : delay + FLIGHT_MS);
      });
    }
    return calm.matches ? 0 : gap * order.length + FLIGHT_MS;
  }

  /** A card with all that lies on it: {pile, cards}. */
  from(card) {
    const pile = this.#cards.get(card).dataset.pile;
    const { cards } = this.piles.get(pile);
    return { pile, cards: cards.slice(cards.indexOf(card)) };
  }

  /** What is at a point of the window: {pile, card}, with no card on bare felt; null away from every pile. */
  at(clientX, clientY) {
    const box = this.element.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    for (const [name, pile] of this.piles) {
      if (x < pile.x - 2 || x > pile.x + this.#width + 2 || y < pile.y) continue;
      const last = pile.cards.length - 1;
      if (y <= pile.y + Math.max(last, 0) * pile.step + this.#height) {
        return { pile: name, card: pile.cards[pile.step ? Math.min(last, Math.floor((y - pile.y) / pile.step)) : last] };
      }
      if (pile.kind === "column") return { pile: name };
    }
    return null;
  }

  /** Hold cards away from their places. */
  drag(held, dx, dy) {
    const pile = this.piles.get(this.from(held[0]).pile);
    for (const card of held) {
      const depth = pile.cards.indexOf(card);
      const { style, classList } = this.#cards.get(card);
      classList.add("dragged");
      style.zIndex = 2 * IN_THE_AIR + depth;
      style.translate = `${pile.x + dx}px ${pile.y + depth * pile.step + dy}px`;
    }
  }

  /** The piles that a card overlaps when held that far from its place, the most covered first. */
  under(card, dx, dy) {
    const own = this.piles.get(this.from(card).pile);
    const [x, y] = [own.x + dx, own.y + own.cards.indexOf(card) * own.step + dy];
    return [...this.piles]
      .map(([name, pile]) => {
        const bottom = pile.kind === "column" ? Infinity : pile.y + this.#height;
        const across = Math.max(0, this.#width - Math.abs(x - pile.x));
        return [name, across * (Math.min(y + this.#height, bottom) - Math.max(y, pile.y))];
      })
      .filter(([, area]) => area > 0)
      .sort((a, b) => b[1] - a[1])
      .map(([name]) => name);
  }

  /** Give a class to these cards and to no others. */
  mark(name, cards) {
    this.#markOnly(name, cards.map((card) => this.#cards.get(card)));
  }

  /** Give a class to the spots where `card` would land in these places, and to no others. */
  markLandings(name, places, card) {
    const piles = places.map((place) => this.piles.get(place) ?? this.piles.get(place + card[1]));
    this.#markOnly(name, piles.map((pile) => this.#cards.get(pile.cards.at(-1)) ?? pile.element));
  }

  /** Fan the whole deck out from the foundations into a ring, and back. */
  celebrate() {
    if (calm.matches) return;
    const { clientWidth, clientHeight } = this.element;
    const radius = Math.min(clientWidth, clientHeight) / 2 - this.#height * 0.55;
    const translate = `${(clientWidth - this.#width) / 2}px ${(clientHeight - this.#height) / 2}px`;
    [...this.#cards.values()].forEach((card, i) => {
      const turn = (degrees) => `rotate(${(i * 360) / 52 + degrees}deg) translateY(${-radius}px)`;
      const ring = { translate, zIndex: IN_THE_AIR + i, boxShadow: "0 0 3px #0007" };
      const rest = { transform: "rotate(0deg) translateY(0)" };
      const frames = [
        { ...rest, easing: "ease-out" },
        { ...ring, transform: turn(0), offset: 0.12 },
        { ...ring, transform: turn(140), offset: 0.88, easing: "ease-in-out" },
        rest,
      ];
      card.animate(frames, { id: "win", duration: 7000, delay: 8 * i });
    });
  }

  #markOnly(name, elements) {
    for (const element of this.element.children) element.classList.toggle(name, elements.includes(element));
  }

  #build(contents) {
    this.piles = new Map([...contents].map(([name, pile]) => [name, { ...pile, element: makePile(name, pile) }]));
    this.element.replaceChildren(...[...this.piles.values()].map((pile) => pile.element), ...this.#cards.values());
  }

  #measure() {
    const { clientWidth, clientHeight, style, classList } = this.element;
    const piles = [...this.piles.values()];
    const count = (kind) => piles.filter((pile) => pile.kind === kind).length;
    const { width, spots } = arrange(clientWidth, clientHeight, count("cell"), count("foundation"), count("column"));
    const height = Math.round(width * ASPECT);
    const compact = width < COMPACT_BELOW;
    piles.forEach((pile, i) => {
      [pile.x, pile.y] = spots[i].map(Math.round);
      pile.step = pile.kind === "column" ? spacing(pile.cards.length, clientHeight - pile.y, width, compact) : 0;
      pile.element.style.translate = `${pile.x}px ${pile.y}px`;
    });
    [this.#width, this.#height] = [width, height];
    style.setProperty("--w", `${width}px`);
    style.setProperty("--h", `${height}px`);
    classList.toggle("compact", compact);
  }

  #redraw() {
    if (!this.piles.size) return;
    this.#measure();
    this.#withoutMotion(() => this.settle());
  }

  #withoutMotion(change) {
    this.element.classList.add("still");
    change();
    this.element.getBoundingClientRect(); // Applies the change before motion is allowed again.
    this.element.classList.remove("still");
  }
}

function pilesOf({ places, cells, foundations, columns }) {
  const home = (suit) => [...RANKS.slice(0, foundations[suit])].map((rank) => rank + suit);
  const piles = [
    ...cells.map((card, i) => ({ kind: "cell", place: places.cells[i], cards: card ? [card] : [] })),
    ...FOUNDATION_SUITS.map((suit) => ({ kind: "foundation", place: places.foundation, suit, cards: home(suit) })),
    ...columns.map((cards, i) => ({ kind: "column", place: places.columns[i], cards })),
  ];
  return new Map(piles.map((pile) => [pile.place + (pile.suit ?? ""), pile]));
}

function makePile(name, { place, suit }) {
  const pile = document.createElement("button");
  pile.className = suit ? "pile foundation" : "pile";
  pile.dataset.pile = name;
  pile.dataset.key = place;
  if (suit) pile.innerHTML = `<svg><use href="static/art.svg#${suit}"/></svg>`;
  return pile;
}

function describe({ kind, place, suit, cards }) {
  const list = (some) => some.map(spoken).join(", ") || "empty";
  if (suit) return `Foundation of ${SUITS[suit]}: ${list(cards.slice(-1))}`;
  return `${kind === "column" ? "Column" : "Cell"} ${place}: ${list(cards)}`;
}
