# cython: binding=False, embedsignature=True, embedsignature.format=clinic
"""A position of FreeCell or one of its relatives, held and played by the engine."""

cimport cython
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New
from libc.stdint cimport uint8_t, uint16_t, uint64_t

from freecell._engine.base.bits cimport (
    DECK, DECK_SIZE, MIX_A, NO_CARD, RANKS, count, from_deck_order, lowest, next_home, only,
    suit_of, to_deck_order,
)
from freecell._engine.base.moves cimport (
    FOUNDATIONS, move_cards, move_code, move_source, move_target,
)
from freecell._engine.base.position cimport (
    KEY_SIZE, Position, copy_position, pack, same_position, write_key,
)
from freecell._engine.base.rules cimport spare_columns
from freecell._engine.play cimport home, legal
from freecell._engine.play.faults cimport Fault, fault_of
from freecell._engine.play.runs cimport MAX_STEPS, single_steps

from functools import partial

from freecell import cards, layouts, wording
from freecell.errors import IllegalMoveError
from freecell.moves import Move, listed, move_between, split_notation
from freecell.rules import check_cells, with_cell_count

cdef extern from "Python.h":
    int PyTuple_SetItem(object items, Py_ssize_t index, object stolen) except -1

cdef enum:
    MOVE_CODES = (RANKS + 1) << 10
    PACKED_WORDS = 7  # of 64 bits, to hold a packed position

cdef object BLANK = object()  # asks for a board that this module will fill in
cdef object MOVE = Move
cdef tuple CARDS = cards.DECK
cdef dict CODES = cards.CODES
cdef PyObject* known_moves[MOVE_CODES]  # borrowed from freecell.moves, which keeps them for good


