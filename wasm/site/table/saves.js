// A saved game, in the format of the Python package's Game.to_json (docs/playing.md).

import { isWon, readBoard } from "../boards.js";
import { isObject, oneOf, quote, wholeNumber } from "../checks.js";
import { readMove, writeMove } from "../moves.js";
import { MAX_CELLS } from "../names.js";
import { readDealNumber, readRules, sameRules } from "../rules.js";
import { Game } from "./game.js";
import { LEVELS, SAVED_GAME } from "./names.js";

const VERSION = 2;
// Following a made-up plan costs the square of its length, so a longer one is left out.
const LONGEST_PLAN = 2000;

const notation = (moves) => moves.map(writeMove).join(" ");

/** Version 1 where that can hold the game, so that older releases read it too. */
export function writeSave(game) {
  const { number, level, par, autoplay } = game;
  const { rules, ...start } = game.start;
  const [history, future] = [game.history, game.future].map((steps) => steps.map((step) => notation(step.moves)));
  const fields = { format: SAVED_GAME, version: 1, number, level, autoplay, start, history, future, plan: notation(game.plan) };
  const standard = rules.cells <= MAX_CELLS && sameRules(rules, readRules(undefined, rules.cells));
  return standard && par === null && typeof autoplay === "boolean" ? fields : { ...fields, version: VERSION, rules, par };
}

/** The game that was saved, with every move replayed and checked. */
export function readSave(engine, saved) {
  if (saved?.format !== SAVED_GAME) throw new Error(`this is not a saved game: it lacks "format": "${SAVED_GAME}"`);
  if (![1, VERSION].includes(saved.version)) {
    throw new Error(`the saved game has version ${quote(saved.version)}, and this release reads 1 to ${VERSION}`);
  }
  /** Reads one field, and names it in any error. */
  const field = (name, read, absent = undefined) => {
    const value = saved[name] ?? absent;
    if (value === undefined) throw new Error(`the saved game lacks ${quote(name)}`);
    try {
      return value === null ? null : read(value);
    } catch (error) {
      error.message = `the saved game's ${name}: ${error.message}`;
      throw error;
    }
  };
  const rules = saved.version > 1 ? field("rules", readRules) : undefined;
  const number = field("number", (given) => readDealNumber(given), null);
  const game = new Game(engine, field("start", (start) => readStart(engine, start, rules, number)), {
    number,
    level: field("level", (level) => oneOf(level, "a level", LEVELS), null),
    par: field("par", (par) => wholeNumber(par, "a par", 1, Number.MAX_SAFE_INTEGER), null),
    autoplay: field("autoplay", (setting) => setting),
  });
  game.history = field("history", (steps) => replay(engine, game.start, steps));
  game.future = field("future", (steps) => replay(engine, game.board, steps));
  game.plan = field("plan", (text) => (text === "" ? [] : readPlan(engine, game.board, text)));
  return game;
}

function readStart(engine, start, rules, number) {
  if (!isObject(start)) throw new TypeError(`it must be an object, not ${quote(start)}`);
  const board = readBoard({ ...start, rules });
  if (number !== null && JSON.stringify(board) !== JSON.stringify(engine.deal(number, board.rules))) {
    throw new Error(`these are not the cards of deal ${number}`);
  }
  return board;
}

function readPlan(engine, board, text) {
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
    board = engine.play(board, moves);
    return { moves, board };
  });
}
