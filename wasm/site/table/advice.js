// The routes that search a game. Each may change the game, and returns what it adds to the answer.

import { isWon } from "../boards.js";
import { counted } from "../checks.js";
import { UndecidedError } from "../plans.js";
import { describe } from "./answers.js";
import { Clock } from "./clock.js";

const LOST_FROM_START = "The game was lost from the start.";

export function hint(game) {
  return { hint: advise(game, new Clock()) };
}

/** Put the steps that hints lead through on the redo list, and describe them. */
export function solution(game) {
  const clock = new Clock();
  const advice = advise(game, clock);
  const steps = [];
  if (advice.status === "move") {
    // Greedy autoplay could spoil the win, so these steps take only the safe cards along.
    const scout = game.copy({ autoplay: !game.autoplayIsOff });
    for (let move; (move = scout.hint(clock.limits)); scout.play(move)) steps.push(describe(scout.board, move));
    game.future = scout.history.slice(game.history.length);
  }
  return { hint: advice, solution: steps };
}

/** Undo a lost game to just before the move that lost it, and say which moves would not have. */
export function review(game) {
  const clock = new Clock();
  const found = (status, message, more) => ({ review: { status, message, move: null, better: [], ...more } });
  const undos = lastWinnable(game, clock);
  if (undos === undefined) return found("unknown", "Could not decide whether a move has lost this game.");
  if (undos === null) return found("lost_from_start", LOST_FROM_START);
  if (undos === 0) return found("winnable", "No move has lost this game: it can still be won.");

  game.undo(undos);
  const { engine, board } = game;
  const [mistake, ...automatic] = game.future[0].moves;
  const legal = engine.legalMoves(board);
  const statuses = legal.map((move) => {
    const twin = game.copy();
    twin.play(move);
    return engine.solve(twin.board, "fast", clock.limits).status;
  });
  const better = legal.filter((_, index) => statuses[index] === "solved").map((move) => describe(board, move));
  const undecided = statuses.filter((status) => status === "unknown").length;
  const move = describe(board, mistake);
  const also = automatic.length && game.autoplay === "greedy" ? ", with the cards that went home after it" : "";
  const sentences = [`Move ${game.moveCount + 1} lost the game${also}: ${move.words.replace("Move ", "")}.`];
  if (undecided) sentences.push(`Could not decide ${counted(undecided, "other move")}.`);
  if (better.length) sentences.push("These would not have:");
  return found("found", sentences.join(" "), { move, better });
}

function advise(game, clock) {
  const advice = (status, message, more) => ({ status, message, move: null, undo: null, lost_from_start: false, ...more });
  if (isWon(game.board)) return advice("won", "The game is won.");
  try {
    const next = game.hint(clock.limits);
    const move = next && describe(game.board, next);
    if (move) return advice("move", `${move.words}.`, { move });
  } catch (error) {
    if (error instanceof UndecidedError) return advice("unknown", "Could not decide whether this position can be won.");
    throw error;
  }
  const canMove = game.engine.legalMoves(game.board).length > 0;
  const [status, verdict] = canMove ? ["lost", "There are moves left, but none leads to a win."] : ["stuck", "No legal move is left."];
  const undo = lastWinnable(game, clock);
  if (undo === undefined) return advice(status, `${verdict} Could not decide how far to undo.`);
  if (undo === null) return advice(status, `${verdict} ${LOST_FROM_START}`, { lost_from_start: true });
  return advice(status, `${verdict} It could be won ${counted(undo, "move")} ago.`, { undo });
}

/** How many undos lead back to a winnable position: null if none was, and undefined if that is undecided. */
function lastWinnable(game, clock) {
  if (game.plan.length) return 0;
  const boards = [game.start, ...game.history.map((step) => step.board)].reverse();
  // Every position after a lost one is lost, so bisect; but try the likeliest answer first.
  let [low, high] = [0, boards.length];
  for (let undos = 0; low < high; undos = (low + high) >> 1) {
    const { status } = game.engine.solve(boards[undos], "fast", clock.limits);
    if (status === "unknown") return undefined;
    if (status === "solved") high = undos;
    else low = undos + 1;
  }
  return low < boards.length ? low : null;
}
