// The position editor: cards are tapped into place, or read from pasted text, and shown as a small picture.
// It only collects cards. Whether they make a position is for the answer to say.

import { RANKS, SIGNS, SUITS, isRed, shortRank, spoken, withSigns } from "./cards.js";
import { RulesChoice } from "./chooser.js";
import { $, capital, counted, make, reason, sentence } from "./page.js";
import { call } from "./requests.js";

const TYPING_PAUSE_MS = 250;
const DECK = Object.keys(SUITS).flatMap((suit) => [...RANKS].map((rank) => rank + suit));

export class Editor {
  #rules;
  #start;
  /** Each pile is a list of cards. `homes` has one for each suit. */
  #columns = [];
  #cells = [];
  #homes = Object.keys(SUITS).map(() => []);
  /** The pile that gets the next card. */
  #target;
  /** The `number` and `scheme` of the deal that the text named, for as long as the picture is that deal. */
  #deal = null;
  /**
   * The fields that say which game a text is. Rules that the player chooses here overrule it. Those that the editor
   * opens with were not chosen for this text, and are only assumed if it does not show its game.
   */
  #textRules = {};
  /** Settles when the text as last typed has been read, to whether it could be. */
  #reading = Promise.resolve(true);
  #edits = 0;

  /** `start(route, fields)` starts a game, and `current()` gives the position on the table. */
  constructor(opening, start, current) {
    this.#start = start;
    const choose = () => {
      this.#textRules = this.#rules.fields;
      this.#deal = null;
      this.#resize();
      if ($("position").value.trim()) this.#read();
    };
    this.#rules = new RulesChoice($("editor-rules"), opening.games, choose);
    $("editor-insist").firstChild.onclick = choose;
    $("paste").hidden = !opening.reads_text;
    $("position").oninput = () => this.#read(TYPING_PAUSE_MS);
    $("layout").onchange = () => this.#read();
    $("reversed").onchange = () => this.#turnColumns();
    $("editor-current").onclick = () => this.#edit(() => this.#load(current()));
    $("editor-clear").onclick = () => this.#edit(() => this.#clear());
    $("editor-rest").onclick = () => this.#edit(() => this.#sendRestHome());
    $("editor-done").onclick = () => this.#submit();
  }

  /** Open the editor. It keeps what was entered before; if that is nothing, it takes the rules of a RulesChoice. */
  open(rules) {
    this.#textRules = { assume: rules.fields };
    if (!this.#piles.flat().length) {
      this.#rules.copy(rules);
      this.#resize();
    }
    $("editor-dialog").showModal();
  }

  get #piles() {
    return [...this.#cells, ...this.#homes, ...this.#columns];
  }

