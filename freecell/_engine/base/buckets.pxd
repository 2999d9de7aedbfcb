# A queue of numbered items by priority, lowest first. Items of one priority share a bucket, which
# is last in, first out.
#
# A bucket is a linked list. The caller keeps the links: it stores what enqueue() returns beside the
# item, and hands that back to dequeue().

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport ONE, lowest

cdef enum:
    WORDS = 64
    BUCKETS = 64 * WORDS

cdef struct Buckets:
    uint64_t used_words  # zero if the queue is empty
    uint64_t used[WORDS]  # a bit a bucket
    uint32_t head[BUCKETS]  # valid where used


cdef inline void clear_buckets(Buckets* queue) noexcept nogil:
    queue.used_words = 0
    memset(queue.used, 0, sizeof(queue.used))


cdef inline uint32_t enqueue(Buckets* queue, int priority, uint32_t item) noexcept nogil:
    """Return the item's link. A priority beyond the buckets gets the first or the last."""
    cdef unsigned bucket = min(max(priority, 0), BUCKETS - 1)
    cdef uint64_t used = queue.used[bucket // 64]
    cdef uint32_t link = queue.head[bucket] | ((used >> bucket % 64 & 1) - 1)  # all ones for none
    queue.head[bucket] = item
    queue.used[bucket // 64] = used | ONE << bucket % 64
    queue.used_words |= ONE << bucket // 64
    return link


cdef inline unsigned first_bucket(const Buckets* queue) noexcept nogil:
    """The queue must not be empty. The next item is this bucket's head."""
    cdef unsigned word = lowest(queue.used_words)
    return 64 * word + lowest(queue.used[word])


cdef inline void dequeue(Buckets* queue, unsigned bucket, uint32_t link) noexcept nogil:
    """Remove a bucket's head, whose link this is."""
    queue.head[bucket] = link
    queue.used[bucket // 64] ^= <uint64_t>(link == <uint32_t>-1) << bucket % 64
    queue.used_words ^= <uint64_t>(queue.used[bucket // 64] == 0) << bucket // 64
