# The prover's transposition table. Keys are exact: a hash only chooses where to start looking.
#
# A tableau's frame is the part that changes slowly. It is stored once and numbered:
#   frame:  anchors | home,  bases | home   (a card in both words is home)
# Each tableau then takes 16 bytes:
#   place:  63..52 frame number, high bits | 51..0 held cards
#   links:  63..44 frame number, low bits  | 43..22 open links | 21..0 crossed links
# Only twos to queens have links: an ace goes home as soon as it is in a top run. Frames are
# numbered 2, 4, 6, ...; the number plus one marks a tableau of the exact search.
# Building on any suit has twice as many links, two bits each, and never opens one. There held cards
# count as bases in the frame, `place` adds same_colour to them, and `links` is all crossed.
# Outlines (outline.pxd) are stored among the frames, under keys that no frame has.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    LOW_HALF, MIX_A, MIX_B, ONE, Cards, first, prefetch, twins, with_twins,
)
from freecell._engine.base.budget cimport MEMORY, Budget, Buffer, discard, release, reserve, poll
from freecell._engine.base.rules cimport ALTERNATE, ANY_SUIT, AnyRules, build_of
from freecell._engine.prove.finding cimport CARRY_ON, Finding
from freecell._engine.prove.tableau cimport Tableau

cdef enum:
    FIRST_SLOTS = 1024
    QUICK_SLOTS = 1 << 14  # a smaller table grows fourfold, and a larger one doubles
    ROOMY_SLOTS = 1 << 18  # a smaller table is at most half full, for speed
    LINK_BITS = 22
    LINK_MASK = (1 << LINK_BITS) - 1
    # Siblings are tableaus that differ only in their links. Past this many, they are merged. That
    # can add a false win, which costs the exact level dearly, so it is a last resort.
    MAX_SIBLINGS = 256

cdef struct Frame:
    Cards anchors
    Cards bases
    uint32_t number  # zero in an empty slot
    Finding finding  # CARRY_ON until it is decided; a tableau's frame is never LOST

cdef struct Entry:
    uint64_t place
    uint64_t links

cdef struct Slots:  # open addressing, a power of two in size, at most three quarters full
    Buffer buffer
    uint64_t mask
    uint64_t room

cdef struct Seen:  # all zeros is ready for clear_seen()
    Slots frames
    Slots entries
    uint32_t frame_count


cdef inline uint64_t mix(uint64_t a, uint64_t b) noexcept nogil:
    cdef uint64_t h = (a ^ (a >> 29)) * MIX_A + (b ^ (b >> 29)) * MIX_B
    return h ^ (h >> 32)


cdef inline bint clear_slots(Slots* s, Budget* budget, uint64_t slots, size_t size) noexcept nogil:
    cdef uint64_t at, step = 1 << 24
    if not reserve(budget, &s.buffer, slots * size):
        return False
    at = 0
    while at < slots * size:
        if at and not poll(budget):
            return False
        memset(s.buffer.data + at, 0, min(step, slots * size - at))
        at += step
    s.mask = slots - 1
    s.room = slots // 4 * (2 if slots < ROOMY_SLOTS else 3)
    return True


cdef inline bint clear_seen(Seen* seen, Budget* budget) noexcept nogil:
    seen.frame_count = 0
    return (
        clear_slots(&seen.frames, budget, FIRST_SLOTS, sizeof(Frame))
        and clear_slots(&seen.entries, budget, FIRST_SLOTS, sizeof(Entry))
    )


cdef inline Frame* frame_slot(const Slots* s, Cards anchors, Cards bases) noexcept nogil:
    cdef Frame* frames = <Frame*>s.buffer.data
    cdef uint64_t i = mix(anchors, bases) & s.mask
    while frames[i].number and (frames[i].anchors != anchors or frames[i].bases != bases):
        i = (i + 1) & s.mask
    return &frames[i]


cdef inline bint is_used(const Entry* entry) noexcept nogil:
    return (entry.place | entry.links) != 0


cdef inline uint64_t first_slot(const AnyRules* rules, const Slots* s, Entry entry) noexcept nogil:
    """A tableau that may have open links is placed without them, so that siblings meet."""
    cdef bint whole = build_of(rules) != ALTERNATE or (entry.links >> 2 * LINK_BITS) & 1
    return mix(entry.place, entry.links if whole else entry.links >> 2 * LINK_BITS) & s.mask


