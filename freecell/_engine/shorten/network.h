/* The small neural networks that score states for the beam. They use whole numbers only, so every
   machine gets the same scores. The loops are in C for the sake of its vector types;
   network.pxd says what the numbers mean. */
#ifndef FREECELL_NETWORK_H
#define FREECELL_NETWORK_H

#include <stdint.h>
#include <string.h>

#define FC_FEATURES 84
#define FC_UNITS 32

typedef struct {
    int16_t inputs[FC_FEATURES][FC_UNITS];
    int16_t early[FC_UNITS + 1];
    int16_t late[FC_UNITS + 1];
} fc_network;

static const fc_network fc_freecell_network = {
#include "shorten/weights/freecell.h"
};
static const fc_network fc_relatives_network = {
#include "shorten/weights/relatives.h"
};
static const fc_network fc_runs_network = {
#include "shorten/weights/runs.h"
};

/* As many units as one register holds. Their sums may wrap round on the way. */
#if !defined(__GNUC__)
typedef int16_t fc_units;
#elif defined(FC_HAS_AVX2)
typedef uint16_t fc_units __attribute__((vector_size(32)));
#else
typedef uint16_t fc_units __attribute__((vector_size(16)));
#endif

static inline int32_t fc_run_network(
    const fc_network *network, const int16_t *outputs, const int16_t *features
) {
    enum { REGISTERS = FC_UNITS * sizeof(int16_t) / sizeof(fc_units) };
    fc_units sums[REGISTERS] = {0}, weights;
    int16_t units[FC_UNITS];
    int32_t score = 0;
#pragma GCC unroll 4
    for (int i = 0; i < FC_FEATURES; i++) {
#pragma GCC unroll 4
        for (int r = 0; r < REGISTERS; r++) {
            memcpy(&weights, network->inputs[i] + r * FC_UNITS / REGISTERS, sizeof(weights));
            sums[r] += weights * (uint16_t)features[i];
        }
    }
    memcpy(units, sums, sizeof(units));
    for (int u = 0; u < FC_UNITS; u++) {
        int16_t active = units[u] > 0 ? units[u] : 0;
        score += active * outputs[u];
    }
    return score;
}

#endif
