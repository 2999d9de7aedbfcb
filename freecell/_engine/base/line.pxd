# A line: the moves played so far from some start, and the position that they lead to.
#
# A search names a card and where it goes. play() checks that move against the rules, on a plain
# position that shares nothing with the search's own, and writes it down.

from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from freecell._engine.base.bits cimport DECK, NO_CARD, Cards, count, lowest, next_home, only
from freecell._engine.base.moves cimport FIRST_CELL, FOUNDATIONS, move_code
from freecell._engine.base.position cimport Position, copy_position
from freecell._engine.base.rules cimport Rules, fits, may_fill, run_limit, spare_columns

cdef enum:
    # Where a card goes, if not onto another card.
    TO_HOME = 64
    TO_CELL = 65
    TO_EMPTY = 66
    IMPOSSIBLE = 1 << 20

cdef enum Flaw:
    SOUND = 0
    ILLEGAL = 1
    NO_ROOM = 2  # the system refused memory

cdef struct Line:  # all zeros is ready for begin()
    uint8_t place[64]  # of each card
    Cards exposed  # in the cells or at the end of a column
    unsigned free_cells  # a bit a place
    unsigned empty_columns
    uint16_t* moves
    int size  # moves written
    int capacity
    int length  # in single-card moves; but where runs are unlimited, any move counts as one
    Flaw flaw  # once set, moves are ignored
    Position table  # after the moves so far; last, for copy_line()


cdef inline int fewest_steps(
    int cards, int cells, int columns, bint emptied, bint bare
) noexcept nogil:
    """The search behind run_cost(). The top cards wait in a spare column while the rest move.

    An empty target serves as one more spare column until the rest arrive, and so does an emptied
    source after they leave.
    """
    cdef int aside, best = IMPOSSIBLE
    if cards <= cells + columns + 1:
        return 2 * cards - 1
    if columns == 0:
        return IMPOSSIBLE
    for aside in range(min(cards - cells - columns, cells + columns), cards):
        best = min(
            best,
            fewest_steps(aside, cells, columns - 1 + bare, False, True)
            + fewest_steps(cards - aside, cells, columns - 1, emptied, bare)
            + fewest_steps(aside, cells, columns - 1 + emptied, True, False),
        )
        if best == 4 * cards - 2 * (cells + columns) - 3:
            break  # the least possible: a card with no free place of its own takes four steps
    return best


cdef inline int run_cost(int cards, int cells, int columns, bint emptied, bint bare) noexcept nogil:
    """The fewest single-card moves that carry a run through free space; IMPOSSIBLE if none may.

    `columns` counts the empty ones other than the target. `emptied` says that the run is its whole
    column, and `bare` that the target is empty.
    """
    if cards > run_limit(cells, columns):
        return IMPOSSIBLE
    return fewest_steps(cards, cells, columns, emptied, bare)


cdef inline void begin(Line* line, const Position* start) noexcept nogil:
    cdef int c, i
    copy_position(&line.table, start)
    line.size = line.length = 0
    line.flaw = SOUND
    line.exposed = line.free_cells = line.empty_columns = 0
    for i in range(64):
        line.place[i] = FOUNDATIONS
    for c in range(start.rules.columns):
        for i in range(start.length[c]):
            line.place[start.column[c][i]] = c
        if start.length[c]:
            line.exposed |= only(start.column[c][start.length[c] - 1])
        else:
            line.empty_columns |= 1u << c
    for i in range(start.rules.cells):
        if start.cell[i] == NO_CARD:
            line.free_cells |= 1u << (FIRST_CELL + i)
        else:
            line.place[start.cell[i]] = FIRST_CELL + i
            line.exposed |= only(start.cell[i])


cdef inline void copy_line(Line* copy, const Line* line) noexcept nogil:
    """The copy shares the line's list of moves."""
    memcpy(copy, line, sizeof(Line) - sizeof(Position))
    copy_position(&copy.table, &line.table)


cdef inline int run_size(const Line* line, int card) noexcept nogil:
    """How many cards move with this one, itself included; 0 if it cannot be picked up."""
    cdef int source = line.place[card], size = 1
    cdef const uint8_t* at
    if source >= FIRST_CELL:
        return source != FOUNDATIONS
    at = &line.table.column[source][line.table.length[source] - 1]
    while at[0] != card:
        if not fits(&line.table.rules, at[0], (at - 1)[0]):
            return 0
        at -= 1
        size += 1
    return size


