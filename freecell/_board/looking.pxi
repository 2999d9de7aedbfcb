# Questions about a Board, for the rest of the package. A place is its index in moves.PLACES.

from freecell._engine.base cimport rules as building
from freecell._engine.base.moves cimport FIRST_CELL
from freecell._engine.play.faults cimport NO_FAULT, lifting_fault

AUTOPLAY_RULES = {
    "off": home.NONE,
    "horne": home.HORNE,
    "raymond-clause": home.RAYMOND_CLAUSE,
    "raymond": home.SAFE,
    "safe": home.SAFE,
    "greedy": home.GREEDY,
}


cdef int read_place(int place) except -1:
    if not 0 <= place <= FOUNDATIONS:
        raise ValueError("not a place")
    return place


cdef list places_in(unsigned places):
    return [place for place in range(FOUNDATIONS) if places >> place & 1]


def top(Board board not None, int place):
    """The exposed card of a column or a cell. None if it is empty or is not on the board."""
    return card_object(legal.top_card(&board.position, read_place(place)))


def find(Board board not None, card):
    """A card's place, and how many cards it makes with those on it: (HOME, 0) if it is home."""
    cdef int depth, place = legal.find_card(&board.position, engine_card(card), &depth)
    return place, depth


def free_cells(Board board not None):
    """Their places."""
    return places_in(legal.free_cells(&board.position))


def empty_columns(Board board not None):
    """Their places."""
    return places_in(legal.empty_columns(&board.position))


def moving_cards(Board board not None, int source, int size):
    """A place's last `size` cards. Raises IllegalMoveError if they cannot be picked up."""
    if not 1 <= size <= DECK_SIZE:
        raise ValueError("not a number of cards")
    cdef Fault fault = lifting_fault(&board.position, read_place(source), size)
    if fault != NO_FAULT:
        raise refusal(board, fault, move_code(source, source, size))
    return pile(&board.position, source)[legal.cards_in(&board.position, source) - size :]


def read_move(Board board not None, move):
    """The Move, legal or not, that notation means here."""
    return move_object(code_of(board, move))


def bare_count(Board board not None, int source, int target):
    """How many cards a move without a count takes."""
    return legal.bare_count(&board.position, source, target)


def autoplay(Board board not None, str rule not None):
    """The moves by which a rule sends cards home, and the board after them.

    The rules are "off", "safe" and "greedy", and in alternating colours "horne", "raymond-clause"
    and "raymond", which is both of those.
    """
    cdef uint16_t codes[DECK_SIZE]
    cdef Board after = copy_of(board)
    return move_tuple(codes, home.send_home(&after.position, AUTOPLAY_RULES[rule], codes)), after


def fits(rules, card, base):
    """Whether a card may lie on another in a column."""
    cdef Rules unpacked = engine_rules(rules)
    return building.fits(&unpacked, engine_card(card), engine_card(base))


def may_fill(rules, card):
    """Whether an empty column takes a card."""
    cdef Rules unpacked = engine_rules(rules)
    return building.may_fill(&unpacked, engine_card(card))


def run_length(column, rules):
    """How many cards at the end of any pile are built on one another."""
    cdef Rules unpacked = engine_rules(rules)
    cdef int size = 0, upper = NO_CARD, card
    for item in reversed(column):
        card = engine_card(item)
        if size and not building.fits(&unpacked, upper, card):
            break
        size, upper = size + 1, card
    return size


def moves_of(bytes codes not None):
    """Moves from the form that _engine/base/moves.pxd describes, two bytes each."""
    return move_tuple(<const uint16_t*><const char*>codes, len(codes) // 2)


def codes_of(moves):
    """The inverse of moves_of."""
    cdef uint16_t code
    cdef bytearray codes = bytearray()
    for move in moves:
        code = move._code
        codes += (<char*>&code)[:2]
    return bytes(codes)
