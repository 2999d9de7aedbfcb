// Turns mouse, touch and keys into the session's actions. What is legal comes from the answers' options.

import { spoken } from "./cards.js";
import { announce } from "./page.js";

const DRAG_FROM_PX = { mouse: 6, other: 10 };
const DOUBLE_CLICK_MS = 450;

export class Input {
  /** Whether one tap sends a card to its best spot. */
  singleTap = false;
  #table;
  #act;
  #options = [];
  /** {card} for the deepest selected card, {pile} for a pile chosen by key, or null. */
  #selected = null;
  #press = null;
  #lastClick = {};

  /** `act(action)` is called for each move that the player asks for. */
  constructor(table, act) {
    this.#table = table;
    this.#act = act;
    const on = (type, handler) => table.element.addEventListener(type, handler.bind(this));
    on("pointerdown", this.#down);
    on("pointermove", this.#moved);
    on("pointerup", this.#up);
    on("pointercancel", this.reset);
    on("click", ({ detail, target, pointerType }) => {
      // Enter, Space and screen readers click without a pointer.
      if (detail === 0 && !pointerType && target.matches(".pile")) this.#choosePile(target.dataset.pile);
    });
  }

  /** Drop the selection and any drag. */
  reset() {
    this.#press = null;
    this.#select(null);
    this.#table.release();
  }

  /** Follow the table, on which these moves are now known to be legal. A drag or a selection goes on. */
  update(options) {
    this.#options = options;
    if (this.#selected?.card && this.#table.from(this.#selected.card).home) this.reset();
    else this.#markSelection();
  }

  /** Handle a key, if it is one of the table's. */
  key(key) {
    const piles = [...this.#table.piles];
    const tenth = piles.filter(([, { kind }]) => kind === "column")[9];
    const [pile] = (key === "0" ? tenth : piles.find(([, { place }]) => place === key)) ?? [];
    if (pile) this.#choosePile(pile);
    else if (key === "arrowleft" || key === "arrowright") this.#focus(key === "arrowleft" ? -1 : 1);
    else if (key === "arrowup" || key === "arrowdown") this.#extend(key === "arrowup" ? -1 : 1);
    else if (key === "escape") this.reset();
    else return false;
    this.#table.element.classList.add("keyboard");
    return true;
  }

  #down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#table.element.classList.remove("keyboard");
    this.#table.element.setPointerCapture(event.pointerId);
    const { pile, card } = this.#table.at(event.clientX, event.clientY) ?? {};
    this.#press = { pile, card, x: event.clientX, y: event.clientY, corner: card && this.#table.corner(card) };
  }

  /** Where the pressed card's corner is while the pointer holds it. */
  #heldAt({ clientX, clientY }) {
    const { corner, x, y } = this.#press;
    return [corner[0] + clientX - x, corner[1] + clientY - y];
  }

  #moved(event) {
    const press = this.#press;
    if (!press?.card || !event.isPrimary || this.#table.from(press.card).home) return;
    const slip = DRAG_FROM_PX[event.pointerType] ?? DRAG_FROM_PX.other;
    if (!press.dragging && Math.hypot(event.clientX - press.x, event.clientY - press.y) < slip) return;
    if (!press.dragging) this.#select({ card: press.card });
    press.dragging = true;
    this.#table.hold(press.card, ...this.#heldAt(event));
  }

  #up(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    if (press.dragging) this.#drop(press.card, this.#table.under(...this.#heldAt(event)));
    else this.#click(press, event.timeStamp);
    this.#press = null;
  }

  #drop(card, piles) {
    const { pile } = this.#table.from(card);
    this.#select(null);
    if (piles.length && piles[0] !== pile) this.#act({ card, places: piles.map((name) => this.#table.piles.get(name).place) });
    this.#table.release();
  }

  #click({ pile, card }, time) {
    const last = this.#lastClick;
    const double = card && card === last.card && time - last.time < DOUBLE_CLICK_MS;
    const source = this.#source();
    this.#lastClick = {};
    if (source && pile && pile !== source) this.#moveTo(pile);
    else if (!card || this.#table.from(card).home) this.#select(null);
    else if (double || this.singleTap) this.#send({ card });
    else {
      this.#select(card === this.#selectedCards()[0] ? null : { card });
      this.#lastClick = { card, time };
    }
  }

  #choosePile(pile) {
    const source = this.#source();
    const { kind, cards } = this.#table.piles.get(pile);
    if (source === pile) this.#send(this.#selected);
    else if (source) this.#moveTo(pile);
    // An empty pile may be about to get a card from a move that is still waiting.
    else if (kind !== "foundation" && (cards.length || this.#table.element.ariaBusy === "true")) this.#select({ pile });
  }

  /** Move the selection. A column's last card stands for whichever of its runs fits on the target card. */
  #moveTo(pile) {
    const { kind, place, cards } = this.#table.piles.get(pile);
    const ontoCard = kind === "column" && cards.length > 0;
    const open = "pile" in this.#selected || (ontoCard && this.#selectedCards().length === 1);
    this.#send({ ...this.#selected, places: [place], open });
  }

  #send(action) {
    this.#select(null);
    this.#act(action);
  }

  #extend(by) {
    const [deepest] = this.#selectedCards();
    if (!deepest) return;
    const { cards } = this.#table.piles.get(this.#source());
    this.#select({ card: cards[cards.indexOf(deepest) + by] ?? deepest });
  }

  #focus(by) {
    const piles = [...this.#table.piles.values()];
    const at = piles.findIndex((pile) => pile.element === document.activeElement);
    const next = at < 0 ? piles.find((pile) => pile.kind === "column") : piles.at((at + by) % piles.length);
    next?.element.focus();
  }

  #source() {
    return this.#selected && (this.#selected.pile ?? this.#table.from(this.#selected.card).pile);
  }

  #selectedCards() {
    const { card, pile } = this.#selected ?? {};
    if (card) return this.#table.from(card).cards;
    return pile ? this.#table.piles.get(pile).cards.slice(-1) : [];
  }

  #select(selection) {
    this.#selected = selection;
    this.#markSelection();
    if (selection) announce(`Selected ${this.#selectedCards().map(spoken).join(", ")}`);
  }

  #markSelection() {
    const [source, cards] = [this.#source(), this.#selectedCards()];
    const moves = this.#options.filter((move) => move.source === source && move.count === cards.length);
    this.#table.mark("selected", cards);
    this.#table.markLandings("target", moves.map((move) => move.target), cards[0]);
  }
}
