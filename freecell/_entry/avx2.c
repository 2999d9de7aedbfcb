/* The C that Cython generates from _core.pyx, compiled for x86-64 processors with AVX2. */

#include "base/cpu.h"

#if FC_X86_64
#define FC_HAS_AVX2
/* The names that the generated file exports must differ from those of the other copy. */
#define PyInit__core fc_init_avx2
#define __pyx_module_is_main_freecell___core fc_avx2_is_main
#define __Pyx_ApplySequenceOrMappingFlag fc_avx2_apply_flag
FC_BEGIN_AVX2
#include "_core.c"
FC_END_TARGET
#endif
