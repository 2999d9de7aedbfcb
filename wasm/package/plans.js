// The win that hints follow, carried from one position to the next.
//
// Solving each position afresh could go in circles, so hints keep to one win, their plan, until the
// player strays. A plan is carried as aims: each is a card and what it goes onto, with no places. So it
// survives the use of another free cell or empty column, and safe cards going home early.

import { cellPlaces, columnPlaces, emptyAmong, isWon, keyOf, pile } from "./boards.js";
import { IllegalMoveError } from "./faults.js";
import { isColumn, sameMove } from "./moves.js";
import { HOME } from "./names.js";

/** A search that reached a limit before it had an answer. */
export class UndecidedError extends Error {
  name = "UndecidedError";
}

/** The plan of a short win; empty if the board is won or proved lost. */
export function findPlan(engine, board, limits) {
  const { status, moves, states, limit } = engine.solve(board, "short", limits);
  if (status === "unknown") {
    throw new UndecidedError(`no hint: undecided after ${states.toLocaleString("en-US")} positions, when the limit on ${limit} was reached`);
  }
  return moves ? follow(engine, board, aimsOf(engine, board, moves)) : [];
}

/** What is left of a plan after some moves, or nothing if they strayed from it. */
export function carry(engine, plan, before, moves, after) {
  if (!plan.length || moves.every((move, index) => plan[index] && sameMove(move, plan[index]))) return plan.slice(moves.length);
  const aims = aimsOf(engine, before, plan);
  for (const aim of aimsOf(engine, before, moves)) {
    if (aim.card === aims[0]?.card && aim.onto === aims[0].onto) aims.shift();
    else if (aim.onto !== "home") return [];
  }
  return follow(engine, after, aims);
}

/** What is left of a plan on a later board, where the moves in between are not known. */
export function resume(engine, plan, before, after) {
  if (JSON.stringify(before) === JSON.stringify(after)) return plan;
  const aims = aimsOf(engine, before, plan);
  const rest = follow(engine, after, aims.slice(1));
  return rest.length ? rest : follow(engine, after, aims);
}

function aimsOf(engine, board, moves) {
  return moves.map((move) => {
    const card = pile(board, move.source).at(-move.count);
    const onto = isColumn(move.target) ? (pile(board, move.target).at(-1) ?? "column") : move.target === HOME ? "home" : "cell";
    board = engine.play(board, [move]);
    return { card, onto };
  });
}

/** The moves that carry out some aims and meet no position twice; none unless they win. */
function follow(engine, board, aims) {
  const moves = [];
  const seen = [{ key: keyOf(board), board, length: 0 }];
  for (const aim of aims) {
    const next = movesFor(board, aim);
    if (!next) return [];
    try {
      board = engine.play(board, next);
    } catch (error) {
      if (error instanceof IllegalMoveError) return [];
      throw error;
    }
    moves.push(...next);
    const key = keyOf(board);
    const again = seen.findIndex((earlier) => earlier.key === key);
    if (again < 0) {
      seen.push({ key, board, length: moves.length });
    } else {
      seen.length = again + 1;
      ({ board, length: moves.length } = seen[again]);
    }
  }
  return isWon(board) ? moves : [];
}

/** The moves for one aim, or null if it has no target. Cards whose target is home follow it there. */
function movesFor(board, { card, onto }) {
  const find = (wanted) => [...columnPlaces(board), ...cellPlaces(board)].find((place) => pile(board, place).includes(wanted)) ?? HOME;
  const source = find(card);
  if (source === HOME) return [];
  const count = pile(board, source).length - pile(board, source).indexOf(card);
  const spaces = { cell: cellPlaces, column: columnPlaces }[onto];
  const target = spaces ? emptyAmong(board, spaces(board))[0] : find(onto);
  if (target === HOME) return Array(count).fill({ source, target, count: 1 });
  return target === undefined ? null : [{ source, target, count }];
}
