"""Between a Move and its action (see _engine/base/actions.pxd), and picking among actions."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from freecell._engine.base.actions cimport (
    ACTIONS, INTO_CELL, INTO_EMPTY_COLUMN, NO_ACTION, WAYS, action_for,
)
from freecell._engine.base.bits cimport DECK_SIZE, NO_CARD, from_deck_order
from freecell._engine.base.moves cimport (
    FIRST_CELL, FOUNDATIONS, move_cards, move_code, move_source, move_target,
)
from freecell._engine.play.legal cimport card_at, find_card, has_place, top_card
from freecell.board cimport Board, legal_code, move_object

from freecell._support.checks import whole_number
from freecell.board import moving_cards
from freecell.cards import DECK
from freecell.errors import IllegalMoveError

ACTION_COUNT = ACTIONS

cdef str CELL_TO_CELL = "no action moves a card from one cell to another"

cdef enum:
    GROUP = 4  # bytes of a mask that are counted at once
    GROUPS = 91  # in a mask: ACTIONS / GROUP


cdef int action_of_code(Board board, uint16_t move):
    cdef int source = move_source(move), target = move_target(move)
    cdef int base = NO_CARD if target == FOUNDATIONS else top_card(&board.position, target)
    return action_for(card_at(&board.position, source, move_cards(move)), source, target, base)


def action_of(Board board not None, move):
    """The action for a legal move."""
    cdef int action = action_of_code(board, legal_code(board, move))
    if action == NO_ACTION:
        raise IllegalMoveError(CELL_TO_CELL)
    return action


def move_of(Board board not None, action):
    """The legal move that an action means."""
    cdef int wanted, source, target, size = 0
    try:
        wanted = whole_number(action, "an action", 0, ACTIONS - 1)
    except ValueError as error:
        raise IllegalMoveError(str(error)) from None
    source = find_card(&board.position, from_deck_order(wanted // WAYS), &size)
    if source == FOUNDATIONS:
        raise IllegalMoveError(f"{DECK[wanted // WAYS]} is home, and stays there")
    moving_cards(board, source, size)  # raises unless the card heads a run
    for target in range(FOUNDATIONS + 1):
        if target == FOUNDATIONS or has_place(&board.position.rules, target):
            if action_of_code(board, move_code(source, target, size)) == wanted:
                return move_object(legal_code(board, move_object(move_code(source, target, size))))
    raise IllegalMoveError(why_no_target(wanted, source))


cdef str why_no_target(int action, int source):
    cdef int card = action // WAYS, way = action % WAYS, base = 4 * (card // 4 + 1) + way
    if way == INTO_CELL:
        return CELL_TO_CELL if source >= FIRST_CELL else "no cell is free"
    if way == INTO_EMPTY_COLUMN:
        return "no column is empty"
    if base >= DECK_SIZE:
        return f"{DECK[card]} fits on no card"
    return f"{DECK[card]} cannot go on {DECK[base]}, which is not at the end of a column"


cdef inline int marks_in(const uint8_t* group) noexcept nogil:
    """The sum of GROUP bytes, each 0 or 1."""
    cdef uint32_t word = 0
    memcpy(&word, group, GROUP)
    return <uint32_t>(word * 0x01010101u) >> 24


cdef inline int pick_action(const uint8_t* mask, double draw) noexcept nogil:
    """No branch depends on where the marks are, since the processor could not guess that."""
    cdef uint16_t before[GROUPS]  # the marks before each group
    cdef uint16_t total = 0, wanted, group = 0
    cdef int i, action
    for i in range(GROUPS):
        before[i] = total
        total += marks_in(mask + GROUP * i)
    if not total:
        return NO_ACTION
    wanted = min(<int>(draw * total), total - 1)
    for i in range(1, GROUPS):
        group += before[i] <= wanted
    action, total = GROUP * group, before[group]
    for i in range(GROUP - 1):
        total += mask[GROUP * group + i]
        action += total <= wanted
    return action


def pick_actions(
    const uint8_t[:, ::1] masks not None, const double[::1] draws not None,
    int64_t[::1] picked not None,
):
    """Write the marked action that each draw, from 0 to 1, picks; -1 where none is marked."""
    cdef Py_ssize_t i, rows = masks.shape[0]
    if (masks.shape[1], draws.shape[0], picked.shape[0]) != (ACTIONS, rows, rows):
        raise ValueError("the draws do not fit the masks")
    with nogil:
        for i in range(rows):
            picked[i] = pick_action(&masks[i, 0], draws[i])


def first_illegal(const uint8_t[:, ::1] masks not None, const int64_t[::1] actions not None):
    """The first game whose action is neither marked nor -1; None if there is no such game."""
    cdef Py_ssize_t i
    if (masks.shape[0], masks.shape[1]) != (actions.shape[0], ACTIONS):
        raise ValueError("the actions do not fit the masks")
    for i in range(actions.shape[0]):
        if actions[i] != NO_ACTION and not (0 <= actions[i] < ACTIONS and masks[i, actions[i]]):
            return i
    return None
