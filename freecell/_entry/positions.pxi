# The part of _core.pyx that reads, deals and writes positions. Rules are the 6 bytes of
# base/rules.pxd, and a position is the 52 bytes of base/position.pxd.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from freecell._engine.base cimport dealing
from freecell._engine.base.actions cimport (
    ACTIONS, Supports, mark_actions, prepare_supports, take_action,
)
from freecell._engine.base.bits cimport DECK_SIZE
from freecell._engine.base.dealing cimport LAST_SCHEME, MICROSOFT, PYSOL, Scheme, can_deal
from freecell._engine.base.position cimport Position, pack, unpack
from freecell._engine.base.rules cimport RULES_SIZE, Rules, unpack_rules
from freecell._engine.lanes cimport rounds as lanes

cdef enum:
    BOARD_SIZE = DECK_SIZE + RULES_SIZE


cdef Rules read_rules(bytes packed) except *:
    cdef Rules rules
    if len(packed) != RULES_SIZE or not unpack_rules(packed, &rules):
        raise ValueError("not rules")
    return rules


cdef Scheme read_scheme(int scheme) except *:
    if not MICROSOFT <= scheme <= LAST_SCHEME:
        raise ValueError("not a scheme")
    return <Scheme>scheme


cdef inline bint unpack_board(const uint8_t* packed, Position* position) noexcept nogil:
    """Read a position that has its rules after it."""
    cdef Rules rules
    return unpack_rules(packed + DECK_SIZE, &rules) and unpack(packed, &rules, position)


cdef void read_board(bytes packed, Position* position) except *:
    if len(packed) != BOARD_SIZE or not unpack_board(packed, position):
        raise ValueError("not a position")


def mask_actions(
    const uint8_t[:, ::1] positions not None, bytes rules not None, uint8_t[:, ::1] masks not None
):
    """Write which actions of base/actions.pxd are legal in each position."""
    cdef Rules checked = read_rules(rules)
    cdef Supports supports
    cdef Py_ssize_t i, rows = positions.shape[0]
    if (positions.shape[1], masks.shape[0], masks.shape[1]) != (DECK_SIZE, rows, ACTIONS):
        raise ValueError("the masks do not fit the positions")
    with nogil:
        prepare_supports(&checked, &supports)
        for i in range(rows):
            mark_actions(&checked, &supports, &positions[i, 0], &masks[i, 0])


def take_actions(uint8_t[:, ::1] positions not None, const int64_t[::1] actions not None):
    """Make a legal action in each position, in place. A number that is no action does nothing."""
    cdef Py_ssize_t i
    cdef int64_t action
    if positions.shape[1] != DECK_SIZE or actions.shape[0] != positions.shape[0]:
        raise ValueError("the actions do not fit the positions")
    with nogil:
        for i in range(actions.shape[0]):
            action = actions[i]
            if 0 <= action < ACTIONS:
                take_action(&positions[i, 0], action)


cdef bint load_start(void* starts, Py_ssize_t row, Position* position) noexcept nogil:
    return (<Starts>starts).load(row, position)


cdef class Starts:
    """The positions of a batch.

    deals holds a deal's number, or -1 - k for row k of positions. A row is a position, followed by
    its own rules if the rows are long enough for that. If some numbers do not fit in 63 bits, high
    has the further bits of each.
    """

    cdef const int64_t[::1] deals
    cdef const uint8_t[:, ::1] positions
    cdef const uint8_t[::1] high
    cdef bint wide  # whether high is set
    cdef Py_ssize_t rows  # of positions
    cdef Rules rules
    cdef Scheme scheme

    def __cinit__(
        self, deals not None, bytes rules not None, int scheme=MICROSOFT, positions=None, high=None
    ):
        self.deals, self.rules, self.scheme = deals, read_rules(rules), read_scheme(scheme)
        if high is not None:
            self.high, self.wide = high, True
            if self.scheme != PYSOL or self.high.shape[0] != self.deals.shape[0]:
                raise ValueError("the high bits do not fit the deals")
        if positions is not None:
            self.positions = positions
            self.rows = self.positions.shape[0]
            if self.positions.shape[1] != DECK_SIZE and self.positions.shape[1] != BOARD_SIZE:
                raise ValueError("the rows are not positions")

    def __len__(self):
        return self.deals.shape[0]

    def lane_cells(self):
        """The cells with which the lanes search for Task.VERDICT, or None if they do not."""
        cdef int cells = lanes.lane_cells(&self.rules)
        return cells if lanes.has_rounds(cells) else None

    cdef lanes.Source source(self) noexcept:
        """The engine's way to these positions, which holds no reference to them."""
        cdef lanes.Source source = lanes.Source(
            <void*>self, load_start, &self.rules, self.scheme, NULL, NULL
        )
        if self.deals.shape[0]:
            source.numbers = &self.deals[0]
            source.high = &self.high[0] if self.wide else NULL
        return source

    cdef bint load(self, Py_ssize_t index, Position* position) noexcept nogil:
        cdef int64_t number = self.deals[index], row = ~number
        cdef uint64_t high = self.high[index] if self.wide else 0
        if number >= 0:
            if not can_deal(&self.rules):
                return False
            dealing.deal_wide(number | high << 63, high >> 1, self.scheme, &self.rules, position)
            return True
        if row >= self.rows:
            return False
        if self.positions.shape[1] == BOARD_SIZE:
            return unpack_board(&self.positions[row, 0], position)
        return unpack(&self.positions[row, 0], &self.rules, position)

    def encode(self, uint8_t[:, ::1] out not None):
        """Write each position to its row. Returns the index of the first bad one, or -1."""
        cdef Position position
        cdef Py_ssize_t i, bad = -1
        if out.shape[0] != self.deals.shape[0] or out.shape[1] != DECK_SIZE:
            raise ValueError("the rows do not fit the positions")
        with nogil:
            for i in range(out.shape[0]):
                if not self.load(i, &position):
                    bad = i
                    break
                pack(&position, &out[i, 0])
        return bad
