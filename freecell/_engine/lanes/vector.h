/* The vector wrapper: the only file that knows a processor's instructions.
 *
 * A Bytes holds one byte for each of LANES games, and a Mask holds one truth value for each. Every
 * operation gives the same result on all three paths. These work on each lane by itself:
 *
 *   all(x)                   x in every lane
 *   add, subtract            wrap around at 256
 *   plus(a, b)               the signed sum, held between -128 and 127
 *   excess(a, b)             the unsigned difference, or 0 where b is the larger
 *   least, most, mean        unsigned; the mean is rounded up
 *   bit_and, bit_or, bit_xor
 *   shift_down(a, n)         a >> n
 *   look_up(table, i)        entry i % 16 of a table of 16 bytes, or 0 where i is 128 or more
 *   equal, greater           comparisons; greater is signed
 *   overlap(a, b)            where a and b have a bit in common
 *   has_bit(a, bit)          the same for one bit, given as a number
 *   both, either, but_not    m and n; m or n; m and not n
 *   pick(m, a, b)            a where m holds, and b elsewhere
 *   only(m, a)               a where m holds, and 0 elsewhere
 *   add_if(m, a, b)          add where m holds, and a elsewhere
 *   lane_bits(m)             a word with bit i set if m holds in lane i
 *   first_lane(bits)         the lowest bit that is set in such a word
 *   count_bits(bits)
 *
 * These see a Bytes as parts of PART bytes each:
 *
 *   zip_low, zip_high        in each part, the first or last 8 bytes of a and of b, in turns
 *   gather(memory, offsets)  part i from memory + offsets[i * PART]
 */
#ifndef FREECELL_LANES_VECTOR_H
#define FREECELL_LANES_VECTOR_H

#include <stdint.h>
#include <string.h>

#include "rounds.h"

#if defined(_MSC_VER) && !defined(__clang__)
#define INLINE static __forceinline
#define STAGE static __declspec(noinline)
#define UNROLLED
#define FOURFOLD
#define TWOFOLD
INLINE int first_lane(uint64_t bits) { return (int)_tzcnt_u64(bits); }
INLINE int count_bits(uint64_t bits) { return (int)__popcnt64(bits); }
#else
#define INLINE static inline __attribute__((always_inline))
#define STAGE static __attribute__((noinline)) /* compiled alone, it gets better registers */
#define UNROLLED _Pragma("GCC unroll 64")
#define FOURFOLD _Pragma("GCC unroll 4")
#define TWOFOLD _Pragma("GCC unroll 2")
INLINE int first_lane(uint64_t bits) { return __builtin_ctzll(bits); }
INLINE int count_bits(uint64_t bits) { return __builtin_popcountll(bits); }
#endif

enum { PART = 16 };

/* One lane of a Bytes, to read or to assign. */
#define LANE(bytes, lane) (((uint8_t *)&(bytes))[lane])

#if VECTOR_BITS == 512

enum { LANES = 64 };
typedef __m512i Bytes;
typedef __mmask64 Mask;

