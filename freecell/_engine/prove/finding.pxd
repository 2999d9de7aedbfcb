# What one part of the prover reports to its caller.

cdef enum Finding:
    STOPPED = 0  # a limit was reached, so nothing is known
    CARRY_ON = 1  # no win so far, and there is more to search
    WON = 2  # in the game being searched, which may be more generous than the real one
    LOST = 3  # everything that can follow has been searched, and none of it wins
