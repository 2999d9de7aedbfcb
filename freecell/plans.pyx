"""The win that hints follow, carried from one position to the next (_engine/play/plan.pxd)."""

cimport cython
from libc.stdint cimport uint16_t
from libc.string cimport memcpy

from freecell._engine.base.position cimport Position
from freecell._engine.play cimport plan as planning
from freecell._engine.play.home cimport Autoplay
from freecell._engine.play.plan cimport LONGEST_STEP, Plan
from freecell._engine.play.reasons cimport Reason, reason_for
from freecell.board cimport Board, card_object, move_tuple

from freecell.board import AUTOPLAY_RULES, codes_of


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class _Carried:
    """A win in the engine's memory, carried from `before` through `step` to `after`."""

    cdef Plan plan

    def __cinit__(self, win, Board before not None, step, Board after not None):
        cdef bytes moves = codes_of(win), made = codes_of(step)
        if not planning.open_plan(&self.plan, len(moves) // 2):
            raise MemoryError
        memcpy(self.plan.moves, <const char*>moves, len(moves))
        planning.carry(
            &self.plan, &before.position, <const uint16_t*><const char*>made, len(made) // 2,
            &after.position,
        )

    def __dealloc__(self):
        planning.close_plan(&self.plan)

    cdef tuple moves(self):
        return move_tuple(self.plan.moves, self.plan.size)


def transfer(win, board, alike):
    """A board's win, for a position that differs at most in the order of its columns and cells.

    Its moves are those that `legal_moves` lists, and it meets no position twice.
    """
    return _Carried(win, board, (), alike).moves()


def carry(plan, board, step):
    """What is left of a board's plan after some legal moves, or nothing if they strayed from it."""
    step = tuple(step)
    if not plan or plan[: len(step)] == step:
        return plan[len(step) :]
    return _Carried(plan, board, step, board.play(*step)).moves()


def steps_of(win, Board board not None, str rule not None):
    """Each move by which a player follows a win, with those that a safe rule of autoplay adds."""
    cdef _Carried carried = _Carried(win, board, (), board)
    cdef Autoplay code = AUTOPLAY_RULES[rule]
    cdef Position position = board.position
    cdef uint16_t step[LONGEST_STEP]
    steps = []
    while carried.plan.size:
        steps.append(move_tuple(step, planning.take_hint(&carried.plan, &position, code, step)))
    return steps


def reason_of(plan, Board board not None, str rule not None):
    """Why a plan starts as it does: the reason's kind as a number, its cards, and `within`."""
    cdef _Carried carried = _Carried(plan, board, (), board)
    if not carried.plan.size:
        raise ValueError("these moves are no plan for this board")
    cdef Reason reason = reason_for(&carried.plan, &board.position, AUTOPLAY_RULES[rule])
    cards = card_object(reason.card), card_object(reason.base)
    return <int>reason.kind, tuple(filter(None, cards)), reason.within
