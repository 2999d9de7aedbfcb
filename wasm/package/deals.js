// A deal is {number, scheme, board}, with no number or scheme for a layout of one's own. One from a pack
// also has a level, and perhaps a par and its solution.

import { readBoard, sameBoard, withRules } from "./boards.js";
import { isGiven, isObject, oneOf, quote, wholeNumber } from "./checks.js";
import { DEAL_RANGES } from "./names.js";
import { readRules } from "./rules.js";

export const DEAL_OPTIONS = ["rules", "cells", "scheme"];

export const readScheme = (scheme) => oneOf(scheme ?? "microsoft", "scheme", Object.keys(DEAL_RANGES));

/** A number if that holds it exactly, and else a BigInt. JSON has no BigInt, so digits are read too. */
export function readNumber(given, scheme) {
  const number = typeof given === "string" && /^\d{1,30}$/.test(given) ? BigInt(given) : given;
  wholeNumber(number, "a deal number", ...DEAL_RANGES[readScheme(scheme)].map(BigInt));
  return number > Number.MAX_SAFE_INTEGER ? number : Number(number);
}

function asDeal(given) {
  if (["number", "bigint", "string"].includes(typeof given)) return { number: given };
  if (!isObject(given)) throw new TypeError(`a board must be an object such as deal() gives, not ${quote(given)}`);
  if ("columns" in given) return { board: given };
  // A game has a number and a board too, and either could be meant.
  if ("history" in given) throw new TypeError("a game is not a board: give its `board` or its `start`");
  return "number" in given || "board" in given ? given : { board: given };
}

/** The deal for a number, a board or another deal. An option overrules what those bring. */
export function readDeal(engine, given, { rules, cells, scheme } = {}) {
  const own = asDeal(given);
  const layout = isGiven(own.board) ? readBoard(own.board) : null;
  const ownRules = layout?.rules ?? readRules(own.rules);
  const isNumbered = !layout || isGiven(own.number);
  const ownBoard = () => layout ?? numbered(engine, own.number, own.scheme, ownRules).board;
  if (layout) storedDeal(engine, layout, own.number, own.scheme);
  const chosen = isGiven(rules ?? cells) ? readRules(rules ?? ownRules, cells ?? undefined) : ownRules;
  const deal = isNumbered
    ? numbered(engine, own.number, scheme ?? own.scheme, chosen)
    : { number: null, scheme: null, board: chosen === ownRules ? layout : withRules(layout, chosen) };
  // A grade and a par hold only for the game that they were worked out for.
  const graded = isGiven(own.level) && sameBoard(deal.board, ownBoard());
  const { level = null, par = null, solution = null } = graded ? own : {};
  return Object.assign(deal, readGrade(level, par), { solution });
}

export function readGrade(level, par) {
  if (isGiven(level) && (typeof level !== "string" || !level)) throw new TypeError("a level must be a name");
  return { level: level ?? null, par: isGiven(par) ? Number(wholeNumber(par, "a par", 1, Number.MAX_SAFE_INTEGER)) : null };
}

export function numbered(engine, given, scheme, rules) {
  const number = readNumber(given, scheme);
  return { number, scheme: readScheme(scheme), board: engine.deal(number, readScheme(scheme), rules) };
}

/** A stored layout's deal. If it has a number, the two must agree. */
export function storedDeal(engine, board, number, scheme) {
  if (!isGiven(number)) return { number: null, scheme: null, board };
  const deal = numbered(engine, number, scheme, board.rules);
  if (!sameBoard(deal.board, board)) throw new Error(`these are not the cards of deal ${number}`);
  return deal;
}
