/* Asks the processor which instructions it has. The bits are those of Intel's manual for CPUID. */

#include <stdint.h>

#include "base/cpu.h"

#if FC_X86_64

#if defined(_MSC_VER)
#include <intrin.h>
#else
#include <cpuid.h>
#endif

enum { EAX, EBX, ECX, EDX };

static uint32_t cpuid(uint32_t leaf, int output) {
    uint32_t words[4];
#if defined(_MSC_VER)
    __cpuidex((int *)words, (int)leaf, 0);
#else
    __cpuid_count(leaf, 0, words[EAX], words[EBX], words[ECX], words[EDX]);
#endif
    return words[output];
}

/* The sets of registers that the operating system saves when it switches threads. */
static uint32_t saved_registers(void) {
#if defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static int has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

FcCpu fc_detect_cpu(void) {
    const uint32_t popcnt = 1u << 23, xgetbv = 1u << 27, avx = 1u << 28, lzcnt = 1u << 5;
    const uint32_t bmi = 1u << 3, avx2 = 1u << 5, bmi2 = 1u << 8;
    const uint32_t avx512f = 1u << 16, avx512bw = 1u << 30;
    const uint32_t avx_registers = 0x06, avx512_registers = 0xE6;

    if (cpuid(0, EAX) < 7 || !has_all(cpuid(1, ECX), popcnt | xgetbv | avx)) return FC_BASELINE;
    uint32_t features = cpuid(7, EBX), saved = saved_registers();
    if (!has_all(features, bmi | avx2 | bmi2) || !has_all(saved, avx_registers) ||
        !has_all(cpuid(0x80000001, ECX), lzcnt))
        return FC_BASELINE;
    if (!has_all(features, avx512f | avx512bw) || !has_all(saved, avx512_registers)) return FC_AVX2;
    return FC_AVX512;
}

#else

FcCpu fc_detect_cpu(void) { return FC_BASELINE; }

#endif
