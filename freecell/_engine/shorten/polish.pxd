# Local edits to a win: needless moves go, and a run that moves whole becomes one move.
#
# Each edit joins two successive moves of one card: the first is dropped, or the first goes where
# the second did, or both are dropped. The last is what joins a run: a card that moved aside and
# came back to its parent now rides along. An edit is kept only if the whole line still wins and is
# no longer than before.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memmove

from freecell._engine.base.budget cimport Budget, Buffer, poll, release, reserve
from freecell._engine.base.line cimport (
    SOUND, TO_CELL, TO_EMPTY, TO_HOME, Line, begin, copy_line, is_win, play,
)
from freecell._engine.base.moves cimport (
    FIRST_CELL, FOUNDATIONS, move_cards, move_source, move_target,
)
from freecell._engine.base.position cimport Position

cdef enum:
    DROPPED = 255  # as a target
    POLL_MOVES = 1 << 18

cdef struct Intent:  # a move as play() takes it, so that it does not depend on the places used
    uint8_t card
    uint8_t to

cdef struct Editor:
    Intent* intents
    int size
    bint whole_runs  # a run counts as one move
    int length  # by moves_in()
    uint64_t work  # moves looked at since the last poll


cdef inline int moves_in(const Line* line, bint whole_runs) noexcept nogil:
    return line.size if whole_runs else line.length


cdef inline Intent intent_of(const Position* table, uint16_t move) noexcept nogil:
    cdef int source = move_source(move), target = move_target(move)
    cdef Intent intent
    if source < FIRST_CELL:
        intent.card = table.column[source][table.length[source] - move_cards(move)]
    else:
        intent.card = table.cell[source - FIRST_CELL]
    if target >= FIRST_CELL:
        intent.to = TO_HOME if target == FOUNDATIONS else TO_CELL
    elif table.length[target]:
        intent.to = table.column[target][table.length[target] - 1]
    else:
        intent.to = TO_EMPTY
    return intent


cdef inline void play_opening(
    Line* line, const Position* start, const Line* win, int size
) noexcept nogil:
    """Begin a line with so many moves of a win."""
    cdef Intent intent
    begin(line, start)
    while line.size < size and line.flaw == SOUND:
        intent = intent_of(&line.table, win.moves[line.size])
        play(line, intent.card, intent.to)


cdef inline void read_win(Editor* editor, const Position* start, Line* win) noexcept nogil:
    """Replay a win over itself, noting each move's card and target."""
    cdef int i
    editor.size = win.size
    editor.length = moves_in(win, editor.whole_runs)
    editor.work = 0
    begin(win, start)
    for i in range(editor.size):
        editor.intents[i] = intent_of(&win.table, win.moves[i])
        play(win, editor.intents[i].card, editor.intents[i].to)


cdef inline void drop_intent(Editor* editor, int at) noexcept nogil:
    editor.size -= 1
    memmove(editor.intents + at, editor.intents + at + 1, (editor.size - at) * sizeof(Intent))


cdef inline bint try_edit(
    Editor* editor, const Line* before, int at, int to, int later, int later_to
) noexcept nogil:
    """Give the moves `at` and `later` new targets, if that does no harm. One must be DROPPED."""
    # The copy shares the line's list of moves, which has room: an edit never adds a move.
    cdef Line trial
    cdef int i = at, target
    copy_line(&trial, before)
    while i < editor.size and trial.flaw == SOUND:
        target = to if i == at else later_to if i == later else editor.intents[i].to
        if target == TO_EMPTY and not trial.empty_columns:
            break
        if target != DROPPED:
            play(&trial, editor.intents[i].card, target)
        i += 1
    editor.work += i - at
    if not is_win(&trial) or moves_in(&trial, editor.whole_runs) > editor.length:
        return False
    editor.length = moves_in(&trial, editor.whole_runs)
    editor.intents[at].to = to
    editor.intents[later].to = later_to
    if later_to == DROPPED:
        drop_intent(editor, later)
    if to == DROPPED:
        drop_intent(editor, at)
    return True


cdef inline bint join_next(Editor* editor, const Line* before, int at) noexcept nogil:
    """Try to join a move with the same card's next."""
    cdef int later = at + 1, to
    if editor.intents[at].to == TO_HOME:
        return False
    while editor.intents[later].card != editor.intents[at].card:  # it goes home in the end
        later += 1
    editor.work += later - at
    to = editor.intents[later].to
    return (
        (to != TO_HOME and try_edit(editor, before, at, DROPPED, later, DROPPED))
        or try_edit(editor, before, at, DROPPED, later, to)
        or try_edit(editor, before, at, to, later, DROPPED)
    )


cdef inline void polish(
    Buffer* buffer, const Position* start, Line* win, bint whole_runs, Budget* budget
) noexcept nogil:
    """Edit a win until no edit helps. A limit leaves it a win, less edited."""
    cdef Editor editor
    cdef bint going = True, changed = True
    cdef int at
    if not reserve(budget, buffer, win.size * sizeof(Intent)):
        return
    editor.intents = <Intent*>buffer.data
    editor.whole_runs = whole_runs
    read_win(&editor, start, win)
    while changed:
        changed = False
        begin(win, start)
        at = 0
        while at < editor.size:
            if going and editor.work >= POLL_MOVES:
                going = poll(budget)
                editor.work = 0
            if going and join_next(&editor, win, at):
                changed = True
            else:
                play(win, editor.intents[at].card, editor.intents[at].to)
                at += 1
    release(budget, buffer)
