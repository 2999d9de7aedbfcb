/* The C that Cython generates from _core.pyx, compiled for any processor. */

#include "base/cpu.h"

#if !(FC_X86_64 && defined(FC_QUICK_BUILD))
#define PyInit__core fc_init_baseline
#include "_core.c"
#endif
