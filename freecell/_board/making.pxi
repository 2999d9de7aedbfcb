# The ways to make a Board, for the rest of the package. Each gives a whole deck or raises.

from libc.stdint cimport uint32_t

from freecell._engine.base cimport dealing
from freecell._engine.base.bits cimport Cards
from freecell._engine.base.moves cimport CELL_PLACES
from freecell._engine.base.position cimport add_to_column, cell_cards, clear_position, unpack
from freecell._engine.base.rules cimport RULES_SIZE, Rules, unpack_rules


cdef Rules engine_rules(rules) except *:
    cdef bytes code = rules._code
    cdef Rules unpacked
    if code is None or len(code) != RULES_SIZE or not unpack_rules(code, &unpacked):
        raise ValueError("not rules")
    return unpacked


cdef Board blank(rules):
    cdef Board board = Board.__new__(Board, BLANK)
    cdef Rules unpacked = engine_rules(rules)
    board._rules = rules
    clear_position(&unpacked, &board.position)
    return board


cdef place_cards(Board board, tuple parts):
    """Fill in a board from what layouts.read_parts gives."""
    piles, held, homes, board._rules = parts
    cdef Position* position = &board.position
    cdef Rules rules = engine_rules(board._rules)
    cdef Cards placed = 0
    cdef int i, card, total = sum(homes) + sum(map(len, piles)) + len(held) - held.count(None)
    if total == DECK_SIZE:
        clear_position(&rules, position)
        for i in range(rules.columns):
            for item in piles[i]:
                card = engine_card(item)
                add_to_column(position, i, card)
                placed |= only(card)
        for i in range(rules.cells):
            position.cell[i] = NO_CARD if held[i] is None else engine_card(held[i])
        for i in range(4):
            position.home |= (only(homes[i]) - 1) << from_deck_order(i)
        if placed | cell_cards(position) | position.home == DECK:
            return
    raise layouts.no_deck(piles, held, homes)


def with_rules(Board board not None, rules):
    """The same position under other rules. Raises BoardError if it does not fit them."""
    cdef Board copy = copy_of(board)
    cdef Position* position = &copy.position
    cdef int i
    copy._rules, position.rules = rules, engine_rules(rules)
    layouts.check_columns(board.position.rules.columns, rules)
    if count(cell_cards(&board.position)) > position.rules.cells:
        raise layouts.too_few_cells(board.cells, position.rules.cells)
    for i in range(position.rules.cells, CELL_PLACES):
        if position.cell[i] != NO_CARD:
            position.cell[lowest(legal.free_cells(position)) - FIRST_CELL] = position.cell[i]
            position.cell[i] = NO_CARD
    return copy


def pack_position(Board board not None):
    """The 52 bytes of _engine/base/position.pxd."""
    cdef uint8_t packed[DECK_SIZE]
    pack(&board.position, packed)
    return packed[:DECK_SIZE]


def unpack_position(bytes packed not None, rules):
    """The board of such bytes. Raises BoardError, with the cause, if they are no position."""
    cdef Board board = blank(rules)
    cdef Rules unpacked = board.position.rules
    if len(packed) != DECK_SIZE:
        raise ValueError("not a packed position")
    if not unpack(packed, &unpacked, &board.position):
        raise layouts.BoardError(layouts.describe_fault(packed, rules))
    return board


def dealt_to_cells(rules):
    """How many cards a numbered deal puts in cells."""
    return dealing.cards_for_cells(engine_rules(rules).dealing)


cdef dealing.Scheme read_scheme(int scheme) except *:
    if not 0 <= scheme <= dealing.LAST_SCHEME:
        raise ValueError("not a scheme")
    return <dealing.Scheme>scheme


cdef Rules dealing_rules(Board board) except *:
    if not dealing.can_deal(&board.position.rules):
        raise ValueError("the rules cannot be dealt")
    return board.position.rules


def deal_board(number, int scheme, rules):
    """The board of a checked deal number, in the scheme of this index."""
    cdef Board board = blank(rules)
    cdef Rules unpacked = dealing_rules(board)
    cdef uint32_t high = number >> 64
    cdef uint64_t low = number & 0xFFFFFFFFFFFFFFFF if high else number
    dealing.deal_wide(low, high, read_scheme(scheme), &unpacked, &board.position)
    return board


def shuffled(uint64_t number, int scheme=dealing.MICROSOFT):
    """The codes of a deal's 52 cards, in dealing order."""
    cdef uint8_t dealt[DECK_SIZE]
    dealing.shuffle(number, read_scheme(scheme), dealt)
    return dealt[:DECK_SIZE]


def lay_out(deck, rules):
    """The board that the rules deal from a whole deck of Cards, given in dealing order."""
    cdef Board board = blank(rules)
    cdef Rules unpacked = dealing_rules(board)
    cdef bytes codes = bytes([CODES[card] for card in deck])
    if sorted(codes) != list(range(DECK_SIZE)):
        raise ValueError("not a deck")
    dealing.lay_out(&unpacked, codes, &board.position)
    return board