INLINE __m128i load_part(const void *part) { return _mm_loadu_si128((const __m128i *)part); }
INLINE Bytes all(int x) { return _mm512_set1_epi32((int)fc_repeated[x & 255]); }
INLINE Bytes add(Bytes a, Bytes b) { return _mm512_add_epi8(a, b); }
INLINE Bytes subtract(Bytes a, Bytes b) { return _mm512_sub_epi8(a, b); }
INLINE Bytes plus(Bytes a, Bytes b) { return _mm512_adds_epi8(a, b); }
INLINE Bytes excess(Bytes a, Bytes b) { return _mm512_subs_epu8(a, b); }
INLINE Bytes least(Bytes a, Bytes b) { return _mm512_min_epu8(a, b); }
INLINE Bytes most(Bytes a, Bytes b) { return _mm512_max_epu8(a, b); }
INLINE Bytes mean(Bytes a, Bytes b) { return _mm512_avg_epu8(a, b); }
INLINE Bytes bit_and(Bytes a, Bytes b) { return _mm512_and_si512(a, b); }
INLINE Bytes bit_or(Bytes a, Bytes b) { return _mm512_or_si512(a, b); }
INLINE Bytes bit_xor(Bytes a, Bytes b) { return _mm512_xor_si512(a, b); }
INLINE Bytes shift_down(Bytes a, int n) { return bit_and(_mm512_srli_epi16(a, n), all(255 >> n)); }
INLINE Bytes look_up(const int8_t *table, Bytes i) {
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(load_part(table)), i);
}
INLINE Mask equal(Bytes a, Bytes b) { return _mm512_cmpeq_epi8_mask(a, b); }
INLINE Mask greater(Bytes a, Bytes b) { return _mm512_cmpgt_epi8_mask(a, b); }
INLINE Mask overlap(Bytes a, Bytes b) { return _mm512_test_epi8_mask(a, b); }
INLINE Mask has_bit(Bytes a, int bit) { return overlap(a, all(bit)); }
INLINE Mask both(Mask m, Mask n) { return _kand_mask64(m, n); }
INLINE Mask either(Mask m, Mask n) { return _kor_mask64(m, n); }
INLINE Mask but_not(Mask m, Mask n) { return _kandn_mask64(n, m); }
INLINE Bytes pick(Mask m, Bytes a, Bytes b) { return _mm512_mask_blend_epi8(m, b, a); }
INLINE Bytes only(Mask m, Bytes a) { return _mm512_maskz_mov_epi8(m, a); }
INLINE Bytes add_if(Mask m, Bytes a, Bytes b) { return _mm512_mask_add_epi8(a, m, a, b); }
INLINE uint64_t lane_bits(Mask m) { return m; }
INLINE Bytes zip_low(Bytes a, Bytes b) { return _mm512_unpacklo_epi8(a, b); }
INLINE Bytes zip_high(Bytes a, Bytes b) { return _mm512_unpackhi_epi8(a, b); }
INLINE Bytes gather(const uint8_t *memory, const uint32_t *offsets) {
    Bytes parts = _mm512_castsi128_si512(load_part(memory + offsets[0]));
    parts = _mm512_inserti32x4(parts, load_part(memory + offsets[PART]), 1);
    parts = _mm512_inserti32x4(parts, load_part(memory + offsets[2 * PART]), 2);
    return _mm512_inserti32x4(parts, load_part(memory + offsets[3 * PART]), 3);
}

#elif VECTOR_BITS == 256

enum { LANES = 32 };
typedef __m256i Bytes;
typedef __m256i Mask; /* 255 where it holds, and 0 elsewhere */

INLINE __m128i load_part(const void *part) { return _mm_loadu_si128((const __m128i *)part); }
INLINE Bytes all(int x) { return _mm256_set1_epi32((int)fc_repeated[x & 255]); }
INLINE Bytes add(Bytes a, Bytes b) { return _mm256_add_epi8(a, b); }
INLINE Bytes subtract(Bytes a, Bytes b) { return _mm256_sub_epi8(a, b); }
INLINE Bytes plus(Bytes a, Bytes b) { return _mm256_adds_epi8(a, b); }
INLINE Bytes excess(Bytes a, Bytes b) { return _mm256_subs_epu8(a, b); }
INLINE Bytes least(Bytes a, Bytes b) { return _mm256_min_epu8(a, b); }
INLINE Bytes most(Bytes a, Bytes b) { return _mm256_max_epu8(a, b); }
INLINE Bytes mean(Bytes a, Bytes b) { return _mm256_avg_epu8(a, b); }
INLINE Bytes bit_and(Bytes a, Bytes b) { return _mm256_and_si256(a, b); }
INLINE Bytes bit_or(Bytes a, Bytes b) { return _mm256_or_si256(a, b); }
INLINE Bytes bit_xor(Bytes a, Bytes b) { return _mm256_xor_si256(a, b); }
INLINE Bytes shift_down(Bytes a, int n) { return bit_and(_mm256_srli_epi16(a, n), all(255 >> n)); }
INLINE Bytes look_up(const int8_t *table, Bytes i) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load_part(table)), i);
}
INLINE Mask equal(Bytes a, Bytes b) { return _mm256_cmpeq_epi8(a, b); }
INLINE Mask greater(Bytes a, Bytes b) { return _mm256_cmpgt_epi8(a, b); }
INLINE Mask overlap(Bytes a, Bytes b) {
    return bit_xor(equal(bit_and(a, b), _mm256_setzero_si256()), _mm256_set1_epi8(-1));
}
INLINE Mask but_not(Mask m, Mask n) { return _mm256_andnot_si256(n, m); }
INLINE Bytes pick(Mask m, Bytes a, Bytes b) { return _mm256_blendv_epi8(b, a, m); }
INLINE uint64_t lane_bits(Mask m) { return (uint32_t)_mm256_movemask_epi8(m); }
INLINE Bytes zip_low(Bytes a, Bytes b) { return _mm256_unpacklo_epi8(a, b); }
INLINE Bytes zip_high(Bytes a, Bytes b) { return _mm256_unpackhi_epi8(a, b); }
INLINE Bytes gather(const uint8_t *memory, const uint32_t *offsets) {
    Bytes first = _mm256_castsi128_si256(load_part(memory + offsets[0]));
    return _mm256_inserti128_si256(first, load_part(memory + offsets[PART]), 1);
}

