# Sets of cards, or small counts, side by side in one register; abreast.h has the code.

from libc.stdint cimport int16_t, uint16_t, uint64_t

from freecell._engine.base.bits cimport Cards

cdef extern from "shorten/abreast.h" nogil:
    ctypedef uint64_t Abreast "fc_abreast"
    ctypedef uint16_t Counts "fc_counts"
    enum:
        ABREAST "FC_ABREAST"
        COUNTS "FC_COUNTS"
    Abreast load "fc_load_abreast"(const Cards* sets)
    void store "fc_store_abreast"(Cards* sets, Abreast abreast)
    Abreast everywhere "fc_everywhere"(Cards cards)
    Abreast where_any "fc_where_any"(Abreast tests, Abreast sets)
    Cards join "fc_join_abreast"(Abreast abreast)
    Counts load_counts "fc_load_counts"(const int16_t* numbers)
    void store_counts "fc_store_counts"(int16_t* numbers, Counts counts)
