/* Sets of cards for several columns, side by side in one register. C's bitwise operators work on
   all of them at once, and take a single set as that set in every place. */
#ifndef FREECELL_ABREAST_H
#define FREECELL_ABREAST_H

#include <stdint.h>
#include <string.h>

#if !defined(__GNUC__)
typedef uint64_t fc_abreast;
#elif defined(FC_HAS_AVX2)
typedef uint64_t fc_abreast __attribute__((vector_size(32)));
#else
typedef uint64_t fc_abreast __attribute__((vector_size(16)));
#endif

enum { FC_ABREAST = sizeof(fc_abreast) / sizeof(uint64_t) };

static inline fc_abreast fc_load_abreast(const uint64_t *sets) {
    fc_abreast abreast;
    memcpy(&abreast, sets, sizeof(abreast));
    return abreast;
}

static inline void fc_store_abreast(uint64_t *sets, fc_abreast abreast) {
    memcpy(sets, &abreast, sizeof(abreast));
}

#endif