#else /* The vector types of GCC and Clang, which they compile for any processor. */

enum { LANES = 16 };
typedef uint8_t Bytes __attribute__((vector_size(LANES)));
typedef int8_t SignedBytes __attribute__((vector_size(LANES)));
typedef Bytes Mask; /* 255 where it holds, and 0 elsewhere */

INLINE Bytes all(int x) { return (Bytes){0} + (uint8_t)x; }
INLINE Mask equal(Bytes a, Bytes b) { return (Mask)(a == b); }
INLINE Mask greater(Bytes a, Bytes b) { return (Mask)((SignedBytes)a > (SignedBytes)b); }
INLINE Mask overlap(Bytes a, Bytes b) { return (Mask)((a & b) != 0); }
INLINE Mask but_not(Mask m, Mask n) { return m & ~n; }
INLINE Bytes pick(Mask m, Bytes a, Bytes b) { return (a & m) | (b & ~m); }
INLINE Bytes add(Bytes a, Bytes b) { return a + b; }
INLINE Bytes subtract(Bytes a, Bytes b) { return a - b; }
INLINE Bytes bit_and(Bytes a, Bytes b) { return a & b; }
INLINE Bytes bit_or(Bytes a, Bytes b) { return a | b; }
INLINE Bytes bit_xor(Bytes a, Bytes b) { return a ^ b; }
INLINE Bytes shift_down(Bytes a, int n) { return a >> (uint8_t)n; }
INLINE Bytes mean(Bytes a, Bytes b) { return (a | b) - ((a ^ b) >> 1); }
#if defined(__aarch64__) /* C has no operator for these, but this processor has each. */
#include <arm_neon.h>
INLINE Bytes plus(Bytes a, Bytes b) { return (Bytes)vqaddq_s8((int8x16_t)a, (int8x16_t)b); }
INLINE Bytes least(Bytes a, Bytes b) { return (Bytes)vminq_u8((uint8x16_t)a, (uint8x16_t)b); }
INLINE Bytes most(Bytes a, Bytes b) { return (Bytes)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b); }
INLINE Bytes excess(Bytes a, Bytes b) { return (Bytes)vqsubq_u8((uint8x16_t)a, (uint8x16_t)b); }
INLINE Bytes zip_low(Bytes a, Bytes b) { return (Bytes)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b); }
INLINE Bytes zip_high(Bytes a, Bytes b) { return (Bytes)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b); }
INLINE Bytes look_up(const int8_t *table, Bytes i) {
    return (Bytes)vqtbl1q_s8(vld1q_s8(table), (uint8x16_t)(i & 0x8F));
}
#else
INLINE Bytes plus(Bytes a, Bytes b) {
    Mask overflows = greater(all(0), (a ^ (a + b)) & (b ^ (a + b)));
    return pick(overflows, greater(all(0), a) ^ 127, a + b);
}
INLINE Bytes least(Bytes a, Bytes b) { return pick((Mask)(a < b), a, b); }
INLINE Bytes most(Bytes a, Bytes b) { return pick((Mask)(a < b), b, a); }
INLINE Bytes excess(Bytes a, Bytes b) { return a - least(a, b); }
STAGE Bytes zip_from(int first, Bytes a, Bytes b) {
    Bytes zipped = a;
    for (int i = 0; i < LANES; i++) zipped[i] = (i % 2 ? b : a)[first + i / 2];
    return zipped;
}
INLINE Bytes zip_low(Bytes a, Bytes b) { return zip_from(0, a, b); }
INLINE Bytes zip_high(Bytes a, Bytes b) { return zip_from(LANES / 2, a, b); }
STAGE Bytes look_up(const int8_t *table, Bytes i) {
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
INLINE Bytes gather(const uint8_t *memory, const uint32_t *offsets) {
    Bytes part;
    memcpy(&part, memory + offsets[0], PART);
    return part;
}

#endif

#if VECTOR_BITS != 512 /* Where a Mask is itself a Bytes, the rest follows from the above. */
INLINE Mask has_bit(Bytes a, int bit) { return equal(bit_and(a, all(bit)), all(bit)); }
INLINE Mask both(Mask m, Mask n) { return bit_and(m, n); }
INLINE Mask either(Mask m, Mask n) { return bit_or(m, n); }
INLINE Bytes only(Mask m, Bytes a) { return bit_and(m, a); }
INLINE Bytes add_if(Mask m, Bytes a, Bytes b) { return add(a, only(m, b)); }
#endif

#endif