cdef inline int target_place(const Line* line, int card, int to) noexcept nogil:
    """The place that `to` names, or -1 if it does not take this card."""
    cdef const Rules* rules = &line.table.rules
    if to == TO_HOME:
        return FOUNDATIONS if next_home(line.table.home) & only(card) else -1
    if to == TO_CELL:
        return lowest(line.free_cells) if line.free_cells else -1
    if to == TO_EMPTY:
        return lowest(line.empty_columns) if line.empty_columns and may_fill(rules, card) else -1
    if line.place[to] < FIRST_CELL and line.exposed & only(to) and fits(rules, card, to):
        return line.place[to]
    return -1


cdef inline int cost_here(const Line* line, int size, int source, bint bare) noexcept nogil:
    """What moving a run to a column adds to the line's length; IMPOSSIBLE if it is too long."""
    if line.table.rules.unlimited:
        return 1
    cdef int spare = spare_columns(&line.table.rules, count(line.empty_columns) - bare)
    return run_cost(size, count(line.free_cells), spare, size == line.table.length[source], bare)


cdef inline void carry(Line* line, int card, int size, int source, int target) noexcept nogil:
    cdef Position* table = &line.table
    cdef int i, left = 0, moved
    if source < FIRST_CELL:
        left = table.length[source] - size
        table.length[source] = left
        if left:
            line.exposed |= only(table.column[source][left - 1])
        else:
            line.empty_columns |= 1u << source
    else:
        table.cell[source - FIRST_CELL] = NO_CARD
        line.free_cells |= 1u << source
    line.place[card] = target
    if target == FOUNDATIONS:
        table.home |= only(card)
        line.exposed &= ~only(card)
    elif target >= FIRST_CELL:
        table.cell[target - FIRST_CELL] = card
        line.free_cells &= ~(1u << target)
    else:
        if table.length[target]:
            line.exposed &= ~only(table.column[target][table.length[target] - 1])
        line.empty_columns &= ~(1u << target)
        table.column[target][table.length[target]] = card
        for i in range(1, size):
            moved = table.column[source][left + i]
            table.column[target][table.length[target] + i] = moved
            line.place[moved] = target
        table.length[target] += size


cdef inline bint make_room(Line* line) noexcept nogil:
    cdef int capacity = 2 * line.capacity + 256
    cdef uint16_t* moves = <uint16_t*>realloc(line.moves, capacity * sizeof(uint16_t))
    if moves == NULL:
        line.flaw = NO_ROOM
        return False
    line.moves = moves
    line.capacity = capacity
    return True


cdef inline void play(Line* line, int card, int to) noexcept nogil:
    """Move a card, with the run on it, onto another card or TO_HOME, TO_CELL or TO_EMPTY."""
    if line.flaw != SOUND or (line.size == line.capacity and not make_room(line)):
        return
    cdef int source = line.place[card], target = target_place(line, card, to)
    cdef int size = run_size(line, card), cost = size
    if size > 1 and target >= 0:
        cost = IMPOSSIBLE if target >= FIRST_CELL else cost_here(line, size, source, to == TO_EMPTY)
    if size == 0 or target < 0 or cost == IMPOSSIBLE:
        line.flaw = ILLEGAL
        return
    carry(line, card, size, source, target)
    line.moves[line.size] = move_code(source, target, size)
    line.size += 1
    line.length += cost


cdef inline void play_home(Line* line, Cards wanted) noexcept nogil:
    """Play these cards to the foundations until no more of them go up."""
    cdef Cards ready = wanted & line.exposed & next_home(line.table.home)
    while ready and line.flaw == SOUND:
        while ready:
            play(line, lowest(ready), TO_HOME)
            ready &= ready - 1
        ready = wanted & line.exposed & next_home(line.table.home)


cdef inline void play_all_home(Line* line) noexcept nogil:
    play_home(line, DECK)


cdef inline bint is_win(const Line* line) noexcept nogil:
    return line.flaw == SOUND and line.table.home == DECK


cdef inline void discard_line(Line* line) noexcept nogil:
    free(line.moves)
    line.moves = NULL
    line.size = line.capacity = 0
