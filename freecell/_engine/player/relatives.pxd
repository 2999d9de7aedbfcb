# The simulated player of every game but FreeCell (docs/grading.md). Frozen, like view.pxd.
#
# It plays as FreeCell's does casually: it takes whichever turn looks best through some noise, and
# never undoes. A turn is a few moves with one aim, each legal under the game's own rules. The turns
# are what comes to mind, not all that is legal, so a player that is stuck proves nothing.

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    ACES, Cards, count, first, lowest, next_home, ranks_below, rotate, twins,
)
from freecell._engine.base.moves cimport COLUMN_PLACES
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport (
    ALTERNATE, BY_SUIT, Rules, children_of, fillers, longest_run, parents_of,
)
from freecell._engine.player.chance cimport noise, random_below
from freecell._engine.player.evidence cimport FORESEEN_DISORDER, GAMES_PLAYED, add_game
from freecell._engine.player.scene cimport (
    Ground, Scene, disorder_of_scene, empty_columns, free_cells, look_of_scene, move_onto, remove,
    set_scene,
)
from freecell._engine.player.turns cimport goes_up_unasked

cdef enum:
    TURNS_IN_ALL = 2400  # games are started until so many turns are spent
    TURNS_IN_A_GAME = 100
    TURN_NOISE = 80  # a turn looks worse by the sum of two random numbers below this
    COLUMN_TASTE = 96  # each game dislikes digging in each column by a random number below this
    SAME_COLUMN = 60  # a turn looks better by this, if it goes on in the column that was dug last
    MIDDLE_TURN = 16  # the turn whose disorder is reported
    MEMORY_BITS = 8

cdef struct Sitting:  # one game
    const Ground* ground
    uint64_t random
    uint64_t seen[1 << MEMORY_BITS]  # from look_of_scene(); a newer one may replace an older
    int bias[COLUMN_PLACES + 1]  # for digging in each column, and last for digging in none
    int digging  # the column that was dug last
    Scene best  # the best of this turn's outcomes so far
    int best_value
    int best_column  # -1 while there is none


cdef inline Cards unneeded(const Rules* rules, Cards home) noexcept nogil:
    """The cards that go home unasked. This is a copy, so that no change to a search moves a grade.
    """
    cdef Cards in_both = home & twins(home)
    if rules.build == ALTERNATE:
        return goes_up_unasked(home)
    if rules.build == BY_SUIT:
        return next_home(home)
    return next_home(home) & ((in_both & rotate(in_both, 16)) << 2 | 3 * ACES)


cdef inline void go_home(const Ground* ground, Scene* scene, Cards card) noexcept nogil:
    remove(ground, scene, card)
    scene.home |= card


cdef inline void tidy_scene(const Ground* ground, Scene* scene) noexcept nogil:
    """What takes no thought: safe cards go home, and cell cards onto any column that takes them."""
    cdef Cards card
    while True:
        card = first(unneeded(&ground.rules, scene.home) & (scene.tops | scene.cells))
        if card:
            go_home(ground, scene, card)
            continue
        card = first(scene.cells & children_of(&ground.rules, scene.tops))
        if not card:
            return
        move_onto(ground, scene, card, first(parents_of(&ground.rules, card) & scene.tops))


cdef inline Cards longest_piece(Cards run, Cards heads, int most) noexcept nogil:
    """The longest end of a run that starts with one of `heads` and has at most so many cards."""
    cdef Cards piece, best = 0
    heads &= run
    while heads:
        piece = run & ranks_below(lowest(heads) + 1)
        if count(piece) <= most and piece > best:  # a longer piece holds every shorter one
            best = piece
        heads &= heads - 1
    return best


cdef inline bint clear_away(
    const Ground* ground, Scene* scene, Cards cards, bint use_columns
) noexcept nogil:
    """Move the last cards of a run off it, piece by piece. False if there is no room for them.

    A piece goes onto another run if it can, else into an empty column if those are to be used, and
    else into a cell.
    """
    cdef const Rules* rules = &ground.rules
    cdef Cards piece, parents
    cdef int free, empty
    while cards:
        free, empty = free_cells(ground, scene), empty_columns(ground, scene)
        parents = scene.tops & ~cards
        piece = longest_piece(cards, children_of(rules, parents), longest_run(rules, free, empty))
        if piece:
            parents &= parents_of(rules, piece & ~children_of(rules, piece))
            move_onto(ground, scene, piece, first(parents))
        elif use_columns and empty:
            piece = longest_piece(cards, fillers(rules), longest_run(rules, free, empty - 1))
            if piece:
                move_onto(ground, scene, piece, 0)
        if not piece:
            if not free:
                return False
            piece = cards & scene.tops
            remove(ground, scene, piece)
            scene.cells |= piece
        cards ^= piece
    return True


