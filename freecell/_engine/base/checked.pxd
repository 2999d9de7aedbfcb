# What the checked build adds (docs/building.md). Other builds compile all of this to nothing.
#
# invariant() ends the process if its condition is false, so the condition must have no effect of
# its own. scramble() fills memory that is about to be reused with junk. A search that read what an
# earlier deal left there would then miss the totals that the tests pin.

cdef extern from * nogil:
    """
    #ifdef FC_CHECKED
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #define fc_invariant(holds) ((holds) ? (void)0 : (fprintf(stderr, \\
        "freecell: an invariant failed in %s, line %d\\n", __func__, __LINE__), abort()))
    #define fc_scramble(data, size) memset(data, 0xA5, size)
    #else
    #define fc_invariant(holds) ((void)sizeof(holds))
    #define fc_scramble(data, size) ((void)0)
    #endif
    """
    void invariant "fc_invariant"(bint holds)
    void scramble "fc_scramble"(void* data, size_t size)
