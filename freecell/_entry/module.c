/* The entry point of freecell._core. On x86-64 the extension holds two copies of the C that Cython
 * generates, one for any processor and one for those with AVX2, and this file starts one. */

#include <Python.h>
#include <stdlib.h>

#include "base/cpu.h"

PyMODINIT_FUNC fc_init_baseline(void);
PyMODINIT_FUNC fc_init_avx2(void);

FcCpu fc_cpu;

static const char *const LEVEL_NAMES[] = {"baseline", "avx2", "avx512"};

/* The highest level that FREECELL_CPU allows, or -1 with an exception set. */
static int allowed_level(void) {
    const char *name = getenv("FREECELL_CPU");
    if (name == NULL || *name == '\0') return FC_AVX512;
    for (int level = FC_BASELINE; level <= FC_AVX512; level++)
        if (PyOS_mystricmp(name, LEVEL_NAMES[level]) == 0) return level;
    PyErr_Format(PyExc_ValueError, "FREECELL_CPU must be baseline, avx2 or avx512, not '%.40s'",
                 name);
    return -1;
}

PyMODINIT_FUNC PyInit__core(void) {
    int allowed = allowed_level(), present = fc_detect_cpu();
    if (allowed < 0) return NULL;
    fc_cpu = (FcCpu)(present < allowed ? present : allowed);
#if !FC_X86_64
    return fc_init_baseline();
#elif defined(FC_QUICK_BUILD)
    if (present >= FC_AVX2) return fc_init_avx2();
    PyErr_SetString(PyExc_ImportError, "a build with FREECELL_QUICK_BUILD=1 needs AVX2");
    return NULL;
#else
    return fc_cpu >= FC_AVX2 ? fc_init_avx2() : fc_init_baseline();
#endif
}
