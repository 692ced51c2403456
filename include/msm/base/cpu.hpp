// What the processor offers, read once.
#pragma once

#include <msm/base/config.hpp>
#include <string_view>

#if MSM_X86_64
#include <cpuid.h>
#endif

namespace msm::inline MSM_ABI {

#if MSM_X86_64
namespace detail {

#ifdef MSM_ASSUME_ADX
inline constexpr bool has_adx = true;
#else
inline bool detect_adx() noexcept {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & bit_BMI2) != 0 && (ebx & bit_ADX) != 0;
}

// Code that runs before this is initialised reads false, and gets the same answers more slowly.
[[gnu::visibility("hidden")]] inline const bool has_adx = detect_adx();
#endif

// The compiler's own test also asks whether the operating system saves the registers.
[[gnu::visibility("hidden")]] inline const bool has_avx2 = (__builtin_cpu_init(), __builtin_cpu_supports("avx2"));
[[gnu::visibility("hidden")]] inline const bool has_pclmul = (__builtin_cpu_init(), __builtin_cpu_supports("pclmul"));

}  // namespace detail
#endif

// Names the field kernels in use.
inline std::string_view backend() {
#if MSM_X86_64
  constexpr std::string_view names[] = {"x86-64, portable products",
                                        "x86-64 mulx/adx",
                                        "x86-64, portable products, AVX2 scans",
                                        "x86-64 mulx/adx, AVX2 scans",
                                        "x86-64, portable products, PCLMULQDQ",
                                        "x86-64 mulx/adx, PCLMULQDQ",
                                        "x86-64, portable products, AVX2 scans, PCLMULQDQ",
                                        "x86-64 mulx/adx, AVX2 scans, PCLMULQDQ"};
  return names[(detail::has_adx ? 1 : 0) + (detail::has_avx2 ? 2 : 0) + (detail::has_pclmul ? 4 : 0)];
#else
  return MSM_LIMB_BITS == 64 ? "portable, 64-bit limbs" : "portable, 32-bit limbs";
#endif
}

}  // namespace msm::inline MSM_ABI