cdef inline void move_entry(const AnyRules* rules, Slots* s, const Entry* entry) noexcept nogil:
    cdef Entry* entries = <Entry*>s.buffer.data
    cdef uint64_t i = first_slot(rules, s, entry[0])
    while is_used(&entries[i]):
        i = (i + 1) & s.mask
    entries[i] = entry[0]


cdef inline bint grow_slots(
    const AnyRules* rules, Slots* s, Budget* budget, bint of_frames
) noexcept nogil:
    cdef Slots old = s[0]
    cdef Frame* frames = <Frame*>old.buffer.data
    cdef Entry* entries = <Entry*>old.buffer.data
    cdef uint64_t i, slots = (old.mask + 1) * (4 if old.mask < QUICK_SLOTS else 2)
    memset(&s.buffer, 0, sizeof(Buffer))
    cdef bint going = clear_slots(s, budget, slots, sizeof(Frame) if of_frames else sizeof(Entry))
    for i in range(old.mask + 1):
        if i & 0xFFFF == 0xFFFF:
            going = going and poll(budget)
        if not going:
            break
        if of_frames:
            if frames[i].number:
                frame_slot(s, frames[i].anchors, frames[i].bases)[0] = frames[i]
                s.room -= 1
        elif is_used(&entries[i]):
            move_entry(rules, s, &entries[i])
            s.room -= 1
    release(budget, &old.buffer)
    discard(&old.buffer)
    return going


cdef inline Cards frame_bases(const AnyRules* rules, const Tableau* t) noexcept nogil:
    """The second word of a tableau's frame."""
    return t.bases | t.home | (t.held if build_of(rules) == ANY_SUIT else 0)


cdef inline Frame* known_frame(
    const AnyRules* rules, const Seen* seen, const Tableau* t
) noexcept nogil:
    return frame_slot(&seen.frames, t.anchors | t.home, frame_bases(rules, t))


cdef inline Frame* add_frame(
    const AnyRules* rules, Seen* seen, Budget* budget, Frame* slot, Cards anchors, Cards bases
) noexcept nogil:
    """Fill the empty slot that frame_slot() gave. Adding another frame may move this one.

    NULL means stop.
    """
    if seen.frame_count == 0x7FFFFFFF:
        budget.limit = MEMORY
        return NULL
    if seen.frames.room == 0:
        if not grow_slots(rules, &seen.frames, budget, True):
            return NULL
        slot = frame_slot(&seen.frames, anchors, bases)
    seen.frame_count += 1
    seen.frames.room -= 1
    slot[0] = Frame(anchors, bases, 2 * seen.frame_count, CARRY_ON)
    return slot


cdef inline Frame* find_frame(
    const AnyRules* rules, Seen* seen, Budget* budget, const Tableau* t
) noexcept nogil:
    """A tableau's frame, added if it is new. NULL means stop."""
    cdef Frame* frame = known_frame(rules, seen, t)
    if frame.number:
        return frame
    return add_frame(rules, seen, budget, frame, t.anchors | t.home, frame_bases(rules, t))


cdef inline uint64_t pack_links(Cards cards) noexcept nogil:
    """The twos to queens of the first two suits."""
    return (cards >> 1 & 0x7FF) | (cards >> 6 & 0x3FF800)


cdef inline void open_packed(Tableau* t, uint64_t links) noexcept nogil:
    t.open |= with_twins((links & 0x7FF) << 1 | (links & 0x3FF800) << 6)
    t.crossed &= ~t.open


cdef inline Entry make_entry(
    const AnyRules* rules, uint64_t number, const Tableau* t
) noexcept nogil:
    cdef Entry entry
    cdef bint any_suit = build_of(rules) == ANY_SUIT
    cdef Cards cards = t.held | t.same_colour if any_suit else t.held
    cdef Cards low = cards & LOW_HALF, high = cards >> 32
    entry.place = (
        (low & 0x1FFF) | (low >> 16) << 13 | (high & 0x1FFF) << 26 | (high >> 16) << 39
        | (number >> 20) << 52
    )
    entry.links = (
        pack_links(t.crossed) | pack_links(twins(t.crossed) if any_suit else t.open) << LINK_BITS
        | number << 2 * LINK_BITS
    )
    return entry