cdef inline void consider(Sitting* sitting, Scene* after, int column) noexcept nogil:
    """Keep the outcome of a turn that digs in a column, if it is new and looks the best so far."""
    tidy_scene(sitting.ground, after)
    cdef uint64_t look = look_of_scene(after)
    if sitting.seen[look >> 64 - MEMORY_BITS] == look:
        return
    cdef int value = disorder_of_scene(sitting.ground, after) + sitting.bias[column]
    value += noise(&sitting.random, TURN_NOISE) - SAME_COLUMN * (column == sitting.digging)
    if sitting.best_column < 0 or value < sitting.best_value:
        sitting.best, sitting.best_value, sitting.best_column = after[0], value, column


cdef inline void consider_column(
    Sitting* sitting, const Scene* scene, int column, Cards in_runs
) noexcept nogil:
    """The turns that take a run away, or take cards off one of its own that can then go home."""
    cdef const Ground* ground = sitting.ground
    cdef const Rules* rules = &ground.rules
    cdef Cards run = scene.run[column], wanted = run & next_home(scene.home), parent
    cdef bint has_room = scene.depth[column] and empty_columns(ground, scene)
    cdef Scene after = scene[0]
    cdef int other
    if clear_away(ground, &after, run, False):
        consider(sitting, &after, column)
    if has_room and run & fillers(rules):
        after = scene[0]
        if clear_away(ground, &after, run, True):
            consider(sitting, &after, column)
    while wanted:
        after = scene[0]
        if clear_away(ground, &after, run & ranks_below(lowest(wanted)), True):
            go_home(ground, &after, first(wanted))
            consider(sitting, &after, column)
        wanted &= wanted - 1
    # Uncover a card of another run that this one fits on, and move it there.
    wanted = parents_of(rules, run & scene.bases)
    if wanted & scene.tops or not wanted & in_runs:
        return
    for other in range(rules.columns):
        parent = scene.run[other] & wanted
        if parent:
            after = scene[0]
            if (
                clear_away(ground, &after, scene.run[other] & ranks_below(lowest(parent)), False)
                and clear_away(ground, &after, after.run[column], False)
            ):
                consider(sitting, &after, column)


cdef inline bint take_turn(Sitting* sitting, Scene* scene) noexcept nogil:
    """Take the turn that looks best. False if every turn leads back."""
    cdef const Ground* ground = sitting.ground
    cdef uint64_t look = look_of_scene(scene)
    cdef Cards held = scene.cells & next_home(scene.home)
    cdef Cards in_runs = ~(scene.buried | scene.cells | scene.home)
    cdef Scene after
    cdef int column
    sitting.seen[look >> 64 - MEMORY_BITS] = look
    sitting.best_column = -1
    for column in range(ground.rules.columns):
        if scene.run[column]:
            consider_column(sitting, scene, column, in_runs)
    if empty_columns(ground, scene):
        held |= scene.cells & fillers(&ground.rules)
    while held:
        after = scene[0]
        if first(held) & next_home(scene.home):
            go_home(ground, &after, first(held))
        else:
            move_onto(ground, &after, first(held), 0)
        consider(sitting, &after, COLUMN_PLACES)
        held &= held - 1
    if sitting.best_column < 0:
        return False
    if sitting.best_column < COLUMN_PLACES:
        sitting.digging = sitting.best_column
    scene[0] = sitting.best
    return True


cdef inline int play_one(Sitting* sitting, Scene* scene, int32_t* middle) noexcept nogil:
    """Play until the game is won, every turn leads back, or patience ends. Returns the turns.

    Adds to `middle` the disorder at MIDDLE_TURN, or at the end if that comes first.
    """
    cdef int column, turns = 0
    for column in range(sitting.ground.rules.columns):
        sitting.bias[column] = random_below(&sitting.random, COLUMN_TASTE)
    sitting.bias[<int>COLUMN_PLACES] = COLUMN_TASTE // 2
    sitting.digging = -1
    memset(sitting.seen, 0, sizeof(sitting.seen))
    while scene.buried and turns < TURNS_IN_A_GAME and take_turn(sitting, scene):
        turns += 1
        if turns == MIDDLE_TURN:
            middle[0] += disorder_of_scene(sitting.ground, scene)
    if turns < MIDDLE_TURN:
        middle[0] += disorder_of_scene(sitting.ground, scene)
    return turns


cdef inline void play_relative(const Position* start, int32_t* evidence) noexcept nogil:
    """Play a position, and add to evidence that is all zeros."""
    cdef Ground ground
    cdef Sitting sitting
    cdef Scene first_scene, scene
    cdef int turns, spent = 0
    sitting.ground = &ground
    sitting.random = set_scene(start, &ground, &first_scene)
    tidy_scene(&ground, &first_scene)
    while spent < TURNS_IN_ALL:
        scene = first_scene
        turns = play_one(&sitting, &scene, &evidence[<int>FORESEEN_DISORDER])
        spent += turns + 1
        add_game(evidence, turns, count(scene.buried))
    evidence[<int>FORESEEN_DISORDER] //= evidence[<int>GAMES_PLAYED]
