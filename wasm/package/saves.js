// A saved game, in the format of the Python package's Game.to_json (docs/playing.md).
// Here it is {deal, autoplay, history, future, plan}, where a step is {moves, board}.

import { freeze, isWon, readBoard } from "./boards.js";
import { isGiven, isObject, oneOf, quote, readDocument, within } from "./checks.js";
import { readGrade, storedDeal } from "./deals.js";
import { OPTIONS } from "./limits.js";
import { readMove, writeMove } from "./moves.js";
import { AUTOPLAY, LONGEST_PLAN, SAVED_GAME, SAVED_VERSION } from "./names.js";
import { readRules } from "./rules.js";

const notation = (moves) => moves.map(writeMove).join(" ");

export const savedFields = (given) => readDocument(given, "saved game", SAVED_GAME);
export const readAutoplay = (setting) => oneOf(setting, "autoplay", [true, false, ...AUTOPLAY]);

export function writeSave({ deal, autoplay, history, future, plan }) {
  const { rules, ...start } = JSON.parse(JSON.stringify(deal.board));
  return {
    format: SAVED_GAME,
    version: SAVED_VERSION,
    number: typeof deal.number === "bigint" ? String(deal.number) : deal.number,
    scheme: deal.scheme,
    level: deal.level,
    par: deal.par,
    solution: notation(deal.solution),
    autoplay,
    rules,
    start,
    history: history.map((step) => notation(step.moves)),
    future: future.map((step) => notation(step.moves)),
    plan: notation(plan.moves),
    plan_limit: plan.moves.length && plan.limit ? [...plan.limit] : null,
  };
}

/** What was saved, with every move replayed and checked. */
export function readSave(engine, given) {
  const saved = savedFields(given);
  if (!Number.isInteger(saved.version) || saved.version < 1 || saved.version > SAVED_VERSION) {
    throw new Error(`the saved game has version ${quote(saved.version)}, and this release reads 1 to ${SAVED_VERSION}`);
  }
  const field = (name, read) => {
    if (!isGiven(saved[name])) throw new Error(`the saved game lacks ${quote(name)}`);
    return within(`the saved game's ${name}`, () => read(saved[name]));
  };
  const rules = saved.version > 1 ? field("rules", readRules) : undefined;
  const deal = field("start", (start) => {
    if (!isObject(start)) throw new TypeError(`it must be an object, not ${quote(start)}`);
    return storedDeal(engine, readBoard({ ...start, rules }), saved.number, saved.scheme);
  });
  const history = field("history", (steps) => replay(engine, deal.board, steps));
  const board = history.at(-1)?.board ?? deal.board;
  const solution = isGiven(saved.solution) ? field("solution", (text) => readWin(engine, deal.board, text)) : [];
  return {
    deal: { ...deal, ...within("the saved game", () => readGrade(saved.level, saved.par)), solution },
    autoplay: field("autoplay", readAutoplay),
    history,
    future: field("future", (steps) => replay(engine, board, steps)),
    plan: {
      moves: field("plan", (text) => readWin(engine, board, text)),
      limit: isGiven(saved.plan_limit) ? field("plan_limit", readPlanLimit) : null,
    },
  };
}

function readPlanLimit(given) {
  const [name, value] = Array.isArray(given) && given.length === 2 ? given : [];
  if (Object.keys(OPTIONS).includes(name) && Number.isFinite(value) && value >= 0) return [name, value];
  throw new TypeError(`it must be a limit's name and value, such as ["states", 1000]`);
}

function readWin(engine, board, text) {
  if (typeof text === "string" && !text.trim()) return [];
  const [{ moves, board: end }] = replay(engine, board, [text]);
  if (!isWon(end)) throw new Error("it does not end in a win");
  return moves.length <= LONGEST_PLAN ? moves : [];
}

function replay(engine, board, steps) {
  if (!Array.isArray(steps)) throw new TypeError(`it must be a list, not ${quote(steps)}`);
  return steps.map((text) => {
    if (typeof text !== "string" || !text.trim()) throw new TypeError(`a step must be moves such as '3a 3h', not ${quote(text)}`);
    // In a saved game, a move without a count is one card.
    const moves = text.trim().split(/\s+/).map(readMove).map((move) => ({ ...move, count: move.count ?? 1 }));
    board = freeze(engine.play(board, moves).board);
    return { moves, board };
  });
}
