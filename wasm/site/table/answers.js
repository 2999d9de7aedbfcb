// What every answer holds: the saved game, and all that the page needs to show it.

import { describeRules } from "./rules.js";
import { PLACES } from "./names.js";

/** The answer for a game, in which `played` were just made from the board `before`. */
export function answer(fc, game, before = game.board, played = []) {
  const { board, level, par, autoplay } = game;
  const saved = game.toJSON();
  const options = fc.allMoves(board).map((move) => fc.describe(board, move));
  const position = {
    ...board,
    places: { ...PLACES, columns: PLACES.columns.slice(0, board.columns.length), cells: PLACES.cells.slice(0, board.cells.length) },
    options: options.map(({ source, target, count }) => ({ source, target, count })),
    won: fc.isWon(board),
    can_finish: fc.finishingMoves(board).length > 0,
    moves: game.moves.length,
    undo: game.history.length,
    redo: game.future.length,
    // The saved game has a number that JSON would round as text.
    number: saved.number,
    scheme: saved.number === null ? null : game.scheme,
    ...{ level, par, autoplay },
    rules: describeRules(board.rules),
  };
  const described = played.map((move) => {
    const description = fc.describe(before, move);
    before = fc.play(before, move);
    return description;
  });
  return { game: saved, position, played: described };
}
