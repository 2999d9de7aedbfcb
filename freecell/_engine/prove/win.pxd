# Turning the prover's winning digs into moves. Line checks each move against the rules.
#
# A tableau does not say which held cards are in cells and which are alone in columns. While a place
# is free they can be shuffled at will. So the choice matters only when a lift takes the last free
# place, and then the columns go to the cards that the coming digs will make into bases.

from libc.stdint cimport uint32_t

from freecell._engine.base.bits cimport ACES, RANKS, Cards, count, first, lowest, only
from freecell._engine.base.line cimport (
    TO_CELL, TO_EMPTY, Line, begin, play, play_all_home, play_home,
)
from freecell._engine.base.position cimport cell_cards
from freecell._engine.base.rules cimport Rules
from freecell._engine.prove.digs cimport Dig
from freecell._engine.prove.flood cimport DOMINANCE, Prover, Visit, items
from freecell._engine.prove.tableau cimport Tableau, lain_on


cdef inline void put_in_column(Line* line, Cards card, Cards others) noexcept nogil:
    """Move a card to an empty column. If there is none, one of the others first goes to a cell."""
    others &= ~cell_cards(&line.table)
    if others and not line.empty_columns:
        play(line, lowest(others), TO_CELL)
    play(line, lowest(card), TO_EMPTY)


cdef inline Cards coming_bases(
    const Visit* path, uint32_t index, Cards cards, int most
) noexcept nogil:
    """The first so many of these cards that become bases, from the dig at path[index] onwards."""
    cdef Cards bases = 0
    while index and count(bases) < most:
        if path[index].dig.new_base:
            bases |= cards & only(path[index].dig.to)
        index = path[index].frame
    return bases


cdef inline void lift(
    Line* line, Cards card, Cards held, const Visit* path, uint32_t index
) noexcept nogil:
    """Move a card to a free place, for the dig at path[index]."""
    cdef Cards bases = 0, in_cells = cell_cards(&line.table)
    cdef int empty = count(line.empty_columns)
    if count(line.free_cells) + empty == 1:
        bases = coming_bases(path, index, held | card, empty + count(held & ~in_cells))
    in_cells &= bases
    while in_cells:
        put_in_column(line, first(in_cells), held & ~bases)
        in_cells &= in_cells - 1
    if card & bases:
        put_in_column(line, card, held & ~bases)
    else:
        play(line, lowest(card), TO_CELL if line.free_cells else TO_EMPTY)


cdef inline void write_dig(
    Line* line, const Visit* path, uint32_t index, bint dominance
) noexcept nogil:
    cdef const Dig* dig = &path[index].dig
    cdef Cards card, held = path[path[index].parent].tableau.held
    while True:
        card = first(dig.lifted & ~held & line.exposed)
        if not card:
            break
        lift(line, card, held, path, index)
        held |= card
    if dig.new_base and only(dig.to) & cell_cards(&line.table):
        put_in_column(line, only(dig.to), held)
    if dig.to != TO_CELL or not dominance:  # else the card is alone in its column, so held already
        play(line, dig.card, dig.to)


cdef inline void write_settling(Line* line, const Tableau* t) noexcept nogil:
    """Play what settle() did to reach this tableau."""
    cdef const Rules* rules = &line.table.rules
    cdef Cards card, cards
    cdef int i
    play_home(line, t.home)
    cards = cell_cards(&line.table)
    for i in range(line.table.rules.columns):
        if line.table.length[i]:
            cards |= only(line.table.column[i][0])
    cards &= t.stacked
    for i in range(RANKS - 1, -1, -1):
        while cards & ACES << i:
            card = first(cards & ACES << i)
            cards ^= card
            play(line, lowest(card), lowest(lain_on(rules, t, card)))


cdef inline void write_proved_win(Prover* p, Line* line) noexcept nogil:
    """Play the digs that lead to the top of p.visits. `frame` is reused to link them forwards."""
    cdef Visit* path = items(&p.visits)
    cdef uint32_t index = p.visits.size - 1
    path[index].frame = 0
    while index:
        path[path[index].parent].frame = index
        index = path[index].parent
    begin(line, p.start)
    write_settling(line, &path[0].tableau)
    while path[index].frame:
        index = path[index].frame
        write_dig(line, path, index, p.shortcuts & DOMINANCE)
        write_settling(line, &path[index].tableau)
    play_all_home(line)
