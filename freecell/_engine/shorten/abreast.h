/* Values side by side in one register: sets of cards for several columns, or small counts. C's
   operators work on all of them at once, and take a single value as that value in every place. */
#ifndef FREECELL_ABREAST_H
#define FREECELL_ABREAST_H

#include <stdint.h>
#include <string.h>

#if !defined(__GNUC__)
#define FC_REGISTER
#elif defined(FC_HAS_AVX2)
#define FC_REGISTER __attribute__((vector_size(32)))
#else
#define FC_REGISTER __attribute__((vector_size(16)))
#endif

typedef uint64_t fc_abreast FC_REGISTER;
typedef uint16_t fc_counts FC_REGISTER; /* unsigned, since their sums may wrap round on the way */

enum {
    FC_ABREAST = sizeof(fc_abreast) / sizeof(uint64_t),
    FC_COUNTS = sizeof(fc_counts) / sizeof(uint16_t)
};

static inline fc_abreast fc_load_abreast(const uint64_t *sets) {
    fc_abreast abreast;
    memcpy(&abreast, sets, sizeof(abreast));
    return abreast;
}

static inline void fc_store_abreast(uint64_t *sets, fc_abreast abreast) {
    memcpy(sets, &abreast, sizeof(abreast));
}

static inline fc_abreast fc_everywhere(uint64_t set) {
    fc_abreast none = {0};
    return none | set;
}

/* Each set whose test is not empty, and empty sets in the other places. */
static inline fc_abreast fc_where_any(fc_abreast tests, fc_abreast sets) {
#if defined(__GNUC__)
    return sets & (fc_abreast)(tests != 0);
#else
    return tests ? sets : 0;
#endif
}

/* The union of the sets. */
static inline uint64_t fc_join_abreast(fc_abreast abreast) {
    uint64_t sets[FC_ABREAST], all = 0;
    fc_store_abreast(sets, abreast);
    for (int i = 0; i < FC_ABREAST; i++) all |= sets[i];
    return all;
}

static inline fc_counts fc_load_counts(const int16_t *numbers) {
    fc_counts counts;
    memcpy(&counts, numbers, sizeof(counts));
    return counts;
}

static inline void fc_store_counts(int16_t *numbers, fc_counts counts) {
    memcpy(numbers, &counts, sizeof(counts));
}

#endif
