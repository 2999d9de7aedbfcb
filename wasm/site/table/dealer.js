// The routes that start a game.

import { answer } from "./answers.js";
import { Clock } from "./clock.js";
import { OPENING, POOL } from "./names.js";
import { sameRules } from "./rules.js";

const STARTS = ["level", "daily", "deal", "position"];
// A random deal that is not won within so many positions is passed over for the next.
const STATES_FOR_A_DRAW = 100_000;
const TYPED = /^(?:(?:game|deal) ?)?(?:(?:number|no\.?) ?)?(?<ms>ms ?)?(?:# ?)?(?<digits>-?\d+|\d{1,3}(?<gap>[,_ '’])\d{3}(?:\k<gap>\d{3})*)$/;

const isGiven = (value) => value !== undefined && value !== null;

export class Dealer {
  #fc;
  #pack;

  constructor(fc, pack) {
    this.#fc = fc;
    this.#pack = pack;
  }

  opening() {
    return OPENING;
  }

  new(fields) {
    const given = STARTS.filter((name) => isGiven(fields[name]));
    if (given.length !== 1) throw new Error("give exactly one of 'level', 'daily', 'deal' and 'position'");
    const { level, daily, deal, position, graded, autoplay } = fields;
    const [fc, pack] = [this.#fc, this.#pack];
    if (isGiven(level ?? daily)) {
      if (!sameRules(this.#rulesOf(fields, pack.rules), pack.rules)) {
        const what = isGiven(level) ? "the levels" : "the daily challenges";
        throw new Error(`${what} are in the pack's game, which has its own rules: ${OPENING.pack.title}`);
      }
      return this.#answer(fc.game(isGiven(level) ? pack.pick(level) : pack.daily(daily), { autoplay }));
    }
    if (isGiven(deal)) {
      const { number, scheme } = typedDeal(deal, fields.scheme);
      return this.#graded(fc.game(number, { rules: this.#rulesOf(fields), scheme, autoplay }), graded);
    }
    const rules = isGiven(fields.rules ?? fields.columns) ? this.#rulesOf(fields) : undefined;
    return this.#graded(fc.game(fc.board({ ...position, rules }), { autoplay }), graded);
  }

  /** Start a random deal that is proved winnable, or else warn that it is not. */
  draw(fields) {
    const [rules, clock] = [this.#rulesOf(fields), new Clock()];
    for (;;) {
      const number = POOL[0] + Math.floor(Math.random() * (POOL[1] - POOL[0] + 1));
      const game = this.#fc.game(number, { rules, autoplay: fields.autoplay });
      const { status } = this.#fc.solve(game.board, { ...clock.limits, mode: "fast", maxStates: STATES_FOR_A_DRAW });
      if (status === "solved") return this.#answer(game);
      if (!clock.limits.timeout) return this.#answer(game, "no winnable deal was found in time, so this one may be impossible");
    }
  }

  #answer(game, ...warnings) {
    return { ...answer(this.#fc, game), warnings };
  }

  /** The rules that a request asks for. `usual` stands for the name that it leaves out. */
  #rulesOf({ rules, cells, columns }, usual = undefined) {
    const named = this.#fc.rules(rules ?? usual, cells ?? undefined);
    return this.#fc.rules({ ...named, columns: columns ?? named.columns });
  }

  /** The answer for a game, with the pack's level and par if those are `wanted`, which may be the level to expect. */
  #graded(game, wanted) {
    const { number, scheme, start, autoplay } = game;
    const [found, name] = [this.#pack.get(number ?? start), number === null ? "this position" : `deal ${number}`];
    const isInPack = wanted && found && sameRules(found.rules, start.rules) && (number === null || found.scheme === scheme);
    const warnings = [];
    if (typeof wanted === "string" && wanted) {
      if (!isInPack) warnings.push(`${name} is not known to be ${wanted}: it is not in this site's pack`);
      else if (found.level.toLowerCase() !== wanted.toLowerCase()) warnings.push(`${name} is ${found.level}, not ${wanted}`);
    }
    return this.#answer(isInPack ? this.#fc.game(found, { autoplay }) : game, ...warnings);
  }
}

/** The number and the scheme of a deal as a player types it. "ms617" is Microsoft's in any scheme. */
function typedDeal(text, scheme) {
  const start = String(text).slice(0, 200);
  const match = TYPED.exec(start.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " "));
  if (!match) throw new Error(`'${start.slice(0, 40)}' is not a deal number: write a whole number, as in 617, #617 or 11,982`);
  return { number: BigInt(match.groups.digits.replace(/[^-\d]/g, "")), scheme: match.groups.ms ? "microsoft" : scheme };
}
