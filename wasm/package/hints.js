// Choosing the win that hints follow. A plan is {moves, limit}, where `limit` is the name and value of the
// limit that cut its search short, or null.

import { isWon, keyOf } from "./boards.js";
import { decided, OPTIONS } from "./limits.js";

export const NO_PLAN = { moves: [], limit: null };

/** The plan for the last of the boards that a game has been through, made or improved if need be. */
export function bestPlan(engine, plan, boards, limits) {
  const board = boards.at(-1);
  const inHand = plan.moves.length;
  const hasMoreRoom = plan.limit && limits[OPTIONS[plan.limit[0]]] > plan.limit[1];
  if (isWon(board) || (inHand && !hasMoreRoom)) return plan;
  const result = engine.solve(board, "par", limits);
  let moves = engine.carry((inHand ? result : decided(result)).moves ?? [], board, []);
  if (inHand && !(moves.length && moves.length < inHand)) moves = plan.moves;
  // That would be a circle. The next hint, a move further on, tries again.
  else if (inHand && goesBack(engine, moves, boards)) return plan;
  return { moves, limit: result.limit in OPTIONS ? [result.limit, limits[OPTIONS[result.limit]]] : null };
}

function goesBack(engine, moves, boards) {
  const met = new Set(boards.map(keyOf));
  let board = boards.at(-1);
  return moves.some((move) => met.has(keyOf((board = engine.play(board, [move]).board))));
}
