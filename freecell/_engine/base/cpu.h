/* The sets of instructions that the engine is compiled for, and which of them a processor has.
 *
 * The compiler is given no flag for a processor, so the code runs on any of its family. A source
 * file that needs more wraps its code in FC_BEGIN_AVX2 or FC_BEGIN_AVX512 and FC_END_TARGET, and
 * is called only where fc_detect_cpu() allows. Results are the same whichever code runs.
 */
#ifndef FREECELL_CPU_H
#define FREECELL_CPU_H

typedef enum { FC_BASELINE, FC_AVX2, FC_AVX512 } FcCpu;

/* The level in use: the processor's, capped by FREECELL_CPU. It is set once, at import. */
extern FcCpu fc_cpu;

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define FC_X86_64 1
#else
#define FC_X86_64 0
#endif

#define FC_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define FC_BEGIN_TARGET(features) \
    FC_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define FC_END_TARGET FC_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define FC_BEGIN_TARGET(features) FC_PRAGMA(GCC push_options) FC_PRAGMA(GCC target(features))
#define FC_END_TARGET FC_PRAGMA(GCC pop_options)
#else /* MSVC compiles any intrinsic without being asked. */
#define FC_BEGIN_TARGET(features)
#define FC_END_TARGET
#endif
#define FC_BEGIN_AVX2 FC_BEGIN_TARGET("popcnt,lzcnt,bmi,bmi2,avx2")
#define FC_BEGIN_AVX512 FC_BEGIN_TARGET("popcnt,lzcnt,bmi,bmi2,avx2,avx512f,avx512bw")

FcCpu fc_detect_cpu(void);

#endif
