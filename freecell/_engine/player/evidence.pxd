# What a simulated player reports about a position. Frozen, like view.pxd.

from libc.stdint cimport int32_t

cdef enum:
    # In the order that grading/scoring.py reads it.
    GAMES_PLAYED = 0
    GAMES_WON = 1
    TURNS_IN_WINS = 2
    TURNS_IN_LOSSES = 3
    SETBACK = 4  # over the games, 100 * the square root of the cards left buried
    FORESEEN_DISORDER = 5  # the mean disorder that is left some turns into the game
    TWIN_PAIRS = 6  # cards of one rank and colour in one column; counted only in FreeCell
    EVIDENCE_FIELDS = 7


cdef inline int hundredfold_root(int number) noexcept nogil:
    """100 * sqrt(number), rounded down, for a number up to 104."""
    cdef int root = 0, bit = 512
    while bit:
        if (root + bit) * (root + bit) <= 10000 * number:
            root += bit
        bit >>= 1
    return root


cdef inline void add_game(int32_t* evidence, int turns, int buried) noexcept nogil:
    """Count a game that ended with so many cards buried. With none it is won."""
    evidence[<int>GAMES_PLAYED] += 1
    evidence[<int>GAMES_WON] += buried == 0
    evidence[<int>(TURNS_IN_LOSSES if buried else TURNS_IN_WINS)] += turns
    evidence[<int>SETBACK] += hundredfold_root(buried)
