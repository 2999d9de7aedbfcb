// A pack of graded deals, from the JSON that the Python package's DealSet.save writes (docs/packs.md).
// It picks the same deal as DealSet for a seed or a date.

import { freeze, readBoard, sameBoard } from "./boards.js";
import { isGiven, isObject, quote, readDocument, withFields, within } from "./checks.js";
import { readGrade, readNumber, readScheme, storedDeal } from "./deals.js";
import { DEAL_SET, DEAL_SET_VERSION, TIERS } from "./names.js";
import { readRules, sameRules } from "./rules.js";
import { sha256 } from "./sha256.js";

// Days are counted from 1 January of the year 1, which is day 1.
const DAY_OF_1970 = 719_163;
const DAY_MS = 86_400_000;

const folded = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();
const layoutText = (board) => board.columns.map((column) => column.join(" ")).join("/");

/** A day as "2027-01-31". A Date gives its local day, unless it is midnight in UTC, as `new Date("2027-01-31")` is. */
function readDay(given) {
  const offset = given instanceof Date && given % DAY_MS ? given.getTimezoneOffset() * 60_000 : 0;
  const text = given instanceof Date ? new Date(given - offset).toJSON()?.slice(0, 10) : given;
  // JavaScript takes 30 February for a day in March.
  if (typeof text === "string" && /^(?!0000)\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text)) return text;
  throw new RangeError(`a date must be a Date or a text such as '2027-01-31', not ${quote(given)}`);
}

export class Pack {
  #cycles = new Map();

  constructor(engine, json) {
    const fields = readDocument(json, "pack", DEAL_SET);
    const { format_version: version, deals } = fields;
    if (!Number.isInteger(version) || version < 1 || version > DEAL_SET_VERSION) {
      throw new Error(`the pack has version ${quote(version)}, and this release reads 1 to ${DEAL_SET_VERSION}`);
    }
    if (!Array.isArray(deals)) throw new TypeError(`the pack's deals must be a list, not ${quote(deals)}`);
    this.rules = Object.freeze(readRules(fields.rules ?? undefined, fields.cells ?? deals[0]?.cells ?? undefined));
    this.scheme = readScheme(fields.scheme);
    this.tiers = within("the pack's tiers", () => (fields.tiers ?? TIERS).map(({ name, scores }) => ({ name: readGrade(name ?? "").level, scores: [...scores] })));
    this.deals = Object.freeze(deals.map((row, index) => within(`item ${index + 1} of the pack's deals`, () => this.#read(engine, row))));
    this.levels = this.tiers.map((tier) => tier.name).filter((name) => this.deals.some((deal) => deal.level === name));
    this.dates = this.deals.map((deal) => deal.date).filter(Boolean).sort();
  }

  #read(engine, row) {
    if (!isObject(row)) throw new TypeError(`it must be an object, not ${quote(row)}`);
    const { rules, scheme } = this;
    // A pack is one game: a row that names another must not be played as this one.
    if (!sameRules(readRules(row.rules ?? rules, row.cells ?? undefined), rules) || (row.scheme ?? scheme) !== scheme) {
      throw new Error("its rules, cells or scheme differ from the pack's");
    }
    const number = isGiven(row.deal) || !isGiven(row.layout) ? readNumber(row.deal, scheme) : null;
    const layout = isGiven(row.layout) ? readBoard({ ...(isObject(row.layout) ? row.layout : { columns: row.layout }), rules }) : null;
    let board = layout && freeze(storedDeal(engine, layout, number, scheme).board);
    return Object.freeze({
      number,
      scheme: number === null ? null : scheme,
      rules,
      ...readGrade(this.#level(row.level), row.par),
      score: row.score,
      solution: row.solution ?? null,
      date: isGiven(row.date) ? readDay(row.date) : null,
      get board() {
        return (board ??= freeze(engine.deal(number, scheme, rules)));
      },
    });
  }

  #level(given) {
    const tier = typeof given === "string" && this.tiers.find(({ name }) => folded(name) === folded(given));
    if (tier) return tier.name;
    throw new RangeError(`a level must be one of ${this.tiers.map(({ name }) => quote(name)).join(", ")}, not ${quote(given)}`);
  }

  #ofLevel(level) {
    const deals = level === null ? this.deals : this.deals.filter((deal) => deal.level === level);
    if (!deals.length) throw new RangeError(level === null ? "the pack is empty" : `the pack has no ${level} deal`);
    return deals;
  }

  get(wanted) {
    if (!isObject(wanted)) return this.deals.find((deal) => deal.number !== null && String(deal.number) === String(wanted)) ?? null;
    const board = readBoard(wanted.board ?? wanted);
    return this.deals.find((deal) => sameBoard(deal.board, board)) ?? null;
  }

  pick(level, options = {}) {
    const { seed } = withFields(options, "the options", ["seed"]);
    const name = this.#level(level);
    const deals = this.#ofLevel(name);
    if (!isGiven(seed)) return deals[Math.floor(Math.random() * deals.length)];
    if (!Number.isSafeInteger(seed) && !["string", "bigint"].includes(typeof seed)) {
      throw new TypeError(`seed must be a whole number or a string, not ${quote(seed)}`);
    }
    return deals[sha256(`pick:${seed}:${name}`) % BigInt(deals.length)];
  }

  daily(date, level = null) {
    const [day, name] = [readDay(date), level === null ? null : this.#level(level)];
    if (!this.dates.length) {
      const cycle = this.#cycle(name);
      return cycle[(DAY_OF_1970 + new Date(day) / DAY_MS) % cycle.length];
    }
    const deal = this.deals.find((each) => each.date === day);
    if (!deal) throw new RangeError(`the calendar has no deal for ${day}: it runs from ${this.dates[0]} to ${this.dates.at(-1)}`);
    if (name !== null && deal.level !== name) throw new RangeError(`the calendar's deal for ${day} is ${deal.level}, not ${name}`);
    return deal;
  }

  /** The order in which the deals of a level, or all of them, have their days. */
  #cycle(level) {
    if (!this.#cycles.has(level)) {
      const keyed = this.#ofLevel(level).map((deal) => [sha256(`daily:${deal.number ?? layoutText(deal.board)}`), deal]);
      keyed.sort(([first], [second]) => (first > second) - (first < second));
      this.#cycles.set(level, keyed.map(([, deal]) => deal));
    }
    return this.#cycles.get(level);
  }
}
