/* The vector wrapper: the only file that knows a processor's instructions.
 *
 * A Bytes holds one byte for each of LANES games, and a Mask holds one truth value for each. Every
 * operation works on each lane by itself, and gives the same result on all three paths.
 *
 *   all(x)                   x in every lane
 *   add, subtract            wrap around at 256
 *   plus(a, b)               the signed sum, held between -128 and 127
 *   excess(a, b)             the unsigned difference, or 0 where b is the larger
 *   least(a, b)              the unsigned minimum
 *   bit_and, bit_or, bit_xor
 *   look_up(table, i)        entry i % 16 of a table of 16 bytes, or 0 where i is 128 or more
 *   equal, greater           comparisons; greater is signed
 *   and_differ(m, a, b)      m, where a and b also differ
 *   everywhere()             true in every lane
 *   both, either, but_not    m and n; m or n; m and not n
 *   pick(m, a, b)            a where m holds, and b elsewhere
 *   add_if(m, a, b)          add where m holds, and a elsewhere
 *   plus_if(m, a, b)         plus where m holds, and a elsewhere
 *   lane_bits(m)             a word with bit i set if m holds in lane i
 *   first_lane(bits)         the lowest bit that is set in such a word
 */
#ifndef FREECELL_LANES_VECTOR_H
#define FREECELL_LANES_VECTOR_H

#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER) && !defined(__clang__)
#define INLINE static __forceinline
#define UNROLLED
INLINE int first_lane(uint64_t bits) { return (int)_tzcnt_u64(bits); }
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
INLINE int first_lane(uint64_t bits) { return __builtin_ctzll(bits); }
#endif

/* One lane of a Bytes, to read or to assign. */
#define LANE(bytes, lane) (((uint8_t *)&(bytes))[lane])

#if VECTOR_BITS == 512

enum { LANES = 64 };
typedef __m512i Bytes;
typedef __mmask64 Mask;

INLINE Bytes all(int x) { return _mm512_set1_epi8((char)x); }
INLINE Bytes add(Bytes a, Bytes b) { return _mm512_add_epi8(a, b); }
INLINE Bytes subtract(Bytes a, Bytes b) { return _mm512_sub_epi8(a, b); }
INLINE Bytes plus(Bytes a, Bytes b) { return _mm512_adds_epi8(a, b); }
INLINE Bytes excess(Bytes a, Bytes b) { return _mm512_subs_epu8(a, b); }
INLINE Bytes least(Bytes a, Bytes b) { return _mm512_min_epu8(a, b); }
INLINE Bytes bit_and(Bytes a, Bytes b) { return _mm512_and_si512(a, b); }
INLINE Bytes bit_or(Bytes a, Bytes b) { return _mm512_or_si512(a, b); }
INLINE Bytes bit_xor(Bytes a, Bytes b) { return _mm512_xor_si512(a, b); }
INLINE Bytes look_up(const int8_t *table, Bytes i) {
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)table)), i);
}
INLINE Mask equal(Bytes a, Bytes b) { return _mm512_cmpeq_epi8_mask(a, b); }
INLINE Mask greater(Bytes a, Bytes b) { return _mm512_cmpgt_epi8_mask(a, b); }
INLINE Mask and_differ(Mask m, Bytes a, Bytes b) { return _mm512_mask_cmpneq_epi8_mask(m, a, b); }
INLINE Mask everywhere(void) { return ~(Mask)0; }
INLINE Mask both(Mask m, Mask n) { return m & n; }
INLINE Mask either(Mask m, Mask n) { return m | n; }
INLINE Mask but_not(Mask m, Mask n) { return m & ~n; }
INLINE Bytes pick(Mask m, Bytes a, Bytes b) { return _mm512_mask_mov_epi8(b, m, a); }
INLINE Bytes add_if(Mask m, Bytes a, Bytes b) { return _mm512_mask_add_epi8(a, m, a, b); }
INLINE Bytes plus_if(Mask m, Bytes a, Bytes b) { return _mm512_mask_adds_epi8(a, m, a, b); }
INLINE uint64_t lane_bits(Mask m) { return m; }

#elif VECTOR_BITS == 256

enum { LANES = 32 };
typedef __m256i Bytes;
typedef __m256i Mask; /* 255 where it holds, and 0 elsewhere */

