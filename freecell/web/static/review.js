// The panel that marks the move that lost a game, and offers the moves that would not have.

import { withSigns } from "./cards.js";
import { $, make } from "./page.js";
import { landing, nameOf } from "./piles.js";

export class Review {
  #table;
  #page;

  /** `page` gives play(move), and point(move) to light one up. */
  constructor(table, page) {
    this.#table = table;
    this.#page = page;
    $("review-close").onclick = () => this.close();
  }

  get isOpen() {
    return !$("review").hidden;
  }

  open({ message, move, better }) {
    $("review-words").textContent = withSigns(message);
    $("review-moves").replaceChildren(...better.map((each) => this.#button(each)));
    $("review").hidden = false;
    this.#table.mark("better", better.map((each) => each.cards[0]));
    this.#table.mark("mistake", move.cards);
    this.#table.markLandings("mistake-goal", [move.target], move.cards[0]);
  }

  close() {
    if (!this.isOpen) return;
    $("review").hidden = true;
    for (const name of ["better", "mistake", "mistake-goal"]) this.#table.mark(name, []);
    this.#page.point(null);
  }

  #button(move) {
    const { piles } = this.#table;
    const target = piles.get(landing(piles, move.target, move.cards[0]));
    const where = target.suit ? "home" : `to ${target.cards.at(-1) ?? nameOf(target)}`;
    const point = () => this.#page.point(move);
    const button = { title: withSigns(move.words), onclick: () => this.#page.play(move), onfocus: point, onpointerenter: point };
    return make("button", button, withSigns(`${move.cards[0]} ${where}`));
  }
}
