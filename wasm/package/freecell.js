// FreeCell and its relatives, on the same engine as the Python package. freecell.d.ts describes each function.

import { isWon, sameBoard } from "./boards.js";
import { oneOf, withFields } from "./checks.js";
import { DEAL_OPTIONS, readDeal } from "./deals.js";
import { Engine, MODES } from "./engine.js";
import { IllegalMoveError, UndecidedError } from "./errors.js";
import { gameClass } from "./game.js";
import { bestPlan, NO_PLAN } from "./hints.js";
import { Limits } from "./limits.js";
import { placeIndex, readCount, readMove, writeMove } from "./moves.js";
import { Pack } from "./packs.js";
import { readRules } from "./rules.js";
import { describe } from "./words.js";

export { IllegalMoveError, UndecidedError };

// hint() keeps this many plans, so that one module can serve a few games in turn.
const KEPT_PLANS = 8;

export async function load(wasm) {
  const engine = await Engine.load(wasm);
  const Game = gameClass(engine);
  const board = (given) => readDeal(engine, given).board;
  // For each game that hint() serves: its plan, and the boards that it has been asked about.
  let hinted = [];

  function play(given, ...notation) {
    const texts = notation.flat().flatMap((text) => (typeof text === "string" && text.match(/[^\s,]+/g)) || [text]);
    const moves = texts.map(readMove);
    try {
      return engine.play(board(given), moves).board;
    } catch (error) {
      if (error instanceof IllegalMoveError && moves.length > 1) {
        error.message = `move ${error.index + 1} (${writeMove(moves[error.index])}): ${error.message}`;
      }
      throw error;
    }
  }

  function solve(given, options = {}) {
    const limits = new Limits(options, ["mode", ...DEAL_OPTIONS]);
    const result = engine.solve(readDeal(engine, given, options).board, oneOf(options.mode ?? "short", "mode", MODES), limits);
    return Object.assign(result, { moves: result.moves?.map(writeMove) ?? null });
  }

  /** An earlier game carried on to a board, whether or not its hint has been played since; else null. */
  function resume({ plan, boards }, now) {
    const before = boards.at(-1);
    if (sameBoard(before, now)) return { plan, boards };
    for (const step of [plan.moves.slice(0, 1), []]) {
      const moves = engine.carry(plan.moves, before, step, now);
      if (moves.length) return { plan: { ...plan, moves }, boards: [...(plan.limit ? boards : []), now] };
    }
    return null;
  }

  function hint(given, options) {
    const [now, limits] = [board(given), new Limits(options)];
    let resumed = null;
    const source = hinted.find((earlier) => (resumed = resume(earlier, now)));
    const boards = resumed?.boards ?? [now];
    const plan = bestPlan(engine, resumed?.plan ?? NO_PLAN, boards, limits);
    if (!plan.moves.length) return null;
    hinted = [{ plan, boards }, ...hinted.filter((earlier) => earlier !== source)].slice(0, KEPT_PLANS);
    return writeMove(plan.moves[0]);
  }

  function bestMove(given, place, count = 1) {
    const move = engine.bestMove(board(given), placeIndex(place), readCount(count));
    return move && writeMove(move);
  }

  return {
    Game,
    game: (start, options) => new Game(start, options),
    pack: (json) => new Pack(engine, json),
    rules: (rules, cells) => readRules(rules, cells),
    deal: (number, options = {}) => readDeal(engine, number, withFields(options, "the options", DEAL_OPTIONS)).board,
    board,
    play,
    solve,
    hint,
    bestMove,
    whyStuck: (given, place, count = 1) => engine.whyStuck(board(given), placeIndex(place), readCount(count)),
    describe: (given, move) => describe(board(given), engine.play(board(given), [readMove(move)]).moves[0]),
    legalMoves: (given) => engine.legalMoves(board(given)).map(writeMove),
    allMoves: (given) => engine.allMoves(board(given)).map(writeMove),
    safeMoves: (given) => engine.homeMoves(board(given), "safe").map(writeMove),
    finishingMoves: (given) => engine.finishingMoves(board(given)).map(writeMove),
    isWon: (given) => isWon(board(given)),
  };
}
