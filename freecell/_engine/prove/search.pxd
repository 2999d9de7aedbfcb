# The complete search: the only one that may say "unsolvable". This file is its interface.
#
# Call begin_proof(), then resume_proof() as often as needed, then end_proof(). Other searches may
# run on the same budget in between. Where the pauses fall changes neither the verdict, nor the
# positions searched, nor the win.

from libc.stdint cimport uint64_t

from freecell._engine.base.budget cimport (
    SOLVED, UNKNOWN, UNSOLVABLE, Budget, Verdict, discard, refund, release,
)
from freecell._engine.base.dealing cimport split_mix
from freecell._engine.base.line cimport Line
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport (
    ALTERNATE, ANY_SUIT, BY_SUIT, AnyRules, Standard, Suited, as_standard, is_standard, is_suited,
)
from freecell._engine.prove.finding cimport CARRY_ON, LOST, STOPPED, WON, Finding
from freecell._engine.prove.flood cimport (
    CAUTION, DOMINANCE, OPEN_LINKS, OUTLINES, SHAPES, Prover, Visit, advance, items, make_space,
    settle,
)
from freecell._engine.prove.records cimport Records
from freecell._engine.prove.seen cimport clear_seen, discard_seen, release_seen
from freecell._engine.prove.tableau cimport read_position
from freecell._engine.prove.win cimport write_proved_win

cdef enum:
    MOST_EXACT_VISITS = 1 << 19  # for a certificate, before it turns cautious


cdef inline void begin_proof(
    Prover* p, const Position* start, Budget* budget, int shortcuts, Records* records
) noexcept nogil:
    """This does no work yet. The arguments must last until end_proof(); records may be NULL."""
    if start.rules.build != ALTERNATE:
        shortcuts &= ~OPEN_LINKS
    if start.rules.build != ANY_SUIT:
        shortcuts &= ~SHAPES
    if start.rules.build == BY_SUIT and shortcuts & DOMINANCE:
        shortcuts &= ~OUTLINES  # there would be more outlines than tableaus
    p.start, p.budget, p.shortcuts, p.records = start, budget, shortcuts, records
    p.finding, p.is_set_up = CARRY_ON, False


cdef inline bint set_up(const AnyRules* rules, Prover* p) noexcept nogil:
    """Make the start the one exit to try. False means stop."""
    p.is_set_up = True
    p.visits.size = p.exits.size = p.depth = p.exact_visits = 0
    if not clear_seen(&p.seen, p.budget) or not make_space(p, &p.exits, 1):
        return False
    cdef Visit* root = items(&p.exits)
    root.parent = 0
    read_position(rules, p.start, &p.burial, &root.tableau)
    settle(rules, p, &root.tableau, False)
    p.exits.size = 1
    return True


cdef inline Finding turn_cautious(const AnyRules* rules, Prover* p) noexcept nogil:
    """Start a certificate afresh and open fewer links, unless that has been done.

    Its position is lost, so the exact level has work only after a false win. That can take a
    hundred times the positions of the relaxed level, whereas caution takes a few times as many.
    """
    if p.records == NULL or p.shortcuts & (OPEN_LINKS | CAUTION) != OPEN_LINKS:
        return CARRY_ON
    p.shortcuts |= CAUTION
    p.records.size = 0
    return CARRY_ON if set_up(rules, p) else STOPPED


cdef inline void search(const AnyRules* rules, Prover* p) noexcept nogil:
    if not p.is_set_up and not set_up(rules, p):
        p.finding = STOPPED
    while p.finding == CARRY_ON and p.budget.states < p.pause_at:
        p.finding = advance(rules, p)
        if p.exact_visits > MOST_EXACT_VISITS and p.finding == CARRY_ON:
            p.finding = turn_cautious(rules, p)


cdef inline Verdict resume_proof(Prover* p, uint64_t states, Line* line) noexcept nogil:
    """Search about so many more positions. A win goes to line, unless it is NULL.

    UNKNOWN is a pause, unless the budget has a limit set. A limit ends the proof for good.
    """
    cdef Standard standard = as_standard(&p.start.rules)
    cdef Suited suited = Suited(standard.columns, standard.cells)
    p.pause_at = p.budget.states + min(states, ~p.budget.states)
    if is_standard(&p.start.rules):
        search(&standard, p)
    elif is_suited(&p.start.rules):
        search(&suited, p)
    else:
        search(&p.start.rules, p)
    if p.finding == WON and line != NULL:
        write_proved_win(p, line)
    return SOLVED if p.finding == WON else UNSOLVABLE if p.finding == LOST else UNKNOWN


cdef inline void end_proof(Prover* p) noexcept nogil:
    """Give the proof's memory back to the budget."""
    p.finding = STOPPED
    if p.is_set_up:
        release_seen(&p.seen, p.budget)
        release(p.budget, &p.visits.buffer)
        release(p.budget, &p.exits.buffer)
        release(p.budget, &p.digs)
    if p.records != NULL:
        refund(p.budget, &p.records.buffer)


cdef inline Verdict finish_proof(Prover* p, uint64_t pause_seed, Line* line) noexcept nogil:
    """Search to the end and end the proof. Tests give a seed, for pauses at random points."""
    cdef Verdict verdict = UNKNOWN
    cdef uint64_t states = <uint64_t>-1, random = pause_seed
    while p.finding == CARRY_ON:
        if pause_seed:
            states = split_mix(&random) % (1 + pause_seed % 64) + 1
        verdict = resume_proof(p, states, line)
    end_proof(p)
    return verdict


cdef inline void discard_prover(Prover* p) noexcept nogil:
    discard_seen(&p.seen)
    discard(&p.visits.buffer)
    discard(&p.exits.buffer)
    discard(&p.digs)
