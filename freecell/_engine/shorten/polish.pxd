# Local edits to a win: needless moves go, and a run that moves whole becomes one move.
#
# Each edit joins two successive moves of one card: the first is dropped, or the first goes where
# the second did, or both are dropped. The last is what joins a run: a card that stepped aside and
# came back to its parent now rides along. An edit is kept only if the whole line still wins, in no
# more single-card moves.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memmove

from freecell._engine.base.bits cimport COLUMNS
from freecell._engine.base.budget cimport Budget, Buffer, poll, release, reserve
from freecell._engine.base.line cimport (
    FOUNDATIONS, SOUND, TO_CELL, TO_EMPTY, TO_HOME, Line, begin, is_win, play,
)
from freecell._engine.base.position cimport Position

cdef enum:
    DROPPED = 255  # as a target
    POLL_MOVES = 1 << 18

cdef struct Order:  # a move as play() takes it, so that it does not depend on the places used
    uint8_t card
    uint8_t to

cdef struct Script:
    Order* orders
    int size
    int length  # in single-card moves
    uint64_t work  # moves looked at since the last poll


cdef inline void read_script(Script* script, const Position* start, Line* win) noexcept nogil:
    """Replay a win over itself, noting each move's card and target."""
    cdef const Position* table = &win.table
    cdef int i, source, target
    cdef Order* order
    script.size = win.size
    script.length = win.length
    script.work = 0
    begin(win, start)
    for i in range(script.size):
        order = &script.orders[i]
        source = win.moves[i] & 15
        target = win.moves[i] >> 4 & 15
        if source < COLUMNS:
            order.card = table.column[source][table.length[source] - (win.moves[i] >> 8)]
        else:
            order.card = table.cell[source - COLUMNS]
        if target >= COLUMNS:
            order.to = TO_HOME if target == FOUNDATIONS else TO_CELL
        elif table.length[target]:
            order.to = table.column[target][table.length[target] - 1]
        else:
            order.to = TO_EMPTY
        play(win, order.card, order.to)


cdef inline void drop_order(Script* script, int at) noexcept nogil:
    script.size -= 1
    memmove(script.orders + at, script.orders + at + 1, (script.size - at) * sizeof(Order))


cdef inline bint try_edit(
    Script* script, const Line* before, int at, int to, int later, int later_to
) noexcept nogil:
    """Give the moves `at` and `later` new targets, if that does no harm. One must be DROPPED."""
    # The copy shares the line's list of moves, which has room: an edit never adds a move.
    cdef Line trial = before[0]
    cdef int i = at, target
    while i < script.size and trial.fault == SOUND:
        target = to if i == at else later_to if i == later else script.orders[i].to
        if target == TO_EMPTY and not trial.empty_columns:
            break
        if target != DROPPED:
            play(&trial, script.orders[i].card, target)
        i += 1
    script.work += i - at
    if not is_win(&trial) or trial.length > script.length:
        return False
    script.length = trial.length
    script.orders[at].to = to
    script.orders[later].to = later_to
    if later_to == DROPPED:
        drop_order(script, later)
    if to == DROPPED:
        drop_order(script, at)
    return True


cdef inline bint join_next(Script* script, const Line* before, int at) noexcept nogil:
    """Try to join a move with the same card's next."""
    cdef int later = at + 1, to
    if script.orders[at].to == TO_HOME:
        return False
    while script.orders[later].card != script.orders[at].card:  # it goes home in the end
        later += 1
    script.work += later - at
    to = script.orders[later].to
    return (
        (to != TO_HOME and try_edit(script, before, at, DROPPED, later, DROPPED))
        or try_edit(script, before, at, DROPPED, later, to)
        or try_edit(script, before, at, to, later, DROPPED)
    )


cdef inline void polish(
    Buffer* buffer, const Position* start, Line* win, Budget* budget
) noexcept nogil:
    """Edit a win until no edit helps. A limit leaves it a win, less edited."""
    cdef Script script
    cdef bint going = True, changed = True
    cdef int at
    if not reserve(budget, buffer, win.size * sizeof(Order)):
        return
    script.orders = <Order*>buffer.data
    read_script(&script, start, win)
    while changed:
        changed = False
        begin(win, start)
        at = 0
        while at < script.size:
            if going and script.work >= POLL_MOVES:
                going = poll(budget)
                script.work = 0
            if going and join_next(&script, win, at):
                changed = True
            else:
                play(win, script.orders[at].card, script.orders[at].to)
                at += 1
    release(budget, buffer)
