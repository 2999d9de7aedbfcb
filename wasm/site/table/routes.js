// The table's routes: a request's fields in, the answer's out.

import { columnPlaces, pile } from "../boards.js";
import { wholeNumber } from "../checks.js";
import { IllegalMoveError } from "../faults.js";
import { placeIndex, placeName } from "../moves.js";
import { DECK } from "../names.js";
import * as advice from "./advice.js";
import { answer } from "./answers.js";
import * as dealer from "./dealer.js";
import { readSave } from "./saves.js";

const MOST_STEPS = 1e9;

const countOf = ({ count = 1 }) => wholeNumber(count, "'count'", 1, DECK.length);
const stepsOf = ({ steps = 1 }) => wholeNumber(steps, "'steps'", 1, MOST_STEPS);

/** Throws the rule that keeps cards where they are, for cards that have no legal move. */
function explainStuck({ engine, board }, source, count) {
  for (const target of columnPlaces(board).filter((place) => place !== source)) {
    try {
      engine.play(board, [{ source, target, count }]);
    } catch (error) {
      if (error.fault !== "doesNotFit") throw error;
    }
  }
  throw new IllegalMoveError(`${pile(board, source).at(-count)} in ${placeName(source)} has nowhere to go`);
}

// Each changes a game, and returns the moves that it played, if any.
const ACTIONS = {
  load() {},
  play: (game, { move }) => game.play({ source: placeIndex(move?.source), target: placeIndex(move.target), count: countOf(move) }),
  best(game, fields) {
    const [source, count] = [placeIndex(fields.source), countOf(fields)];
    return game.play(game.engine.bestMove(game.board, source, count) ?? explainStuck(game, source, count));
  },
  undo: (game, fields) => game.undo(stepsOf(fields)),
  redo: (game, fields) => game.redo(stepsOf(fields)),
  restart: (game) => game.restart(),
  "auto-finish": (game) => game.autoFinish(),
  autoplay: (game, { enabled }) => game.setAutoplay(enabled),
};
const STARTS = { opening: dealer.opening, new: dealer.start, draw: dealer.draw };

function answerTo(engine, route, fields) {
  if (Object.hasOwn(STARTS, route)) return STARTS[route](engine, fields);
  const game = readSave(engine, fields.game);
  if (Object.hasOwn(ACTIONS, route)) {
    const before = game.board;
    return answer(game, before, ACTIONS[route](game, fields));
  }
  const more = advice[route](game);
  return { ...answer(game), ...more };
}

/** {answer}, or {error, status} for a request that is refused. */
export function respond(engine, route, fields) {
  try {
    return { answer: answerTo(engine, route, fields) };
  } catch (error) {
    return { error: error.message, status: error instanceof IllegalMoveError ? 422 : 400 };
  }
}
