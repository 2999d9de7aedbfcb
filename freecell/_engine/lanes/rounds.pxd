# Winning most of a batch's positions in vector lanes, so that only the rest need the other searches
# (docs/lanes.md).
#
# The lanes can show that a position is winnable, but never that it is not. In each round, the next
# policy of a cascade searches every position that is still pending. There is a cascade for each
# number of cells, and a pending row's answer is PENDING plus that number.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr, memset

from freecell._engine.base.bits cimport COLUMNS, NO_CARD, RANKS, count, only, parents, rank_of
from freecell._engine.base.budget cimport NO_LIMIT, Budget, Buffer, poll, release, reserve
from freecell._engine.base.dealing cimport FIRST_PYSOL_SHUFFLE, MICROSOFT, PYSOL, Scheme
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport ACROSS, BY_SUIT, FILL_ANY, Rules

cdef extern from "base/cpu.h" nogil:
    ctypedef enum Cpu "FcCpu":
        BASELINE "FC_BASELINE"
    Cpu CPU "fc_cpu"

cdef extern from "lanes/rounds.h" nogil:
    enum:
        MOST_HEIGHT "FC_MOST_HEIGHT"
        MOST_CELLS "FC_MOST_CELLS"
        MOST_QUEUED "FC_MOST_QUEUED"
        WORKSPACE "FC_WORKSPACE"
    ctypedef struct Policy "FcPolicy":
        uint8_t lead, queued, remembered
        uint16_t nodes
    ctypedef struct Cascade "FcCascade":
        const Policy* policies
        int size
    ctypedef struct Start "FcStart":
        int cells, held
        bint is_numbered
        uint64_t low
        uint32_t high
        uint8_t cell[MOST_CELLS]
        uint8_t home[4]
        uint8_t height[8]
        const uint8_t* length
        const uint8_t* column[8]
    ctypedef struct Step "FcStep":
        int64_t row
        int node, parent, is_won, size
        uint8_t moves[1][2]
    ctypedef struct Round "FcRound":
        const Policy* policy
        bint is_pysol
        void* workspace
        void* feed
        int64_t (*next)(void* feed, Start* start) noexcept nogil
        void* reader
        void (*log)(void* reader, const Step* step) noexcept nogil
        uint8_t* won
        int64_t wins, nodes
    void run_round "fc_run_round"(Cpu cpu, Round* round)
    bint lanes_pay "fc_lanes_pay"(Cpu cpu)
    const Cascade CASCADES "fc_cascades"[]

cdef enum:
    PENDING = 16
    UNSUITED = MOST_CELLS + 1  # in place of a number of cells: the lanes cannot take it
    # A round takes as long for one position as for a full set of lanes, so the last few are left.
    FEWEST_PENDING = 12
    NODES_FOR_ONE_MORE = 40  # a longer round needs more of them
    # The lanes read no clock for each position, so they are left out under a shorter timeout.
    FEWEST_MILLISECONDS = 1
    POLL_STARTS = 64

cdef struct Source:  # a batch's positions
    void* owner
    bint (*load)(void* owner, Py_ssize_t row, Position* position) noexcept nogil
    const Rules* rules  # of the numbered deals
    Scheme scheme
    const int64_t* numbers  # the low 63 bits of each row's, or negative if it has none
    const uint8_t* high  # the further bits; NULL if all are zero

cdef struct Feed:  # what hands the pending rows to a round
    const Source* source
    Budget* budget
    uint8_t* answers
    Py_ssize_t begin, end, row
    int cells  # of the rows to hand over
    Py_ssize_t pending[UNSUITED + 1]  # how many rows have each number of cells
    uint64_t handed
    Position position  # the last one loaded


cdef inline int lane_cells(const Rules* rules) noexcept nogil:
    """The cells with which the lanes play, or UNSUITED if the rules forbid some of their moves."""
    if rules.columns == COLUMNS and rules.build != BY_SUIT and rules.fill == FILL_ANY:
        return min(rules.cells, <int>MOST_CELLS)
    return UNSUITED


cdef inline bint has_rounds(int cells) noexcept nogil:
    return cells != UNSUITED and lanes_pay(CPU) and CASCADES[cells].size > 0


cdef inline bint describe(Position* position, Start* start) noexcept nogil:
    """Make a start of a position. False if it has more buried or held cards than a lane can."""
    cdef const uint8_t* cards
    cdef int i, height
    start.is_numbered, start.held, start.length = False, 0, position.length
    for i in range(COLUMNS):
        cards, height = position.column[i], position.length[i]
        while height > 1 and parents(only(cards[height - 1])) & only(cards[height - 2]):
            if rank_of(cards[height - 1]) == 0:
                break
            height -= 1
        if height > MOST_HEIGHT:
            return False
        start.column[i], start.height[i] = cards, height
    for i in range(position.rules.cells):
        if position.cell[i] != NO_CARD:
            if start.held == MOST_CELLS:
                return False
            start.cell[start.held] = position.cell[i]
            start.held += 1
    for i in range(4):
        start.home[i] = count(position.home >> 16 * i & (1 << RANKS) - 1)
    return True


