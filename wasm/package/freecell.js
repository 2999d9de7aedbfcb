// FreeCell and its relatives, on the same engine as the Python package. freecell.d.ts describes each function.

import { isWon, readBoard } from "./boards.js";
import { oneOf, quote, wholeNumber, withFields } from "./checks.js";
import { Engine, MODES } from "./engine.js";
import { IllegalMoveError } from "./faults.js";
import { placeIndex, readMove, writeMove } from "./moves.js";
import { DECK } from "./names.js";
import { findPlan, resume, UndecidedError } from "./plans.js";
import { readDealNumber, readRules } from "./rules.js";

export { IllegalMoveError, UndecidedError };

const LIMITS = ["maxStates", "maxMemory", "timeout"];
// Hints keep this many plans, so that one module can serve a few games in turn.
const KEPT_PLANS = 8;

function readLimits(options) {
  const limits = {};
  for (const name of LIMITS.filter((each) => (options[each] ?? null) !== null)) {
    const value = options[name];
    if (!["number", "bigint"].includes(typeof value) || !(value >= 0)) {
      throw new RangeError(`${name} must be a number that is at least 0, not ${quote(value)}`);
    }
    limits[name] = value;
  }
  return limits;
}

export async function load(wasm) {
  const engine = await Engine.load(wasm);
  let plans = [];

  function deal(number, options = {}) {
    const { rules, cells, scheme } = withFields(options, "the options", ["rules", "cells", "scheme"]);
    return engine.deal(readDealNumber(number, scheme), readRules(rules, cells), scheme);
  }

  const board = (given) => (["number", "bigint"].includes(typeof given) ? deal(given) : readBoard(given));

  function play(given, ...notation) {
    const texts = notation.flat().flatMap((text) => (typeof text === "string" && text.match(/[^\s,]+/g)) || [text]);
    try {
      return engine.play(board(given), texts.map(readMove));
    } catch (error) {
      if (error instanceof IllegalMoveError && texts.length > 1) error.message = `move ${error.index + 1} (${texts[error.index]}): ${error.message}`;
      throw error;
    }
  }

  function solve(given, options = {}) {
    const { mode = "short" } = withFields(options, "the options", ["mode", ...LIMITS]);
    const result = engine.solve(board(given), oneOf(mode, "mode", MODES), readLimits(options));
    return { ...result, moves: result.moves?.map(writeMove) ?? null };
  }

  function hint(given, options = {}) {
    const [now, limits] = [board(given), readLimits(withFields(options, "the options", LIMITS))];
    if (isWon(now)) return null;
    let plan = [];
    const source = plans.find((earlier) => (plan = resume(engine, earlier.plan, earlier.board, now)).length);
    if (!source) plan = findPlan(engine, now, limits);
    if (!plan.length) return null;
    plans = [{ board: now, plan }, ...plans.filter((earlier) => earlier !== source)].slice(0, KEPT_PLANS);
    return writeMove(plan[0]);
  }

  function bestMove(given, place, count = 1) {
    const move = engine.bestMove(board(given), placeIndex(place), Number(wholeNumber(count, "count", 1, DECK.length)));
    return move ? writeMove(move) : null;
  }

  return {
    deal,
    board,
    play,
    solve,
    hint,
    bestMove,
    legalMoves: (given) => engine.legalMoves(board(given)).map(writeMove),
    safeMoves: (given) => engine.safeMoves(board(given)).map(writeMove),
    finishingMoves: (given) => engine.finishingMoves(board(given)).map(writeMove),
    isWon: (given) => isWon(board(given)),
  };
}
