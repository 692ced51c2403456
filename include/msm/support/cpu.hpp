// What the processor offers, read once.
#pragma once

#include <msm/support/lanes.hpp>
#include <string_view>

#if MSM_AARCH64 && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace msm::inline MSM_ABI {

#if MSM_X86_64
namespace detail {

#ifdef MSM_ASSUME_ADX
inline constexpr bool has_adx = true;
#else
// Older compilers' own test does not know ADX, and clang's <cpuid.h> fails under -masm=intel. A processor with BMI2 has
// leaf 7. Not inlined, since a caller may keep its frame in rbx.
MSM_NOINLINE inline bool detect_adx() noexcept {
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("bmi2")) return false;
  constexpr unsigned adx = 1U << 19;
  unsigned leaf = 7;
  unsigned subleaf = 0;
  unsigned features = 0;
  __asm__("cpuid" : "+a"(leaf), "=b"(features), "+c"(subleaf) : : "rdx");
  return (features & adx) != 0;
}

// Code that runs before this is initialised reads false, and gets the same answers more slowly.
[[gnu::visibility("hidden")]] inline const bool has_adx = detect_adx();
#endif

// The compiler's own test also asks whether the operating system saves the registers.
[[gnu::visibility("hidden")]] inline const bool has_avx2 = (__builtin_cpu_init(), __builtin_cpu_supports("avx2"));
[[gnu::visibility("hidden")]] inline const bool has_carryless =
    (__builtin_cpu_init(), __builtin_cpu_supports("pclmul"));
// AMD's processors from Zen 5 on, the first with this extension, start two products of 512 bits in each cycle.
[[gnu::visibility("hidden")]] inline const bool has_double_vectors =
    (__builtin_cpu_init(), __builtin_cpu_is("amd") && __builtin_cpu_supports("avx512vp2intersect"));

}  // namespace detail
#elif MSM_AARCH64
namespace detail {

// PMULL comes with the AES extension. Only Linux is asked; elsewhere the build's target says. Not every C library
// defines HWCAP_PMULL.
#ifdef __linux__
inline constexpr unsigned long hwcap_pmull = 1UL << 4;
[[gnu::visibility("hidden")]] inline const bool has_carryless = (getauxval(AT_HWCAP) & hwcap_pmull) != 0;
#elif defined(__ARM_FEATURE_AES)
inline constexpr bool has_carryless = true;
#else
inline constexpr bool has_carryless = false;
#endif

}  // namespace detail
#endif

// Names the field kernels in use.
inline std::string_view backend() {
#ifdef MSM_EMULATE_LANES
#define MSM_WITH_LANES(name) {name, name ", emulated AVX2 lanes", name ", emulated IFMA lanes"}
#else
#define MSM_WITH_LANES(name) {name, name ", AVX2 lanes", name ", IFMA lanes"}
#endif
#if MSM_X86_64
  static constexpr const char* names[][3] = {MSM_WITH_LANES("x86-64, portable products"),
                                             MSM_WITH_LANES("x86-64 mulx/adx"),
                                             MSM_WITH_LANES("x86-64, portable products, AVX2 scans"),
                                             MSM_WITH_LANES("x86-64 mulx/adx, AVX2 scans"),
                                             MSM_WITH_LANES("x86-64, portable products, PCLMULQDQ"),
                                             MSM_WITH_LANES("x86-64 mulx/adx, PCLMULQDQ"),
                                             MSM_WITH_LANES("x86-64, portable products, AVX2 scans, PCLMULQDQ"),
                                             MSM_WITH_LANES("x86-64 mulx/adx, AVX2 scans, PCLMULQDQ")};
  const int row = (detail::has_adx ? 1 : 0) + (detail::has_avx2 ? 2 : 0) + (detail::has_carryless ? 4 : 0);
#elif MSM_AARCH64
  static constexpr const char* names[][3] = {MSM_WITH_LANES("AArch64 mul/umulh"),
                                             MSM_WITH_LANES("AArch64 mul/umulh, PMULL")};
  const int row = detail::has_carryless ? 1 : 0;
#elif MSM_UMAAL || MSM_THUMB
  static constexpr const char* names[][3] = {{MSM_UMAAL ? "Thumb-2 UMAAL" : "Thumb, 16-bit pieces"}};
  const int row = 0;
#else
  static constexpr const char* names[][3] = {MSM_WITH_LANES("portable, 32-bit limbs"),
                                             MSM_WITH_LANES("portable, 64-bit limbs")};
  const int row = MSM_LIMB_BITS == 64 ? 1 : 0;
#endif
#undef MSM_WITH_LANES
  return names[row][static_cast<int>(lanes_in_use())];
}

}  // namespace msm::inline MSM_ABI
