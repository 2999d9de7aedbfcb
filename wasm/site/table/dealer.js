// The routes that start a game, and what the site offers to start one from.

import { readBoard } from "../boards.js";
import { counted, oneOf, quote } from "../checks.js";
import { CELL_RANGE, COLUMN_RANGE, PRESETS } from "../names.js";
import { FREECELL, readDealNumber, readRules, sameRules } from "../rules.js";
import { answer } from "./answers.js";
import { Clock } from "./clock.js";
import { Game } from "./game.js";
import { LEVELS, PACK, PACK_CELLS, POOL, TITLES } from "./names.js";

const STARTS = ["level", "daily", "deal", "position"];
const PACK_RULES = readRules(FREECELL, PACK_CELLS);
// The pack, in the order of the daily challenge.
const DEALS = PACK.map(([number, level, par]) => ({ number, level, par }));
// A random deal that is not won within so many positions is passed over for the next.
const STATES_FOR_A_DRAW = 100_000;
// Days are counted from 1 January of the year 1, which is day 1.
const DAY_OF_1970 = 719_163;
const DAY_MS = 86_400_000;
const TYPED = /^(?:(?:game|deal) ?)?(?:(?:number|no\.?) ?)?(?:ms ?)?(?:# ?)?(-?\d+|\d{1,3}([,_ '’])\d{3}(?:\2\d{3})*)$/;

const randomBelow = (count) => Math.floor(Math.random() * count);
const isGiven = (value) => value !== undefined && value !== null;

export function opening(engine) {
  const games = Object.entries(PRESETS).flatMap(([name, rules]) => {
    const { columns, cells, dealing } = rules;
    const counts = [...Array(CELL_RANGE[1] + 1).keys()].filter((count) => engine.canDeal({ ...rules, cells: count }));
    const column_range = dealing === FREECELL.dealing ? COLUMN_RANGE : [columns, columns];
    return counts.length ? [{ name, title: TITLES[name], columns, cells, column_range, cell_range: [counts[0], counts.at(-1)] }] : [];
  });
  const levels = { [PACK_CELLS]: LEVELS.filter((level) => DEALS.some((deal) => deal.level === level)) };
  return { id: "static", new: null, draw: null, games, levels, pack_cells: PACK_CELLS, reads_text: false };
}

export function start(engine, fields) {
  const given = STARTS.filter((name) => isGiven(fields[name]));
  if (given.length !== 1) throw new Error("give exactly one of 'level', 'daily', 'deal' and 'position'");
  const { autoplay } = fields;
  const warnings = [];
  if (given[0] === "position") {
    const board = readBoard({ ...fields.position, rules: rulesOf(fields, null) });
    return { ...answer(new Game(engine, board, { autoplay })), warnings };
  }
  const rules = rulesOf(fields, given[0] === "deal" ? FREECELL : PACK_RULES);
  if (given[0] !== "deal" && !sameRules(rules, PACK_RULES)) {
    throw new Error(`the levels and the daily challenge are for FreeCell with ${counted(PACK_CELLS, "cell")}`);
  }
  const deal = {
    level: () => ofLevel(fields.level),
    daily: () => ofDate(fields.daily),
    deal: () => graded(typedNumber(fields.deal), fields.graded, rules, warnings),
  }[given[0]]();
  return { ...answer(new Game(engine, engine.deal(deal.number, rules), { ...deal, autoplay })), warnings };
}

/** Start a random deal that is proved winnable, or else warn that it is not. */
export function draw(engine, fields) {
  const [rules, clock] = [rulesOf(fields, FREECELL), new Clock()];
  for (;;) {
    const number = POOL[0] + randomBelow(POOL[1] - POOL[0] + 1);
    const board = engine.deal(number, rules);
    const isWinnable = engine.solve(board, "fast", { ...clock.limits, maxStates: STATES_FOR_A_DRAW }).status === "solved";
    if (isWinnable || !clock.secondsLeft) {
      const warnings = isWinnable ? [] : ["no winnable deal was found in time, so this one may be impossible"];
      return { ...answer(new Game(engine, board, { number, autoplay: fields.autoplay })), warnings };
    }
  }
}

/** A request's rules. Without `usual` ones, they are undefined if the request names none. */
function rulesOf({ rules, cells, columns }, usual) {
  if (!usual && !isGiven(rules) && !isGiven(columns)) return undefined;
  const named = readRules(rules ?? usual ?? FREECELL, cells ?? undefined);
  return readRules({ ...named, columns: columns ?? named.columns });
}

const readLevel = (level) => oneOf(typeof level === "string" ? level.toLowerCase() : level, "level", LEVELS);

function ofLevel(given) {
  const level = readLevel(given);
  const deals = DEALS.filter((deal) => deal.level === level);
  if (!deals.length) throw new Error(`the set has no ${level} deal`);
  return deals[randomBelow(deals.length)];
}

function ofDate(text) {
  const date = new Date(/^(?!0000)\d{4}-\d\d-\d\d$/.test(text) ? text : NaN);
  // JavaScript takes 30 February for a day in March.
  if (!date.toJSON()?.startsWith(text)) throw new Error(`'daily' must be a date such as 2027-01-31, not ${quote(text)}`);
  return DEALS[(DAY_OF_1970 + date / DAY_MS) % DEALS.length];
}

function typedNumber(text) {
  const match = TYPED.exec(String(text).slice(0, 200).normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " "));
  if (!match) throw new Error(`${quote(text)} is not a deal number: write a whole number, as in 617, #617 or 11,982`);
  return Number(readDealNumber(BigInt(match[1].replace(/[^-\d]/g, ""))));
}

/** A deal with the pack's level and par if those are `wanted`, which may be the level to expect. */
function graded(number, wanted, rules, warnings) {
  const deal = wanted && sameRules(rules, PACK_RULES) ? DEALS.find((each) => each.number === number) : undefined;
  if (isGiven(wanted) && typeof wanted !== "boolean") {
    const level = readLevel(wanted);
    if (!deal) warnings.push(`deal ${number} is not known to be ${level}: it is not in this site's pack`);
    else if (deal.level !== level) warnings.push(`deal ${number} is ${deal.level}, not ${level}`);
  }
  return deal ?? { number };
}
