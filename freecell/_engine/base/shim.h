/* What Cython cannot say portably: bit intrinsics, 64-bit constants and a clock. */
#ifndef FREECELL_SHIM_H
#define FREECELL_SHIM_H

#include <stdint.h>

#define FC_ONE UINT64_C(1)
#define FC_ACES UINT64_C(0x0001000100010001)
#define FC_DECK UINT64_C(0x1FFF1FFF1FFF1FFF)
#define FC_BYTES UINT64_C(0x0101010101010101)
#define FC_LOW_HALF UINT64_C(0x00000000FFFFFFFF)
#define FC_MIX_A UINT64_C(0x9E3779B97F4A7C15)
#define FC_MIX_B UINT64_C(0xD6E8FEB86659FD93)

/* The cards of bits.pxd in deck order: by rank, then clubs, diamonds, hearts, spades. */
#define FC_RANK(r) r, 16 + r, 48 + r, 32 + r
static const uint8_t fc_deck_order[52] = {
    FC_RANK(0), FC_RANK(1), FC_RANK(2), FC_RANK(3), FC_RANK(4), FC_RANK(5), FC_RANK(6),
    FC_RANK(7), FC_RANK(8), FC_RANK(9), FC_RANK(10), FC_RANK(11), FC_RANK(12),
};

#if defined(_MSC_VER)
#include <intrin.h>
static inline int fc_lowest(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
static inline int fc_highest(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
#define fc_prefetch(address) ((void)(address))
#else
#define fc_lowest(x) __builtin_ctzll(x)
#define fc_highest(x) (63 - __builtin_clzll(x))
/* Without the asm, GCC takes a function that only prefetches to do nothing, and drops its calls. */
#define fc_prefetch(address) do { __builtin_prefetch(address); __asm__ volatile(""); } while (0)
#endif

#if defined(_MSC_VER) && defined(FC_HAS_AVX2)
#define fc_count(x) ((int)__popcnt64(x))
#elif defined(_MSC_VER) || (defined(__x86_64__) && !defined(FC_HAS_AVX2))
/* The first x86-64 processors cannot count bits, so add them up in pairs, fours and bytes. */
static inline int fc_count(uint64_t x) {
    x -= x >> 1 & 0x55 * FC_BYTES;
    x = (x & 0x33 * FC_BYTES) + (x >> 2 & 0x33 * FC_BYTES);
    return (int)(((x + (x >> 4)) & 0x0F * FC_BYTES) * FC_BYTES >> 56);
}
#else
#define fc_count(x) __builtin_popcountll(x)
#endif

static inline int fc_disjoint(const uint64_t *sets, uint64_t a, uint64_t b, uint64_t c,
                              uint64_t d) {
#if defined(__GNUC__) && defined(FC_HAS_AVX2)
    typedef uint64_t Four __attribute__((vector_size(32), aligned(8), may_alias));
    typedef double Signs __attribute__((vector_size(32)));
    return __builtin_ia32_movmskpd256((Signs)((*(const Four *)sets & (Four){a, b, c, d}) == 0));
#else
    return !(sets[0] & a) + 2 * !(sets[1] & b) + 4 * !(sets[2] & c) + 8 * !(sets[3] & d);
#endif
}

#if defined(_WIN32)
/* windows.h is left out, because it defines common words such as "near" as macros. */
__declspec(dllimport) unsigned long long __stdcall GetTickCount64(void);
static inline double fc_seconds(void) { return (double)GetTickCount64() / 1e3; }
#else
#include <time.h>
static inline double fc_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
#endif

/* Pages that go back to the system when they are freed. glibc's malloc keeps a freed block of up
   to 32 MiB for the thread that used it; elsewhere there is no need for them. */
#if defined(__GLIBC__)
#include <sys/mman.h>
#define FC_MAPS_PAGES 1
static inline void *fc_map_pages(void *old, size_t old_size, size_t size) {
    void *data = old ? mremap(old, old_size, size, MREMAP_MAYMOVE)
                     : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED) return NULL;
    madvise(data, size, MADV_HUGEPAGE); /* far fewer page faults, where the system agrees */
    return data;
}
#define fc_unmap_pages(data, size) munmap(data, size)
#else
#define FC_MAPS_PAGES 0
#define fc_map_pages(old, old_size, size) NULL
#define fc_unmap_pages(data, size) ((void)0)
#endif

/* A flag that one thread raises and others read. */
#if defined(_MSC_VER)
#define fc_raise_flag(flag) (*(volatile int *)(flag) = 1)
#define fc_flag_is_up(flag) (*(volatile int *)(flag))
#else
#define fc_raise_flag(flag) __atomic_store_n(flag, 1, __ATOMIC_RELAXED)
#define fc_flag_is_up(flag) __atomic_load_n(flag, __ATOMIC_RELAXED)
#endif

#endif