  get #remaining() {
    const placed = this.#piles.flat();
    return DECK.filter((card) => !placed.includes(card));
  }

  /** Make a change by hand, after which the picture counts and the text does not. */
  #edit(change) {
    this.#edits += 1;
    this.#reading = Promise.resolve(true);
    this.#deal = null;
    this.#report();
    change();
    this.#draw();
  }

  #resize() {
    const { columns, cells } = this.#rules.fields;
    const resized = (piles, length) => Array.from({ length }, (_, i) => piles[i] ?? []);
    [this.#columns, this.#cells] = [resized(this.#columns, columns), resized(this.#cells, cells)];
    if (!this.#piles.includes(this.#target)) this.#target = this.#columns[0];
    this.#draw();
  }

  #clear() {
    for (const pile of this.#piles) pile.length = 0;
    this.#target = this.#columns[0];
    $("position").value = "";
  }

  #load(position) {
    this.#rules.match(position);
    this.#columns = position.columns.map((cards) => [...cards]);
    this.#cells = position.cells.map((card) => (card ? [card] : []));
    this.#homes = Object.keys(SUITS).map((suit) => [...RANKS.slice(0, position.foundations[suit])].map((rank) => rank + suit));
    this.#target = this.#columns[0];
  }

  /** Read the text after a pause. The outcome is dropped if the player has changed anything since. */
  #read(pause = 0) {
    const edit = ++this.#edits;
    const read = async () => {
      await new Promise((resume) => setTimeout(resume, pause));
      if (edit !== this.#edits) return false;
      const fields = { board: $("position").value, layout: $("layout").value, ...this.#textRules };
      const answer = fields.board.trim() ? await call("new", fields).catch((error) => ({ error })) : {};
      if (edit !== this.#edits) return false;
      if (answer.position) this.#showRead(answer.position);
      this.#report(answer.error && reason(answer.error), answer.position && notesOn(answer));
      // The text may be refused for want of rules, and a list that already shows them cannot be changed to them.
      $("editor-insist").hidden = !(answer.error && fields.assume);
      return !answer.error;
    };
    $("editor-picture").ariaBusy = "true";
    this.#reading = read();
  }

  #showRead(position) {
    this.#load(position);
    this.#deal = position.number === null ? null : { deal: position.number, scheme: position.scheme };
    if ($("reversed").checked) this.#turnColumns();
    else this.#draw();
  }

  #turnColumns() {
    for (const column of this.#columns) column.reverse();
    this.#deal = null;
    this.#draw();
  }

  /** Put a remaining card on the chosen pile, and choose the pile that is likely to come next. */
  #place(card) {
    const target = this.#target;
    const after = (piles) => piles[piles.indexOf(target) + 1];
    if (this.#homes.includes(target)) this.#sendHome(card);
    else if (this.#cells.includes(target)) {
      target.splice(0, 1, card);
      this.#target = after(this.#cells) ?? this.#columns[0];
    } else {
      target.push(card);
      if ($("editor-across").checked) this.#target = after(this.#columns) ?? this.#columns[0];
    }
  }

  /** A foundation is given by its top card, so the lower cards of the suit go there with it. */
  #sendHome([rank, suit]) {
    const cards = [...RANKS.slice(0, RANKS.indexOf(rank) + 1)].map((each) => each + suit);
    const home = this.#homes[Object.keys(SUITS).indexOf(suit)];
    const elsewhere = cards.find((card) => !home.includes(card) && !this.#remaining.includes(card));
    if (elsewhere) this.#report(withSigns(`${rank}${suit} cannot be home while ${elsewhere} is on the table.`));
    else if (cards.length > home.length) home.splice(0, home.length, ...cards);
  }

  #sendRestHome() {
    for (const card of this.#remaining.reverse()) this.#sendHome(card);
  }

  #takeBack(pile, card) {
    pile.splice(pile.indexOf(card), 1);
    this.#target = pile;
  }

  #draw() {
    const focused = document.activeElement.dataset.name;
    const remaining = this.#remaining;
    const suits = Object.keys(SUITS);
    $("editor-cells").replaceChildren(...this.#cells.map((pile, i) => this.#slot(pile, `cell ${i + 1}`, "Cell")));
    $("editor-homes").replaceChildren(...this.#homes.map((pile, i) => this.#slot(pile, `foundation of ${SUITS[suits[i]]}`, `${SIGNS[suits[i]]}\ufe0e`)));
    $("editor-columns").replaceChildren(...this.#columns.map((pile, i) => this.#column(pile, i + 1)));
    $("editor-deck").replaceChildren(
      ...DECK.map((card) => {
        const button = chip(card, spoken(card), () => this.#edit(() => this.#place(card)));
        return Object.assign(button, { disabled: !remaining.includes(card) });
      }),
    );
    $("editor-deck").hidden = !remaining.length;
    $("editor-rest").disabled = !remaining.length;
    $("editor-left").textContent = remaining.length
      ? `${counted(remaining.length, "card")} to place. Choose a pile, then tap its cards, deepest first.`
      : "Every card is placed. Tap one to take it back.";
    // The buttons are new, so a keyboard's focus is handed on: to the same one, or else to the first remaining card.
    const buttons = [...$("editor-dialog").querySelectorAll("[data-name]:enabled")];
    const next = buttons.find((button) => button.dataset.name === focused) ?? $("editor-deck").querySelector(":enabled");
    if (focused) (next ?? $("editor-done")).focus({ preventScroll: true });
  }

  #slot(pile, name, label) {
    return make("div", { className: "stack" }, pile.length ? this.#placed(pile, pile.at(-1), name) : this.#chooser(pile, name, label));
  }

  #column(pile, number) {
    const name = `column ${number}`;
    return make("div", { className: "stack" }, ...pile.map((card) => this.#placed(pile, card, name)), this.#chooser(pile, name, number));
  }

  #placed(pile, card, name) {
    return chip(card, `Take ${spoken(card)} from ${name}`, () => this.#edit(() => this.#takeBack(pile, card)));
  }

  #chooser(pile, name, label) {
    const onclick = () => {
      this.#target = pile;
      this.#draw();
    };
    const button = make("button", { className: "spot", ariaLabel: capital(name), ariaPressed: pile === this.#target, onclick }, label);
    button.dataset.name = name;
    return button;
  }

  /** Show an error or a note, or neither. */
  #report(error = "", note = "") {
    $("editor-error").textContent = error;
    $("editor-note").textContent = note;
    $("editor-insist").hidden = true;
    $("editor-picture").ariaBusy = "false";
    if (error) $("editor-error").scrollIntoView({ block: "nearest" });
  }

  async #submit() {
    if (!(await this.#reading)) return $("editor-error").scrollIntoView({ block: "nearest" });
    const position = {
      columns: this.#columns,
      cells: this.#cells.map(([card]) => card ?? null),
      foundations: Object.fromEntries(Object.keys(SUITS).map((suit, i) => [suit, this.#homes[i].length])),
    };
    try {
      await this.#start("new", { ...(this.#deal ?? { position }), graded: true, ...this.#rules.fields });
      $("editor-dialog").close();
    } catch (error) {
      this.#report(withSigns(reason(error)));
    }
  }
}

function notesOn({ position: { rules }, assumed, warnings }) {
  const game = assumed ? `The text does not name its game, so it is read as ${rules.title}. If that is wrong, choose another above` : `Read as ${rules.title}`;
  return [game, ...warnings].map(sentence).join(" ");
}

function chip(card, ariaLabel, onclick) {
  const face = [shortRank(card[0]), make("span", {}, `${SIGNS[card[1]]}\ufe0e`)];
  const button = make("button", { className: isRed(card[1]) ? "chip red" : "chip", ariaLabel, onclick }, ...face);
  button.dataset.name = ariaLabel;
  return button;
}
