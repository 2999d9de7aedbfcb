# FreeCell's simulated player (docs/grading.md). Frozen, like view.pxd.
#
# It plays in two ways. Casually, it takes whichever turn looks best through some noise and habit,
# and never undoes. Looking ahead, it follows the best few dozen positions for some turns, and
# leaves one of its cells unused, if one is free.
#
# Its work is bounded by the constants below, to a few milliseconds, so it needs no budget. Nothing
# carries over from one position to the next.

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport COLUMNS, ONE, Cards, count, lowest, only, twins
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport is_standard
from freecell._engine.player.chance cimport noise, random_below
from freecell._engine.player.evidence cimport (
    EVIDENCE_FIELDS, FORESEEN_DISORDER, GAMES_WON, TWIN_PAIRS, add_game,
)
from freecell._engine.player.relatives cimport play_relative
from freecell._engine.player.turns cimport Turns, list_turns, tidy
from freecell._engine.player.view cimport (
    NO_DISORDER, PLAYER_CELLS, Layout, View, buried_cards, disorder, look_of, set_cells, sit_down,
)

cdef enum:
    # Games are started until so many are won or so many turns are spent: hard deals get more.
    CASUAL_WINS = 40
    CASUAL_TURNS = 4000
    PATIENCE = 100  # turns in one game
    NOISE = 120  # a turn looks worse by the sum of two random numbers below this
    KEEP_DIGGING = 60  # and better by this, if it goes on in the column that was dug last
    TASTE = 128  # each game dislikes digging in each column by a random number below this
    AHEAD_VIEWS = 48
    AHEAD_FROM = 12
    AHEAD_TURNS = 20
    GAME_MEMORY_BITS = 8
    AHEAD_MEMORY_BITS = 12

cdef struct Player:  # all zeros is ready for use
    Layout layout
    Turns turns
    uint64_t random
    uint64_t seen[1 << AHEAD_MEMORY_BITS]  # from look_of(); a newer one may replace an older
    View views[2][AHEAD_VIEWS]


cdef inline int play_casually(Player* player, View* view) noexcept nogil:
    """Play until the game is won, every turn leads back, or patience ends. Returns the turns."""
    cdef int turn, i, value, best, choice, column
    cdef int bias[COLUMNS + 1]  # for digging in each column, and last for digging in none
    cdef uint64_t look, dug, digging = 0  # the byte of `depths` for the column that was dug last
    cdef const View* after
    for i in range(COLUMNS):
        bias[i] = random_below(&player.random, TASTE)
    bias[<int>COLUMNS] = TASTE // 2
    memset(player.seen, 0, sizeof(uint64_t) << GAME_MEMORY_BITS)
    for turn in range(PATIENCE):
        if not view.depths:
            return turn
        look = look_of(view)
        player.seen[look >> 64 - GAME_MEMORY_BITS] = look
        list_turns(&player.layout, view, &player.turns)
        best, choice = 1 << 30, -1
        for i in range(player.turns.size):
            after = &player.turns.after[i]
            look = look_of(after)
            if player.seen[look >> 64 - GAME_MEMORY_BITS] != look:
                dug = after.depths ^ view.depths
                # No depth reaches its byte's top bit, so only the added bit gives COLUMNS.
                column = (lowest(dug | ONE << 63) + 1) >> 3
                value = disorder(&player.layout, after) + noise(&player.random, NOISE)
                value += bias[column] - KEEP_DIGGING * (dug & digging != 0)
                choice = i if value < best else choice
                best = min(best, value)
        if choice < 0:
            return turn
        dug = player.turns.after[choice].depths ^ view.depths
        if dug:
            digging = <uint64_t>255 << (lowest(dug) & 56)
        view[0] = player.turns.after[choice]
    return PATIENCE


cdef inline int look_one_turn(
    Player* player, const View* views, int size, View* kept, int* total
) noexcept nogil:
    """Keep the best new positions one turn on from these, and total their disorder.

    Returns how many there are, or -1 if one is won.
    """
    cdef int value[AHEAD_VIEWS]  # ascending; of equals, the first found comes first
    cdef int slot[AHEAD_VIEWS]
    cdef int parent, i, at, where, found, filled = 0
    cdef uint64_t look
    cdef const View* after
    for parent in range(size):
        list_turns(&player.layout, &views[parent], &player.turns)
        for i in range(player.turns.size):
            after = &player.turns.after[i]
            if not after.depths:
                return -1
            look = look_of(after)
            if player.seen[look >> 64 - AHEAD_MEMORY_BITS] == look:
                continue
            player.seen[look >> 64 - AHEAD_MEMORY_BITS] = look
            found = disorder(&player.layout, after)
            if filled < AHEAD_VIEWS:
                where = filled
                filled += 1
            elif found < value[filled - 1]:
                where = slot[filled - 1]
            else:
                continue
            kept[where] = after[0]
            at = filled - 1
            while at and value[at - 1] > found:
                value[at], slot[at] = value[at - 1], slot[at - 1]
                at -= 1
            value[at], slot[at] = found, where
    total[0] = 0
    for i in range(filled):
        total[0] += value[i]
    return filled


cdef inline int look_ahead(Player* player, const View* start) noexcept nogil:
    """The mean disorder that looking ahead leaves, counted from that of a won game."""
    cdef int turn, total = 0, result = 0, size = 1 if start.depths else -1
    cdef int mean = disorder(&player.layout, start) - NO_DISORDER
    memset(player.seen, 0, sizeof(player.seen))
    player.views[0][0] = start[0]
    for turn in range(AHEAD_TURNS):
        if size > 0:
            size = look_one_turn(
                player, player.views[turn & 1], size, player.views[~turn & 1], &total
            )
        if size < 0:
            break
        if size:  # when no position is left, the last mean stands
            mean = (total - size * NO_DISORDER) // size
        if turn >= AHEAD_FROM:
            result += mean
    return result // (AHEAD_TURNS - AHEAD_FROM)


cdef inline int twin_pairs(const Position* start) noexcept nogil:
    cdef Cards cards
    cdef int c, i, paired = 0
    for c in range(COLUMNS):
        cards = 0
        for i in range(start.length[c]):
            cards |= only(start.column[c][i])
        paired += count(cards & twins(cards))
    return paired // 2


cdef inline void play_freecell(
    Player* player, const Position* start, int32_t* evidence
) noexcept nogil:
    cdef View first_view, view
    cdef int turns, spent = 0
    player.random = sit_down(start, &player.layout, &first_view)
    tidy(&player.layout, &first_view)
    while spent < CASUAL_TURNS and evidence[<int>GAMES_WON] < CASUAL_WINS:
        view = first_view
        turns = play_casually(player, &view)
        spent += turns + 1
        add_game(evidence, turns, buried_cards(&view))
    set_cells(&player.layout, max(start.rules.cells - 1, count(first_view.cells)))
    evidence[<int>FORESEEN_DISORDER] = look_ahead(player, &first_view)
    evidence[<int>TWIN_PAIRS] = twin_pairs(start)


cdef inline void observe(Player* player, const Position* start, int32_t* evidence) noexcept nogil:
    """Play a position of any game and write EVIDENCE_FIELDS numbers."""
    cdef bint fits = start.rules.columns == COLUMNS and start.rules.cells <= PLAYER_CELLS
    memset(evidence, 0, EVIDENCE_FIELDS * sizeof(int32_t))
    if fits and is_standard(&start.rules):
        play_freecell(player, start, evidence)
    else:
        play_relative(start, evidence)