INLINE Bytes all(int x) { return _mm256_set1_epi8((char)x); }
INLINE Bytes add(Bytes a, Bytes b) { return _mm256_add_epi8(a, b); }
INLINE Bytes subtract(Bytes a, Bytes b) { return _mm256_sub_epi8(a, b); }
INLINE Bytes plus(Bytes a, Bytes b) { return _mm256_adds_epi8(a, b); }
INLINE Bytes excess(Bytes a, Bytes b) { return _mm256_subs_epu8(a, b); }
INLINE Bytes least(Bytes a, Bytes b) { return _mm256_min_epu8(a, b); }
INLINE Bytes bit_and(Bytes a, Bytes b) { return _mm256_and_si256(a, b); }
INLINE Bytes bit_or(Bytes a, Bytes b) { return _mm256_or_si256(a, b); }
INLINE Bytes bit_xor(Bytes a, Bytes b) { return _mm256_xor_si256(a, b); }
INLINE Bytes look_up(const int8_t *table, Bytes i) {
    __m128i entries = _mm_loadu_si128((const __m128i *)table);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), i);
}
INLINE Mask equal(Bytes a, Bytes b) { return _mm256_cmpeq_epi8(a, b); }
INLINE Mask greater(Bytes a, Bytes b) { return _mm256_cmpgt_epi8(a, b); }
INLINE Mask but_not(Mask m, Mask n) { return _mm256_andnot_si256(n, m); }
INLINE Bytes pick(Mask m, Bytes a, Bytes b) { return _mm256_blendv_epi8(b, a, m); }
INLINE uint64_t lane_bits(Mask m) { return (uint32_t)_mm256_movemask_epi8(m); }

#else /* The vector types of GCC and Clang, which they compile for any processor. */

enum { LANES = 16 };
typedef uint8_t Bytes __attribute__((vector_size(LANES)));
typedef int8_t SignedBytes __attribute__((vector_size(LANES)));
typedef Bytes Mask; /* 255 where it holds, and 0 elsewhere */

INLINE Bytes all(int x) { return (Bytes){0} + (uint8_t)x; }
INLINE Mask equal(Bytes a, Bytes b) { return (Mask)(a == b); }
INLINE Mask greater(Bytes a, Bytes b) { return (Mask)((SignedBytes)a > (SignedBytes)b); }
INLINE Mask but_not(Mask m, Mask n) { return m & ~n; }
INLINE Bytes pick(Mask m, Bytes a, Bytes b) { return (a & m) | (b & ~m); }
INLINE Bytes add(Bytes a, Bytes b) { return a + b; }
INLINE Bytes subtract(Bytes a, Bytes b) { return a - b; }
INLINE Bytes bit_and(Bytes a, Bytes b) { return a & b; }
INLINE Bytes bit_or(Bytes a, Bytes b) { return a | b; }
INLINE Bytes bit_xor(Bytes a, Bytes b) { return a ^ b; }
#if defined(__aarch64__) /* C has no operator for these four, but this processor has each. */
#include <arm_neon.h>
INLINE Bytes plus(Bytes a, Bytes b) { return (Bytes)vqaddq_s8((int8x16_t)a, (int8x16_t)b); }
INLINE Bytes least(Bytes a, Bytes b) { return (Bytes)vminq_u8((uint8x16_t)a, (uint8x16_t)b); }
INLINE Bytes excess(Bytes a, Bytes b) { return (Bytes)vqsubq_u8((uint8x16_t)a, (uint8x16_t)b); }
INLINE Bytes look_up(const int8_t *table, Bytes i) {
    return (Bytes)vqtbl1q_s8(vld1q_s8(table), (uint8x16_t)(i & 0x8F));
}
#else
INLINE Bytes plus(Bytes a, Bytes b) {
    Mask overflows = greater(all(0), (a ^ (a + b)) & (b ^ (a + b)));
    return pick(overflows, greater(all(0), a) ^ 127, a + b);
}
INLINE Bytes least(Bytes a, Bytes b) { return pick((Mask)(a < b), a, b); }
INLINE Bytes excess(Bytes a, Bytes b) { return a - least(a, b); }
static __attribute__((noinline)) Bytes look_up(const int8_t *table, Bytes i) {
    Bytes found = i & 15;
    for (int lane = 0; lane < LANES; lane++) LANE(found, lane) = (uint8_t)table[LANE(found, lane)];
    return but_not(found, greater(all(0), i));
}
#endif
INLINE uint64_t lane_bits(Mask m) {
    uint64_t bits = 0;
    for (int lane = 0; lane < LANES; lane++) bits |= (uint64_t)(m[lane] & 1) << lane;
    return bits;
}

#endif

#if VECTOR_BITS != 512 /* Where a Mask is itself a Bytes, the rest follows from the above. */
INLINE Mask and_differ(Mask m, Bytes a, Bytes b) { return but_not(m, equal(a, b)); }
INLINE Mask everywhere(void) { return all(255); }
INLINE Mask both(Mask m, Mask n) { return bit_and(m, n); }
INLINE Mask either(Mask m, Mask n) { return bit_or(m, n); }
INLINE Bytes add_if(Mask m, Bytes a, Bytes b) { return add(a, bit_and(m, b)); }
INLINE Bytes plus_if(Mask m, Bytes a, Bytes b) { return plus(a, bit_and(m, b)); }
#endif

#endif
