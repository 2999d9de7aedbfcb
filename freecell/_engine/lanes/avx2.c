/* The search in lanes for x86-64 processors with AVX2: 32 games at once. */

#include "base/cpu.h"

#if FC_X86_64
#include <immintrin.h>
FC_BEGIN_AVX2
#define VECTOR_BITS 256
#include "loop.h"

void fc_round_avx2(FcRound *round) { run_round(round); }
FC_END_TARGET
#endif
