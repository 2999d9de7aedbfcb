# The start of what Python's random.Random(number).random() gives, which PySolFC shuffles with.
#
# That is the Mersenne Twister MT19937 (Matsumoto and Nishimura, 1998), seeded from an array that
# holds the number in words of 32 bits. Its first 227 outputs depend on the seeded state alone, and
# a shuffle needs fewer, so the state is never renewed.

from libc.stdint cimport uint32_t, uint64_t

cdef enum:
    TWISTER_WORDS = 624
    TWISTER_LAG = 397

cdef struct Twister:
    uint32_t word[TWISTER_WORDS]


cdef inline uint32_t spread(uint32_t word, uint32_t factor) noexcept nogil:
    return (word ^ word >> 30) * factor


cdef inline void seed_twister(Twister* twister, uint64_t low, uint32_t high) noexcept nogil:
    """Seed with the number high * 2**64 + low."""
    cdef uint32_t* word = twister.word
    cdef uint32_t[3] key = [<uint32_t>low, <uint32_t>(low >> 32) + 1, high + 2]  # each + its index
    cdef uint32_t size = 3 if high else 2 if low >> 32 else 1
    cdef uint32_t i, at = 0, start = 19650218, last = start
    # The first pass mixes the key into a fixed state, which is made along the way.
    for i in range(1, TWISTER_WORDS):
        start = spread(start, 1812433253) + i
        last = (start ^ spread(last, 1664525)) + key[at]
        word[i] = last
        at = at + 1 if at + 1 < size else 0
    last = (word[1] ^ spread(last, 1664525)) + key[at]
    word[1] = last
    for i in range(2, TWISTER_WORDS):
        last = (word[i] ^ spread(last, 1566083941)) - i
        word[i] = last
    word[1] = (word[1] ^ spread(last, 1566083941)) - 1
    word[0] = 0x80000000u


cdef inline uint32_t output(const Twister* twister, int index) noexcept nogil:
    cdef const uint32_t* word = &twister.word[index]
    cdef uint32_t bits = word[0] & 0x80000000u | word[1] & 0x7FFFFFFFu
    bits = word[TWISTER_LAG] ^ bits >> 1 ^ (0 - (bits & 1)) & 0x9908B0DFu
    bits ^= bits >> 11
    bits ^= bits << 7 & 0x9D2C5680u
    bits ^= bits << 15 & 0xEFC60000u
    return bits ^ bits >> 18


cdef inline double fraction(const Twister* twister, int index) noexcept nogil:
    """The result of this call of random(), counted from 0 and below 113."""
    cdef uint32_t high = output(twister, 2 * index) >> 5, low = output(twister, 2 * index + 1) >> 6
    return (high * 67108864.0 + low) / 9007199254740992.0