cdef inline bint take_number(const Source* source, Py_ssize_t row, Start* start) noexcept nogil:
    """Make a start of a row's number. False unless the lanes can deal it themselves."""
    cdef uint64_t high = source.high[row] if source.high != NULL else 0
    if source.numbers[row] < 0 or source.rules.dealing != ACROSS:
        return False
    start.is_numbered, start.low, start.high = True, source.numbers[row] | high << 63, high >> 1
    if source.scheme == PYSOL:
        return start.high or start.low >= FIRST_PYSOL_SHUFFLE
    return source.scheme == MICROSOFT


cdef inline int read_row(Feed* feed, Py_ssize_t row, Start* start) noexcept nogil:
    """Make a start of a row, and return its cells or UNSUITED."""
    cdef const Source* source = feed.source
    if take_number(source, row, start):
        return lane_cells(source.rules)
    if not source.load(source.owner, row, &feed.position):
        return UNSUITED
    cdef int cells = lane_cells(&feed.position.rules)
    return cells if cells != UNSUITED and describe(&feed.position, start) else UNSUITED


cdef inline int64_t next_start(void* owner, Start* start) noexcept nogil:
    """The next pending row with the feed's cells. Rows that turn out to have others are marked."""
    cdef Feed* feed = <Feed*>owner
    cdef uint8_t mark = PENDING + feed.cells
    cdef uint8_t* found
    while feed.row < feed.end and (feed.handed % POLL_STARTS or poll(feed.budget)):
        found = feed.answers + feed.row
        if found[0] != mark:
            found = <uint8_t*>memchr(found, mark, feed.end - feed.row)
            if found == NULL:
                break
        feed.row = found - feed.answers + 1
        feed.handed += 1
        start.cells = read_row(feed, feed.row - 1, start)
        if start.cells == feed.cells:
            return feed.row - 1
        found[0] = PENDING + start.cells
        feed.pending[feed.cells] -= 1
        feed.pending[start.cells] += 1
    return -1


cdef inline void open_feed(
    Feed* feed, const Source* source, Budget* budget, uint8_t* answers, Py_ssize_t begin,
    Py_ssize_t end,
) noexcept nogil:
    """Make rows begin to end pending. Until it is read, a row has the cells of the source."""
    memset(feed, 0, sizeof(Feed))
    feed.source, feed.budget, feed.answers = source, budget, answers
    feed.begin, feed.end, feed.cells = begin, end, lane_cells(source.rules)
    feed.pending[feed.cells] = end - begin
    memset(answers + begin, PENDING + feed.cells, end - begin)


cdef inline Round next_round(Feed* feed, const Policy* policy, void* workspace) noexcept nogil:
    feed.row, feed.handed = feed.begin, 0
    cdef bint is_pysol = feed.source.scheme == PYSOL
    return Round(policy, is_pysol, workspace, feed, next_start, NULL, NULL, feed.answers, 0, 0)


cdef inline void run_cascade(Feed* feed, void* workspace) noexcept nogil:
    """Run the rounds for the feed's cells, while their positions together are within the limit."""
    cdef const Cascade* cascade = &CASCADES[feed.cells]
    cdef uint64_t nodes = 0
    cdef Round round
    cdef int i, fewest
    for i in range(cascade.size):
        nodes += cascade.policies[i].nodes
        fewest = FEWEST_PENDING + cascade.policies[i].nodes // NODES_FOR_ONE_MORE
        if feed.pending[feed.cells] < fewest or nodes > feed.budget.max_states:
            break
        round = next_round(feed, &cascade.policies[i], workspace)
        run_round(CPU, &round)
        feed.pending[feed.cells] -= round.wins


cdef inline void win_rows(Feed* feed, Buffer* workspace, double timeout) noexcept nogil:
    """Set the answer of each row that the lanes win to SOLVED, and leave the others pending."""
    cdef int i, first = feed.cells
    if not has_rounds(first) or 0 <= 1000 * timeout < FEWEST_MILLISECONDS:
        return
    if feed.pending[first] < FEWEST_PENDING or not reserve(feed.budget, workspace, WORKSPACE):
        return
    for i in range(MOST_CELLS + 1):
        feed.cells = (first + i) % (MOST_CELLS + 1)
        if feed.budget.limit == NO_LIMIT:
            run_cascade(feed, workspace.data)
    release(feed.budget, workspace)
