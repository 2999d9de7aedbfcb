/* The small neural networks that score states for the beam. They use whole numbers only, so every
   machine gets the same scores. The loops are in C for the sake of its vector types;
   network.pxd says what the numbers mean. */
#ifndef FREECELL_NETWORK_H
#define FREECELL_NETWORK_H

#include "shorten/abreast.h"

#define FC_FEATURES 62
#define FC_UNITS 16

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

static inline int32_t fc_run_network(
    const fc_network *network, const int16_t *outputs, const int16_t *features
) {
    int16_t units[FC_UNITS];
    int32_t score = 0;
    for (int u = 0; u < FC_UNITS; u += FC_COUNTS) {
        fc_counts even = {0}, odd = {0}; /* two sums, so that neither waits for the other */
#pragma GCC unroll 32
        for (int i = 0; i < FC_FEATURES; i += 2) {
            even += fc_load_counts(&network->inputs[i][u]) * (uint16_t)features[i];
            odd += fc_load_counts(&network->inputs[i + 1][u]) * (uint16_t)features[i + 1];
        }
        fc_store_counts(&units[u], even + odd);
    }
    for (int u = 0; u < FC_UNITS; u++) {
        int16_t active = units[u] > 0 ? units[u] : 0;
        score += active * outputs[u];
    }
    return score;
}

#endif