@cython.final
@cython.no_gc
cdef class Board:
    """Board(columns, cells=None, foundations=None, *, rules=None)
--

An immutable position: columns, cells and four foundations, under some rules.

`Board(columns, cells, foundations, rules=...)` builds one. `columns` lists each column's cards or
their names, deepest first. `cells` has a card or None for each cell, and is all empty if left out.
`foundations` maps a suit to its top rank; a suit left out is empty. Every card must be there
exactly once. Without `rules` the game is FreeCell, with as many cells as are given.
"""

    def __cinit__(self, columns, cells=None, foundations=None, *, rules=None):
        if columns is not BLANK:
            place_cards(self, layouts.read_parts(columns, cells, foundations, rules))

    @staticmethod
    def parse(text, *, cells=None, rules=None, layout="auto"):
        """Read one board from a str or bytes, in any form that docs/formats.md shows.

        The game is FreeCell with four cells unless `cells`, `rules` or the text says otherwise.
        `layout` is "columns" (a column a line), "rows" (as on screen) or "auto", which refuses a
        text that could be either. Any fault in the text raises BoardError.
        """
        return formats().parse_board(text, cells=cells, rules=rules, layout=layout)

    @property
    def rules(self):
        """The rules that this position is played by."""
        return self._rules

    @property
    def columns(self):
        """The columns, each with its deepest card first."""
        cdef tuple columns
        with cython.critical_section(self):
            if self._columns is None:
                self._columns = tuple(
                    [pile(&self.position, place) for place in range(self.position.rules.columns)]
                )
            columns = self._columns
        return columns

    @property
    def cells(self):
        """A card or None for each cell."""
        return tuple([card_object(self.position.cell[i]) for i in range(self.position.rules.cells)])

    @property
    def foundations(self):
        """Each suit's top rank, 0 when empty. The dict is a copy."""
        cdef int i
        return {
            suit: count(self.position.home >> from_deck_order(i) & only(RANKS) - 1)
            for i, suit in enumerate(cards.SUITS)
        }

    def is_won(self):
        """Whether every card is on its foundation."""
        return self.position.home == DECK

    def max_run(self, *, to_empty=False):
        """The longest run, up to 13, that can move onto a card or into an empty column.

        The latter is 0 when no column is empty or none may be filled.
        """
        return legal.most_cards(&self.position, bool(to_empty))

    def legal_moves(self):
        """Every legal move, runs included.

        Of several empty cells or empty columns, only the first is listed as a target. Moves from
        cell to cell are left out.
        """
        cdef uint16_t codes[legal.MAX_LEGAL]
        return move_tuple(codes, legal.list_legal(&self.position, codes))

    def is_legal(self, move):
        """Whether `play` would take this `Move` or notation. Text that is no move raises."""
        return legal.is_legal(&self.position, code_of(self, move))

    def safe_moves(self):
        """The foundation moves, in playing order, that can never lose the game."""
        cdef uint16_t codes[DECK_SIZE]
        cdef Position position
        copy_position(&position, &self.position)
        return move_tuple(codes, home.send_home(&position, home.SAFE, codes))

    def parse_move(self, move):
        """The legal move that notation means here, with its count.

        A bare "26" takes as many cards as fit the target's card, or one into an empty column.
        Where only kings fill columns, it takes the king's whole run there.
        """
        return move_object(legal_code(self, move))

    def play(self, *moves):
        """The board after these moves, each a `Move` or notation. None is added.

        A move that breaks a rule raises IllegalMoveError, which names the rule.
        """
        cdef Board after = copy_of(self)
        if len(moves) == 1 and type(moves[0]) is MOVE:
            legal.apply_move(&after.position, legal_code(after, moves[0]))
        else:
            play_all(after, moves, None)
        return after

    def expand(self, moves):
        """The same play as single-card moves, each run by the fewest steps through free space.

        Where runs are unlimited, a run needs no free space and is one move, so it stays whole.
        """
        cdef list steps = []
        play_all(copy_of(self), moves, steps)
        return tuple(steps)

    def with_cells(self, cells):
        """The same position with another number of cells, from 0 to 10.

        Cards keep their cells; one whose cell is taken away goes to the first free one.
        """
        return with_rules(self, with_cell_count(self._rules, check_cells(cells)))

    def key(self):
        """Bytes that boards share when only the order of their columns or cells differs."""
        cdef uint8_t key[KEY_SIZE]
        write_key(&self.position, key)
        return key[:KEY_SIZE]

    def to_text(self):
        """The board in fc-solve's form, a column a line. `Board.parse` reads it back."""
        return formats().column_text(self)

    def to_svg(self, *, move=None):
        """A picture of the board as an SVG document, with an arrow for `move` if given."""
        return formats().board_svg(self, None if move is None else self.parse_move(move))

    def _repr_svg_(self):
        return self.to_svg()

    def __str__(self):
        return formats().draw(self)

    def __repr__(self):
        return f"Board.parse({self.to_text()!r})"

    def __eq__(self, other):
        if not isinstance(other, Board):
            return NotImplemented
        return same_position(&self.position, &(<Board>other).position)

    def __hash__(self):
        cdef uint64_t words[PACKED_WORDS]
        cdef uint64_t mixed = 0
        cdef int i
        words[PACKED_WORDS - 1] = 0
        pack(&self.position, <uint8_t*>words)
        for i in range(PACKED_WORDS):
            mixed = (mixed ^ words[i]) * MIX_A
            mixed ^= mixed >> 32
        return <Py_ssize_t>mixed & ~1  # never -1, which means an error

    def __reduce__(self):
        return partial(Board, rules=self._rules), (self.columns, self.cells, self.foundations)


cdef formats():
    """The readers and writers. They are built on Board, so this one import points upward."""
    from freecell.formats import board_methods
    return board_methods


cdef Board copy_of(Board board):
    """A copy, which the caller may change until it hands it to Python."""
    cdef Board copy = Board.__new__(Board, BLANK)
    copy._rules = board._rules
    copy_position(&copy.position, &board.position)
    return copy


