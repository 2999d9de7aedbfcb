// Turns mouse, touch and keys into moves to ask for. What is legal comes from the server's list.

import { spoken } from "./cards.js";

const DRAG_FROM_PX = 6;
const DOUBLE_CLICK_MS = 450;

export class Input {
  #table;
  #game;
  /** The deepest selected card, or null. */
  #selected = null;
  /** True while a key has chosen just a pile, so that the target settles how many cards go. */
  #anyCount = false;
  #press = null;
  #lastClick = {};

  /** `game` gives position(), inTurn(task), move(source, target, count), best(source, count) and announce(text). */
  constructor(table, game) {
    this.#table = table;
    this.#game = game;
    const on = (type, handler) => table.element.addEventListener(type, handler.bind(this));
    on("pointerdown", this.#down);
    on("pointermove", this.#moved);
    on("pointerup", this.#up);
    on("pointercancel", this.#cancelled);
    on("click", ({ detail, target }) => {
      // Enter, Space and screen readers click without a pointer.
      if (detail === 0 && target.matches(".pile")) game.inTurn(() => this.#choosePile(target.dataset.pile));
    });
  }

  /** Drop the selection and any drag, as the position has changed. */
  reset() {
    if (this.#press?.dragging) this.#press = null;
    this.#select(null);
  }

  /** Handle a key, if it is one of the table's. */
  key(key) {
    const [pile] = [...this.#table.piles].find(([, { place }]) => place === key) ?? [];
    if (pile) this.#game.inTurn(() => this.#choosePile(pile));
    else if (key === "arrowleft" || key === "arrowright") this.#focus(key === "arrowleft" ? -1 : 1);
    else if (key === "arrowup" || key === "arrowdown") this.#game.inTurn(() => this.#extend(key === "arrowup" ? -1 : 1));
    else if (key === "escape") this.#game.inTurn(() => this.#select(null));
    else return false;
    this.#table.element.classList.add("keyboard");
    return true;
  }

  #down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#table.element.classList.remove("keyboard");
    this.#table.element.setPointerCapture(event.pointerId);
    this.#press = { ...this.#table.at(event.clientX, event.clientY), x: event.clientX, y: event.clientY };
  }

  #moved(event) {
    const press = this.#press;
    if (!press?.card || !event.isPrimary) return;
    const { pile, cards } = this.#table.from(press.card);
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (this.#isHome(pile) || (!press.dragging && Math.hypot(dx, dy) < DRAG_FROM_PX)) return;
    if (!press.dragging) this.#select(press.card);
    press.dragging = true;
    this.#table.drag(cards, dx, dy);
  }

  #up(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    this.#press = null;
    if (press.dragging) {
      const piles = this.#table.under(press.card, event.clientX - press.x, event.clientY - press.y);
      this.#game.inTurn(() => this.#drop(press.card, piles));
      return;
    }
    const last = this.#lastClick;
    const double = press.card && press.card === last.card && event.timeStamp - last.time < DOUBLE_CLICK_MS;
    const click = { card: double ? null : press.card, time: event.timeStamp };
    this.#lastClick = click;
    this.#game.inTurn(async () => {
      if (double && !last.moved) await this.#sendToBestSpot(press.card);
      else click.moved = await this.#click(press);
    });
  }

  #cancelled() {
    this.#press = null;
    this.#select(null);
    this.#table.settle();
  }

  async #drop(card, piles) {
    const { pile, cards } = this.#table.from(card);
    const fitting = piles.find((other) => this.#legal(card).some((move) => move.target === this.#standIn(other)));
    const target = piles[0] === pile ? pile : (fitting ?? piles[0]);
    this.#select(null);
    if (!target || target === pile || !(await this.#game.move(pile, this.#place(target), cards.length))) this.#table.settle();
  }

  /** Returns whether the click made a move. */
  async #click({ pile, card }) {
    const held = this.#selected && this.#table.from(this.#selected);
    if (held && pile && pile !== held.pile) return this.#moveTo(pile);
    this.#select(card === this.#selected ? null : card);
    return false;
  }

  async #choosePile(pile) {
    if (!this.#selected) this.#select(this.#table.piles.get(pile)?.cards.at(-1), true);
    else if (this.#table.from(this.#selected).pile !== pile) await this.#moveTo(pile);
    else await this.#sendToBestSpot(this.#selected);
  }

  /** Move the selection. A column's last card stands for whichever of its runs fits on the target card. */
  #moveTo(target) {
    const { pile, cards } = this.#table.from(this.#selected);
    const ontoCard = this.#table.piles.get(target).kind === "column" && this.#table.piles.get(target).cards.length > 0;
    const fitting = this.#game.position().legal.filter((move) => move.source === pile && move.target === this.#standIn(target));
    const open = this.#anyCount || (ontoCard && cards.length === 1);
    const count = open ? Math.max(1, ...fitting.map((move) => move.count)) : cards.length;
    this.#select(null);
    return this.#game.move(pile, this.#place(target), count);
  }

  async #sendToBestSpot(card) {
    const { pile, cards } = this.#table.from(card);
    this.#select(null);
    if (!this.#isHome(pile)) await this.#game.best(pile, cards.length);
  }

  #extend(by) {
    if (!this.#selected) return;
    const { cards } = this.#table.piles.get(this.#table.from(this.#selected).pile);
    this.#select(cards[cards.indexOf(this.#selected) + by] ?? this.#selected);
  }

  #focus(by) {
    const piles = [...this.#table.piles.values()].map((pile) => pile.element);
    const at = piles.indexOf(document.activeElement);
    const next = at < 0 ? [...this.#table.piles.values()].find((pile) => pile.kind === "column")?.element : piles.at((at + by) % piles.length);
    next?.focus();
  }

  #select(card, anyCount = false) {
    const movable = card && !this.#isHome(this.#table.from(card).pile);
    const cards = movable ? this.#table.from(card).cards : [];
    const targets = movable ? this.#legal(card).map((move) => move.target) : [];
    const places = [...this.#table.piles.keys()].filter((pile) => targets.includes(this.#standIn(pile))).map((pile) => this.#place(pile));
    [this.#selected, this.#anyCount] = [movable ? card : null, anyCount];
    this.#table.mark("selected", cards);
    this.#table.markLandings("target", places, card);
    if (movable) this.#game.announce(`Selected ${cards.map(spoken).join(", ")}`);
  }

  #legal(card) {
    const { pile, cards } = this.#table.from(card);
    return this.#game.position().legal.filter((move) => move.source === pile && move.count === cards.length);
  }

  /** The name of a pile in the list of legal moves, where the first empty cell and column stand for their equals. */
  #standIn(pile) {
    const { piles } = this.#table;
    const { kind, place, cards } = piles.get(pile);
    if (kind === "foundation" || cards.length) return place;
    return [...piles.values()].find((other) => other.kind === kind && !other.cards.length).place;
  }

  #place(pile) {
    return this.#table.piles.get(pile).place;
  }

  #isHome(pile) {
    return this.#table.piles.get(pile).kind === "foundation";
  }
}
