/* The playouts for x86-64 processors with AVX-512: 64 games at once. */

#include "base/cpu.h"

#if FC_X86_64
#include <immintrin.h>
FC_BEGIN_AVX512
#define VECTOR_BITS 512
#include "loop.h"

void fc_play_avx512(FcDeals *deals, const FcPolicy *policy) { play(deals, policy); }
FC_END_TARGET
#endif
