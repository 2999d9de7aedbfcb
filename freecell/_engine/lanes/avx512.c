/* The search in lanes for x86-64 processors with AVX-512: 64 games at once. */

#include "base/cpu.h"

#if FC_X86_64
#include <immintrin.h>
FC_BEGIN_AVX512
#define VECTOR_BITS 512
#include "loop.h"

void fc_round_avx512(FcRound *round) { run_round(round); }
FC_END_TARGET
#endif
