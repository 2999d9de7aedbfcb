/* The playouts for any processor: 16 games at once. */

#include "playout.h"

#if defined(__GNUC__) || defined(__clang__)
#define VECTOR_BITS 128
#include "loop.h"

void fc_play_portable(FcDeals *deals, const FcPolicy *policy) { play(deals, policy); }
#else
/* This compiler has no vector types, so every deal is left pending for the searches. */
void fc_play_portable(FcDeals *deals, const FcPolicy *policy) {}
#endif