cdef inline void prefetch_frame(
    const AnyRules* rules, const Seen* seen, const Tableau* t
) noexcept nogil:
    cdef uint64_t slot = mix(t.anchors | t.home, frame_bases(rules, t)) & seen.frames.mask
    prefetch(<Frame*>seen.frames.buffer.data + slot)


cdef inline void prefetch_entry(
    const AnyRules* rules, const Seen* seen, uint32_t number, const Tableau* t
) noexcept nogil:
    cdef uint64_t slot = first_slot(rules, &seen.entries, make_entry(rules, number, t))
    prefetch(<Entry*>seen.entries.buffer.data + slot)


cdef inline uint64_t links_beyond(uint64_t wide, uint64_t narrow) noexcept nogil:
    """The links that `narrow` allows to be as `wide` does not. With none, `wide` includes it."""
    return ((wide ^ narrow) | narrow >> LINK_BITS) & ~(wide >> LINK_BITS) & LINK_MASK


cdef inline bint has_room(const AnyRules* rules, Seen* seen, Budget* budget) noexcept nogil:
    return seen.entries.room != 0 or grow_slots(rules, &seen.entries, budget, False)


cdef inline Entry* entry_slot(const AnyRules* rules, const Slots* s, Entry entry) noexcept nogil:
    """The slot that holds an entry, or the empty one where it would go."""
    cdef Entry* entries = <Entry*>s.buffer.data
    cdef uint64_t i = first_slot(rules, s, entry)
    while is_used(&entries[i]) and (
        entries[i].place != entry.place or entries[i].links != entry.links
    ):
        i = (i + 1) & s.mask
    return &entries[i]


cdef inline bint is_stored(
    const AnyRules* rules, const Seen* seen, const Tableau* t
) noexcept nogil:
    """Whether the exact search has stored a tableau."""
    cdef uint32_t number = known_frame(rules, seen, t).number
    return number and is_used(entry_slot(rules, &seen.entries, make_entry(rules, number + 1, t)))


cdef inline bint remember(
    const AnyRules* rules, Seen* seen, uint32_t number, const Tableau* t
) noexcept nogil:
    """Store a tableau with no open link. False if it is stored already. has_room() must hold."""
    cdef Entry entry = make_entry(rules, number, t)
    cdef Entry* slot = entry_slot(rules, &seen.entries, entry)
    if is_used(slot):
        return False
    slot[0] = entry
    seen.entries.room -= 1
    return True


cdef inline bint remember_open(
    const AnyRules* rules, Seen* seen, uint32_t frame, Tableau* t
) noexcept nogil:
    """Store a tableau with open links. False if a stored one includes it. has_room() must hold.

    If a sibling includes the tableau but for one link, that link is opened, which adds only stored
    positions. A tableau with too many siblings has links opened until it includes them all.
    """
    cdef Slots* s = &seen.entries
    cdef Entry* entries = <Entry*>s.buffer.data
    cdef Entry entry = make_entry(rules, frame, t)
    cdef Entry* replaced = NULL
    cdef uint64_t i = first_slot(rules, s, entry), other, beyond, differing = 0, joint = 0
    cdef int siblings = 0
    while is_used(&entries[i]):
        other = entries[i].links
        if entries[i].place == entry.place and (other ^ entry.links) < ONE << 2 * LINK_BITS:
            beyond = links_beyond(other, entry.links)
            if not beyond:
                return False
            if beyond == first(beyond) & ~(entry.links >> LINK_BITS):
                joint = beyond
            if not links_beyond(entry.links, other):
                replaced = &entries[i]
            differing |= (other ^ entry.links) | other >> LINK_BITS
            siblings += 1
        i = (i + 1) & s.mask
    if joint:
        open_packed(t, joint)
        return remember_open(rules, seen, frame, t)
    if replaced == NULL:
        if siblings >= MAX_SIBLINGS:
            open_packed(t, differing)
            entry = make_entry(rules, frame, t)
        replaced = &entries[i]
        s.room -= 1
    replaced[0] = entry
    return True


cdef inline void release_seen(Seen* seen, Budget* budget) noexcept nogil:
    release(budget, &seen.frames.buffer)
    release(budget, &seen.entries.buffer)


cdef inline void discard_seen(Seen* seen) noexcept nogil:
    discard(&seen.frames.buffer)
    discard(&seen.entries.buffer)
