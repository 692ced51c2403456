// Build switches, and the inline namespace that keeps differently built code apart.
#pragma once

#ifndef MSM_LIMB_BITS
#ifdef __SIZEOF_INT128__
#define MSM_LIMB_BITS 64
#else
#define MSM_LIMB_BITS 32
#endif
#endif

#if MSM_LIMB_BITS != 32 && MSM_LIMB_BITS != 64
#error "msm: MSM_LIMB_BITS must be 32 or 64"
#endif

// MemorySanitizer cannot follow a value through assembly, so its builds have none.
#ifdef __has_feature
#if __has_feature(memory_sanitizer)
#define MSM_MEMORY_SANITIZER 1
#endif
#endif
#ifndef MSM_MEMORY_SANITIZER
#define MSM_MEMORY_SANITIZER 0
#endif

#if defined(__x86_64__) && defined(__LP64__) && MSM_LIMB_BITS == 64 && !defined(MSM_PORTABLE)
#define MSM_X86_64 (!MSM_MEMORY_SANITIZER)
#define MSM_LANES 1
#elif defined(MSM_EMULATE_LANES)
#define MSM_X86_64 0
#define MSM_LANES 1
#else
#define MSM_X86_64 0
#define MSM_LANES 0
#endif

#if defined(MSM_EMULATE_LANES) && MSM_LIMB_BITS != 64
#error "msm: MSM_EMULATE_LANES needs 64-bit limbs"
#endif

#ifdef MSM_EMULATE_LANES
#define MSM_ABI_LANES _twin
#else
#define MSM_ABI_LANES
#endif

#if !MSM_X86_64
#define MSM_ABI_KERNEL portable
#elif defined(MSM_ASSUME_ADX)
#define MSM_ABI_KERNEL adx
#else
#define MSM_ABI_KERNEL x86
#endif

#ifdef __cpp_exceptions
#define MSM_ABI_FAILURE throws
#else
#define MSM_ABI_FAILURE traps
#endif

#define MSM_ABI_PASTE(kernel, lanes, bits, failure) v1_##kernel##lanes##_##bits##_##failure
#define MSM_ABI_NAME(kernel, lanes, bits, failure) MSM_ABI_PASTE(kernel, lanes, bits, failure)
#define MSM_ABI MSM_ABI_NAME(MSM_ABI_KERNEL, MSM_ABI_LANES, MSM_LIMB_BITS, MSM_ABI_FAILURE)

// Forced inlining without optimisation only makes stack frames huge.
#ifdef __OPTIMIZE__
#define MSM_INLINE [[gnu::always_inline]] inline
#define MSM_INLINE_LAMBDA __attribute__((always_inline))
#else
#define MSM_INLINE inline
#define MSM_INLINE_LAMBDA
#endif

#define MSM_NOINLINE [[gnu::noinline]]

// For loops over limbs, which stay in registers only when every index is a constant. The twin of the lanes is not
// for speed, and compiles sooner without it.
#ifdef MSM_EMULATE_LANES
#define MSM_UNROLL
#elif defined(__clang__)
#define MSM_UNROLL _Pragma("clang loop unroll(full)")
#else
#define MSM_UNROLL _Pragma("GCC unroll 40")
#endif
