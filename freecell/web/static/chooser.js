// The dialog that starts a new game.

import { dateOf } from "./links.js";
import { $, make, reason } from "./page.js";
import { wonDaily } from "./statistics.js";

/** Three lists in a container, for the game, its columns and its cells. */
export class RulesChoice {
  #games;
  #lists;

  /** `games` is the opening's list, and `changed()` is called after each choice. */
  constructor(container, games, changed) {
    this.#games = games;
    this.#lists = { game: make("select"), columns: make("select"), cells: make("select") };
    const { game, columns, cells } = this.#lists;
    game.append(...games.map(({ name, title }) => new Option(title, name)));
    const labelled = Object.entries({ Game: game, Columns: columns, Cells: cells });
    container.replaceChildren(...labelled.map(([label, list]) => make("label", {}, label, Object.assign(list, { ariaLabel: label }))));
    container.onchange = ({ target }) => {
      if (target === game) this.set(game.value);
      changed();
    };
    this.set(games[0].name);
  }

  /** The fields that ask for the chosen rules. */
  get fields() {
    const { game, columns, cells } = this.#lists;
    return { rules: game.value, columns: Number(columns.value), cells: Number(cells.value) };
  }

  /** Whether FreeCell is chosen, with its own columns and any cells. */
  get isFreeCell() {
    const [{ rules, columns }, [freecell]] = [this.fields, this.#games];
    return rules === freecell.name && columns === freecell.columns;
  }

  /** Choose a game by name, with its own columns and cells unless others are given. */
  set(name, columns, cells) {
    const game = this.#games.find((each) => each.name === name) ?? this.#games[0];
    this.#lists.game.value = game.name;
    fill(this.#lists.columns, game.column_range, columns ?? game.columns);
    fill(this.#lists.cells, game.cell_range, cells ?? game.cells);
  }

  /** Choose the game that a position belongs to. */
  match({ rules, columns, cells }) {
    this.set(rules.game, columns.length, cells.length);
  }
}

function fill(list, [least, most], chosen) {
  const numbers = Array.from({ length: most - least + 1 }, (_, i) => least + i);
  list.replaceChildren(...numbers.map((number) => new Option(number, number, false, number === chosen)));
  list.disabled = least === most;
}

export class Chooser {
  #opening;
  #rules;
  #start;

  /** `start(route, fields)` starts a game, and rejects if it cannot. */
  constructor(opening, start) {
    this.#opening = opening;
    this.#start = start;
    this.#rules = new RulesChoice($("new-rules"), opening.games, () => this.#showLevels());
    for (const button of document.querySelectorAll("[data-level]")) {
      button.onclick = () => this.#submit("new", { level: button.dataset.level, cells: this.#rules.fields.cells });
    }
    $("draw").onclick = () => this.#submit("draw", this.#rules.fields);
    $("daily").onclick = () => this.#submit("new", { daily: dateOf() });
    $("deal-form").onsubmit = (event) => {
      event.preventDefault();
      this.#submit("new", { deal: $("deal-number").value, graded: true, ...this.#rules.fields });
    };
  }

  get rules() {
    return this.#rules.fields;
  }

  /** Open the dialog, with the rules of the position on the table. */
  open(position) {
    if (position) this.#rules.match(position);
    const today = new Date().toLocaleDateString("en", { month: "long", day: "numeric" });
    $("daily-date").textContent = wonDaily(dateOf()) ? `${today}, won` : today;
    this.#showLevels();
    $("new-dialog").showModal();
    ($("levels").querySelector("[data-level=medium]:not([hidden])") ?? $("levels").querySelector(":not([hidden])")).focus();
  }

  #showLevels() {
    const levels = (this.#rules.isFreeCell && this.#opening.levels[this.#rules.fields.cells]) || [];
    for (const button of document.querySelectorAll("[data-level]")) button.hidden = !levels.includes(button.dataset.level);
    $("draw").hidden = levels.length > 0;
    $("levels-note").textContent = levels.length
      ? "Every one of these deals can be won."
      : "This game has no levels. The solver looks for a deal that can be won.";
    $("new-error").textContent = "";
  }

  async #submit(route, fields) {
    if ($("new-dialog").ariaBusy === "true") return;
    $("new-dialog").ariaBusy = "true";
    try {
      await this.#start(route, fields);
      $("new-dialog").close();
    } catch (error) {
      $("new-error").textContent = reason(error);
      $("new-error").scrollIntoView({ block: "nearest" });
    } finally {
      $("new-dialog").ariaBusy = "false";
    }
  }
}