cdef object card_object(int card):
    """The Card for one of the engine's, or None for NO_CARD."""
    return None if card == NO_CARD else CARDS[to_deck_order(card)]


cdef int engine_card(card) except -1:
    return from_deck_order(<unsigned>CODES[card] % DECK_SIZE)


cdef tuple pile(const Position* position, int place):
    """The cards of a column or a cell, deepest first."""
    cdef int i, size = legal.cards_in(position, place)
    cdef tuple items = PyTuple_New(size)
    for i in range(size):
        card = card_object(legal.card_at(position, place, size - i))
        Py_INCREF(card)
        PyTuple_SetItem(items, i, card)
    return items


cdef object move_object(uint16_t code):
    if code < MOVE_CODES and known_moves[code] != NULL:
        return <object>known_moves[code]
    if max(move_source(code), move_target(code)) > FOUNDATIONS or not 0 < move_cards(code) <= RANKS:
        raise ValueError("not a move")
    move = move_between(move_source(code), move_target(code), move_cards(code))
    Py_INCREF(move)
    known_moves[code] = <PyObject*>move
    return move


cdef tuple move_tuple(const uint16_t* codes, Py_ssize_t size):
    cdef tuple moves = PyTuple_New(size)
    cdef Py_ssize_t i
    for i in range(size):
        move = move_object(codes[i])
        Py_INCREF(move)
        PyTuple_SetItem(moves, i, move)
    return moves


cdef int code_of(Board board, move) except -1:
    """The move, legal or not, that a Move or notation means on this board."""
    if type(move) is MOVE:
        return <uint16_t>move._code
    source, target, size = split_notation(move)
    return move_code(source, target, size or legal.bare_count(&board.position, source, target))


cdef int legal_code(Board board, move) except -1:
    """The same, but raises IllegalMoveError unless the move is legal."""
    cdef uint16_t code = code_of(board, move)
    if not legal.is_legal(&board.position, code):
        raise refusal(board, fault_of(&board.position, code), code)
    return code


cdef refusal(Board board, Fault fault, uint16_t code):
    """The error for a move's fault, with the facts that its sentence names."""
    cdef const Position* position = &board.position
    cdef int source = move_source(code), target = move_target(code)
    cdef int card = legal.top_card(position, source), base = legal.top_card(position, target)
    cdef bint to_empty = base == NO_CARD
    cdef int empty = max(count(legal.empty_columns(position)) - to_empty, 0)
    if target == FOUNDATIONS and card != NO_CARD:
        base = lowest(next_home(position.home) >> 16 * suit_of(card)) + 16 * suit_of(card)
    room = (
        count(legal.free_cells(position)),
        spare_columns(&position.rules, empty),
        legal.most_cards(position, to_empty),
    )
    lifted = () if card == NO_CARD else pile(position, source)
    move = source, target, move_cards(code)
    return IllegalMoveError(
        wording.why_illegal(fault, board._rules, move, lifted, card_object(base), room)
    )


cdef play_all(Board board, moves, list steps):
    """Make moves on a fresh copy. If `steps` is a list, it gets them as single cards."""
    cdef uint16_t singles[MAX_STEPS]
    cdef uint16_t code
    cdef Py_ssize_t done = 0
    given = moves if is_plain(moves) else listed(moves)
    try:
        for move in given:
            code = legal_code(board, move)
            if steps is not None:
                steps.extend(move_tuple(singles, single_steps(&board.position, code, singles)))
            legal.apply_move(&board.position, code)
            done += 1
    except IllegalMoveError as error:
        if len(given) == 1:
            raise
        raise IllegalMoveError(error.reason, number=done + 1, move=str(given[done])) from None


cdef bint is_plain(moves) except -1:
    """Whether these are a tuple of Move objects, which needs no reading."""
    if type(moves) is not tuple:
        return False
    for move in <tuple>moves:
        if type(move) is not MOVE:
            return False
    return True


include "_board/making.pxi"
include "_board/looking.pxi"
