// The table's routes: a request's fields in, the answer's out. The package's Game does the playing.

import { IllegalMoveError, load } from "../freecell.js";
import * as advice from "./advice.js";
import { answer } from "./answers.js";
import { Dealer } from "./dealer.js";
import PACK from "./pack.js";

const loading = load().then((fc) => ({ fc, dealer: new Dealer(fc, fc.pack(PACK)) }));

/** Call `step` so many times, or until it does nothing, and give all the moves that it returned. */
function repeat(steps, step) {
  const moves = [];
  for (let more; steps-- > 0 && (more = step()).length; ) moves.push(...more);
  return moves;
}

// Each changes a game, and returns the moves that it played, if any.
const ACTIONS = {
  load() {},
  play: (game, { move }) => game.play(move),
  best(game, { source, count = 1 }, fc) {
    const move = game.bestMove(source, count);
    if (!move) throw fc.whyStuck(game.board, source, count);
    return game.play(move);
  },
  undo: (game, { steps = 1 }) => void repeat(steps, () => game.undo()),
  redo: (game, { steps = 1 }) => repeat(steps, () => game.redo()),
  restart: (game) => void game.restart(),
  "auto-finish": (game) => game.autoFinish(),
  autoplay: (game, { enabled }) => void (game.autoplay = enabled),
};

function answerTo({ fc, dealer }, route, fields) {
  if (["opening", "new", "draw"].includes(route)) return dealer[route](fields);
  const game = fc.Game.fromJson(fields.game);
  if (Object.hasOwn(ACTIONS, route)) {
    const before = game.board;
    return answer(fc, game, before, ACTIONS[route](game, fields, fc));
  }
  const more = advice[route](fc, game);
  return { ...answer(fc, game), ...more };
}

/** Resolves to {answer}, or to {error, status} for a request that is refused. */
export function respond(route, fields) {
  const reply = (site) => {
    try {
      return { answer: answerTo(site, route, fields) };
    } catch (error) {
      return { error: error.message, status: error instanceof IllegalMoveError ? 422 : 400 };
    }
  };
  return loading.then(reply, (error) => ({ error: `The solver could not be loaded: ${error.message}`, status: 500 }));
}
