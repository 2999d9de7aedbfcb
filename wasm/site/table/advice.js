// The routes that search a game. Each may change the game, and returns what it adds to the answer.

import { counted } from "../checks.js";
import { UndecidedError } from "../freecell.js";
import { Clock, LIMITS } from "./clock.js";

const LOST_FROM_START = "The game was lost from the start.";

export function hint(fc, game) {
  return { hint: advise(fc, game, new Clock()) };
}

/** Put the steps that hints lead through on the redo list, and describe them. */
export function solution(fc, game) {
  const clock = new Clock();
  const advice = advise(fc, game, clock);
  const moves = advice.status === "move" ? game.queueSolution(clock.limits) : [];
  let { board, future } = game;
  const steps = moves.map((move, index) => {
    const described = fc.describe(board, move);
    board = fc.play(board, future[index]);
    return described;
  });
  return { hint: advice, solution: steps };
}

/** Undo a lost game to just before the move that lost it, and say which moves would not have. */
export function review(fc, game) {
  const clock = new Clock();
  const found = (status, message, more) => ({ review: { status, message, move: null, better: [], ...more } });
  const undos = decided(() => game.lastWinnable(clock.limits));
  if (undos === undefined) return found("unknown", "Could not decide whether a move has lost this game.");
  if (undos === null) return found("lost_from_start", LOST_FROM_START);
  if (undos === 0) return found("winnable", "No move has lost this game: it can still be won.");

  for (let step = 0; step < undos; step++) game.undo();
  const { board } = game;
  const [mistake, ...automatic] = game.future[0];
  const legal = fc.legalMoves(board);
  const statuses = legal.map((move) => {
    const twin = game.copy();
    twin.play(move);
    return fc.solve(twin.board, { ...clock.limits, mode: "fast" }).status;
  });
  const better = legal.filter((_, index) => statuses[index] === "solved").map((move) => fc.describe(board, move));
  const undecided = statuses.filter((status) => status === "unknown").length;
  const move = fc.describe(board, mistake);
  const also = automatic.length && game.autoplay === "greedy" ? ", with the cards that went home after it" : "";
  const sentences = [`Move ${game.moves.length + 1} lost the game${also}: ${move.words.replace("Move ", "")}.`];
  if (undecided) sentences.push(`Could not decide ${counted(undecided, "other move")}.`);
  if (better.length) sentences.push("These would not have:");
  return found("found", sentences.join(" "), { move, better });
}

function advise(fc, game, clock) {
  const unset = { move: null, reason: null, kind: null, cards: null, within: null, undo: null, lost_from_start: false };
  const advice = (status, message, more) => ({ status, message, ...unset, ...more });
  if (fc.isWon(game.board)) return advice("won", "The game is won.");
  // A plan that time cut short is redone for a longer timeout, so every hint has the same.
  const found = decided(() => game.advise(LIMITS));
  if (found === undefined) return advice("unknown", "Could not decide whether this position can be won.");
  if (found) {
    const move = fc.describe(game.board, found.move);
    return advice("move", `${move.words}.`, { ...found, move });
  }
  const canMove = fc.legalMoves(game.board).length > 0;
  const [status, verdict] = canMove ? ["lost", "There are moves left, but none leads to a win."] : ["stuck", "No legal move is left."];
  const undo = decided(() => game.lastWinnable(clock.limits));
  if (undo === undefined) return advice(status, `${verdict} Could not decide how far to undo.`);
  if (undo === null) return advice(status, `${verdict} ${LOST_FROM_START}`, { lost_from_start: true });
  return advice(status, `${verdict} It could be won ${counted(undo, "move")} ago.`, { undo });
}

/** What a search returns, or undefined if it reaches a limit. */
function decided(search) {
  try {
    return search();
  } catch (error) {
    if (!(error instanceof UndecidedError)) throw error;
  }
}
