// Draws piles and says what lies under a point. It knows no rule of the game.

import { RANKS, SUITS, drawFace, makeCard } from "./cards.js";
import { ASPECT, arrange, spacing } from "./layout.js";
import { describe, find, landing } from "./piles.js";

const FLIGHT_MS = 240;
const IN_THE_AIR = 100;

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Table {
  /** Pile name -> {kind, place, suit, cards, element, x, y, room, step, scale}, in reading order. */
  piles = new Map();
  #cards = new Map();
  /** Card -> the timers of its flight. */
  #flights = new Map();
  #held = [];
  #celebration = [];
  #width = 0;
  #height = 0;
  #compact = null;

  constructor(element) {
    this.element = element;
    for (const suit in SUITS) {
      for (const rank of RANKS) this.#cards.set(rank + suit, makeCard(rank, suit));
    }
    new ResizeObserver(() => this.#redraw()).observe(element);
    element.addEventListener("animationend", (event) => event.target.classList.remove("refused"));
  }

  /** Show piles; the cards in `order` leave one group after another. Returns the milliseconds that takes. */
  show(piles, order = []) {
    if (String([...piles.keys()]) !== String([...this.piles.keys()])) this.#build(piles);
    if ([...piles.values()].some(({ kind, cards }) => kind !== "foundation" && cards.length)) {
      for (const animation of this.#celebration.splice(0)) animation.cancel();
    }
    for (const [name, { cards }] of piles) {
      const pile = this.piles.get(name);
      pile.cards = cards;
      pile.element.ariaLabel = describe(pile);
    }
    this.#measure();
    return this.#settle(order);
  }

  /** Gather the cards below the table and deal them out row by row. */
  deal(piles) {
    this.show(piles);
    if (calm.matches) return;
    const columns = [...piles.values()].filter((pile) => pile.kind === "column").map((pile) => pile.cards);
    this.#withoutMotion(() => {
      for (const card of columns.flat()) {
        const { style, dataset } = this.#cards.get(card);
        style.translate = `${(this.element.clientWidth - this.#width) / 2}px ${innerHeight}px`;
        dataset.pile = dataset.spot = "";
      }
    });
    const depth = Math.max(...columns.map((cards) => cards.length));
    this.#settle(Array.from({ length: depth }, (_, row) => columns.map((cards) => cards[row])));
  }

  /** A card with all that lies on it: {pile, cards, home}. */
  from(card) {
    return find(this.piles, card);
  }

  /** A card's top left corner when it is at rest, as [x, y] on the table. */
  corner(card) {
    const pile = this.piles.get(this.from(card).pile);
    return [pile.x, pile.y + pile.cards.indexOf(card) * pile.step];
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
      if (pile.kind === "column" && y < pile.y + (pile.room ?? Infinity)) return { pile: name };
    }
    return null;
  }

  /** Hold a card, with all that lies on it, at a point of the table. They stay there until `release`. */
  hold(card, x, y) {
    const { pile, cards } = this.from(card);
    this.#held = cards;
    cards.forEach((each, depth) => {
      const { style, classList, dataset } = this.#cards.get(each);
      this.#flights.get(each)?.forEach(clearTimeout);
      classList.add("dragged");
      dataset.spot = "";
      style.zIndex = 2 * IN_THE_AIR + depth;
      style.translate = `${x}px ${y + depth * this.piles.get(pile).step}px`;
    });
  }

  release() {
    this.#held = [];
    this.#settle();
  }

  /** The piles that a card overlaps when its corner is at a point of the table, the most covered first. */
  under(x, y) {
    return [...this.piles]
      .map(([name, pile]) => {
        const bottom = pile.y + (pile.kind === "column" ? (pile.room ?? Infinity) : this.#height);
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
    const piles = places.map((place) => this.piles.get(landing(this.piles, place, card)));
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
      this.#celebration.push(card.animate(frames, { duration: 7000, delay: 8 * i }));
    });
  }

  /** Send each card that is not held to where it belongs. One that is on its way there is left alone. */
  #settle(order = []) {
    const gap = calm.matches ? 0 : Math.min(90, 1800 / (order.length || 1));
    const turns = new Map(order.flatMap((cards, turn) => cards.map((card) => [card, turn])));
    for (const [name, pile] of this.piles) {
      pile.cards.forEach((card, depth) => {
        if (!this.#held.includes(card)) this.#send(card, name, depth, gap * (turns.get(card) ?? 0));
      });
    }
    return calm.matches ? 0 : gap * order.length + FLIGHT_MS;
  }

  #send(card, name, depth, delay) {
    const pile = this.piles.get(name);
    const { style, classList, dataset } = this.#cards.get(card);
    const spot = `${pile.x}px ${Math.round(pile.y + depth * pile.step)}px`;
    style.setProperty("--scale", depth + 1 < pile.cards.length ? pile.scale : 1);
    if (dataset.pile === name && dataset.spot === spot) return;
    const flies = dataset.pile !== name || classList.contains("dragged");
    Object.assign(dataset, { pile: name, spot });
    classList.remove("dragged", "covered");
    const leave = () => Object.assign(style, { translate: spot, zIndex: 1 + depth + (flies ? IN_THE_AIR : 0) });
    const arrive = () => {
      style.zIndex = 1 + depth;
      classList.toggle("home", pile.kind === "foundation");
      classList.toggle("covered", pile.kind === "foundation" && depth > 0);
    };
    const later = (action, ms) => (ms ? setTimeout(action, ms) : void action());
    this.#flights.get(card)?.forEach(clearTimeout);
    this.#flights.set(card, [later(leave, delay), later(arrive, calm.matches ? 0 : delay + FLIGHT_MS)]);
  }

  #markOnly(name, elements) {
    for (const element of this.element.children) element.classList.toggle(name, elements.includes(element));
  }

  #build(piles) {
    this.piles = new Map([...piles].map(([name, pile]) => [name, { ...pile, element: makePile(name, pile) }]));
    this.element.replaceChildren(...[...this.piles.values()].map((pile) => pile.element), ...this.#cards.values());
  }

  #measure() {
    const { clientWidth, clientHeight, style } = this.element;
    const piles = [...this.piles.values()];
    const count = (kind) => piles.filter((pile) => pile.kind === kind).length;
    const lengths = piles.filter((pile) => pile.kind === "column").map((pile) => pile.cards.length);
    const { width, spots, compact } = arrange(clientWidth, clientHeight, count("cell"), count("foundation"), lengths);
    const height = Math.round(width * ASPECT);
    piles.forEach((pile, i) => {
      const { x, y, room } = spots[i];
      Object.assign(pile, { x: Math.round(x), y: Math.round(y), room, step: 0, scale: 1 });
      if (pile.kind === "column") Object.assign(pile, spacing(pile.cards.length, room ?? clientHeight - y, width, compact, !room));
      pile.element.style.translate = `${pile.x}px ${pile.y}px`;
    });
    [this.#width, this.#height] = [width, height];
    style.setProperty("--w", `${width}px`);
    style.setProperty("--h", `${height}px`);
    if (compact !== this.#compact) for (const card of this.#cards.values()) drawFace(card, compact);
    this.#compact = compact;
  }

  #redraw() {
    if (!this.piles.size) return;
    this.#measure();
    this.#withoutMotion(() => this.#settle());
  }

  #withoutMotion(change) {
    this.element.classList.add("still");
    change();
    this.element.getBoundingClientRect(); // Applies the change before motion is allowed again.
    this.element.classList.remove("still");
  }
}

function makePile(name, { place, suit }) {
  const pile = document.createElement("button");
  pile.className = suit ? "pile foundation" : "pile";
  pile.dataset.pile = name;
  pile.dataset.key = place;
  if (suit) pile.innerHTML = `<svg><use href="static/art.svg#${suit}"/></svg>`;
  return pile;
}
