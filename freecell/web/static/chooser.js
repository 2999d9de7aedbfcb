// The dialog that starts a new game.

import { USUAL_SCHEME, dateOf } from "./links.js";
import { $, capital, make, reason } from "./page.js";
import { wonDaily } from "./statistics.js";

const MOST_PIPS = 5;

/** Three lists in a container, for the game, its columns and its cells. */
export class RulesChoice {
  #games = [];
  #lists;

  /** `games` is the opening's list, and `changed()` is called after each choice. */
  constructor(container, games, changed) {
    this.#lists = { game: make("select"), columns: make("select"), cells: make("select") };
    const { game, columns, cells } = this.#lists;
    for (const each of games) this.#add(each);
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

  /** The name under which the opening lists the levels of the chosen rules, if it can list any. */
  get levelsKey() {
    const { rules, columns, cells } = this.fields;
    const game = this.#games.find(({ name }) => name === rules);
    if (columns !== game.columns) return null;
    if (game === this.#games[0]) return cells;
    return cells === game.cells ? rules : null;
  }

  /** Whether these are the fields of the chosen rules. */
  is(fields) {
    return Object.entries(this.fields).every(([name, value]) => fields[name] === value);
  }

  /** Choose a game by name, with its own columns and cells unless others are given. */
  set(name, columns, cells) {
    const game = this.#games.find((each) => each.name === name) ?? this.#games[0];
    this.#lists.game.value = game.name;
    fill(this.#lists.columns, game.column_range, columns ?? game.columns);
    fill(this.#lists.cells, game.cell_range, cells ?? game.cells);
  }

  /** Choose the game that a position belongs to. One that the list lacks is added to it. */
  match({ rules, columns: { length: columns }, cells: { length: cells } }) {
    const name = rules.game ?? rules.fields.rules;
    this.#add({ name, title: rules.title.split(", ")[0], columns, cells, column_range: [columns, columns], cell_range: [cells, cells] });
    this.set(name, columns, cells);
  }

  /** Choose what another set of lists has chosen. */
  copy(other) {
    const { rules, columns, cells } = other.fields;
    for (const game of other.#games) this.#add(game);
    this.set(rules, columns, cells);
  }

  #add(game) {
    if (this.#games.some(({ name }) => name === game.name)) return;
    this.#games.push(game);
    this.#lists.game.append(new Option(game.title, game.name));
  }
}

/** Offer a range of numbers. It grows to hold the chosen one, since a position may have what no deal has. */
function fill(list, range, chosen) {
  const [least, most] = [Math.min(range[0], chosen), Math.max(range[1], chosen)];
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
    $("enter-ways").textContent = opening.reads_text ? "Tap or paste it" : "Tap its cards in";
    $("daily").onclick = () => this.#submit("new", { daily: dateOf() });
    $("deal-form").onsubmit = (event) => {
      event.preventDefault();
      this.#submit("new", { deal: $("deal-number").value, scheme: $("deal-scheme").value, graded: true, ...this.#rules.fields });
    };
  }

  get rules() {
    return this.#rules;
  }

  /** Open the dialog, with the rules of the position on the table. */
  open(position) {
    if (position) this.#rules.match(position);
    $("deal-scheme").value = position?.scheme ?? USUAL_SCHEME;
    this.#showLevels();
    $("new-dialog").showModal();
    const buttons = $("levels").children;
    buttons[Math.floor((buttons.length - 1) / 2)].focus();
  }

  #showLevels() {
    const { pack, levels: others } = this.#opening;
    const isPacksGame = this.#rules.is(pack.rules);
    const levels = isPacksGame ? pack.levels : (others[this.#rules.levelsKey] ?? []);
    const buttons = levels.map((level, rank) => this.#button(capital(level), "new", { level }, rank, levels.length));
    $("levels").replaceChildren(...(levels.length ? buttons : [this.#button("Random deal", "draw", {}, 0, 1)]));
    $("levels-note").textContent = levels.length
      ? "Every one of these deals can be won."
      : "This game has no levels here. The solver looks for a deal that can be won.";
    $("new-error").textContent = "";

    const today = dateOf();
    const isOver = pack.dates !== null && (today < pack.dates[0] || today > pack.dates[1]);
    const date = new Date().toLocaleDateString("en", { month: "long", day: "numeric" });
    const facts = [!isPacksGame && pack.title, date, wonDaily(today) && "won"];
    $("daily").disabled = isOver;
    $("daily-date").textContent = isOver ? "None today" : facts.filter(Boolean).join(", ");
  }

  /** The button for a level, which has this `rank` among `count`, easiest first. */
  #button(label, route, fields, rank, count) {
    const pips = Array.from({ length: Math.ceil((rank + 1) * Math.min(1, MOST_PIPS / count)) }, () => make("b"));
    const className = rank === 0 ? "" : rank + 1 < count ? "middling" : "hardest";
    const onclick = () => this.#submit(route, { ...fields, ...this.#rules.fields });
    return make("button", { className, onclick }, make("i", { ariaHidden: "true" }, ...pips), label);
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
