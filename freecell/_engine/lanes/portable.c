/* The search in lanes for any processor: 16 games at once. */

#include "rounds.h"

#define ONE(x) (x) * 0x01010101u
#define FOUR(x) ONE(x), ONE(x + 1), ONE(x + 2), ONE(x + 3)
#define SIXTEEN(x) FOUR(x), FOUR(x + 4), FOUR(x + 8), FOUR(x + 12)
#define SIXTY_FOUR(x) SIXTEEN(x), SIXTEEN(x + 16), SIXTEEN(x + 32), SIXTEEN(x + 48)
const uint32_t fc_repeated[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128), SIXTY_FOUR(192)};

#if defined(__GNUC__) || defined(__clang__)
#define VECTOR_BITS 128
#include "loop.h"

void fc_round_portable(FcRound *round) { run_round(round); }
#else
/* This compiler has no vector types, so every deal is left for the other searches. */
void fc_round_portable(FcRound *round) {}
#endif
