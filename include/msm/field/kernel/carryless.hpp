// Products of polynomials over GF(2), a limb at a time. A `pair` is two limbs, and a `word` is one, in whatever type
// the kernel works on.
#pragma once

#include <cstring>
#include <msm/base/cpu.hpp>
#include <msm/base/limb.hpp>

namespace msm::inline MSM_ABI::detail {

struct portable_carryless {
  using word = limb;
  using pair = double_limb;

  MSM_INLINE static constexpr word load(const limb& x) { return x; }
  // The limb where `lower` and the pair one limb above it overlap.
  MSM_INLINE static constexpr word overlap(pair lower, pair upper) {
    return static_cast<limb>(lower >> limb_bits ^ upper);
  }
  MSM_INLINE static constexpr void store(limb* two, word low, word high) {
    two[0] = low;
    two[1] = high;
  }

  // Integer products of bits that lie `gap` apart. Fewer than 2^gap of them meet in any place, so no carry reaches the
  // next place that is kept.
  static constexpr pair product(word a, word b) {
    constexpr std::size_t gap = limb_bits == 64 ? 5 : 4;
    constexpr pair comb = [] {
      pair teeth = 0;
      for (std::size_t i = 0; i < 2 * limb_bits; i += gap) teeth |= pair{1} << i;
      return teeth;
    }();
    pair sum = 0;
    MSM_UNROLL
    for (std::size_t place = 0; place < gap; ++place) {
      pair part = 0;
      MSM_UNROLL
      for (std::size_t i = 0; i < gap; ++i) {
        part ^= pair{a & static_cast<limb>(comb << i)} * (b & static_cast<limb>(comb << (place + gap - i) % gap));
      }
      sum |= part & comb << place;
    }
    return sum;
  }

  // Squaring puts a zero after each bit.
  static constexpr pair square(word a) {
    const auto spread = [](limb half) {
      MSM_UNROLL
      for (std::size_t shift = limb_bits / 4; shift > 0; shift /= 2) {
        half = (half | half << shift) & (~limb{0} / ((limb{1} << shift) + 1));
      }
      return half;
    };
    return pair{spread(a >> limb_bits / 2)} << limb_bits | spread(a & ~limb{0} >> limb_bits / 2);
  }

  // For a public factor with few bits.
  MSM_INLINE static constexpr pair sparse_product(word a, limb factor) {
    pair sum = 0;
    for (; factor != 0; factor &= factor - 1) sum ^= pair{a} << std::countr_zero(factor);
    return sum;
  }
};

#if MSM_X86_64
// A word is the low half of a vector register; its high half is never read.
struct pclmul_carryless {
  using pair [[gnu::vector_size(16)]] = limb;
  using word = pair;

  MSM_INLINE static word load(const limb& x) { return pair{x, 0}; }
  MSM_INLINE static word overlap(pair lower, pair upper) { return __builtin_shufflevector(lower, lower, 1, 1) ^ upper; }
  MSM_INLINE static void store(limb* two, word low, word high) {
    const pair both = __builtin_shufflevector(low, high, 0, 2);
    std::memcpy(two, &both, sizeof both);
  }

  // In a program built for AVX, the older encoding would be slow on some processors.
  MSM_INLINE static pair product(word a, word b) {
#ifdef __AVX__
    __asm__("vpclmulqdq {$0, %1, %0, %0|%0, %0, %1, 0}" : "+x"(a) : "x"(b));
#else
    __asm__("pclmulqdq {$0, %1, %0|%0, %1, 0}" : "+x"(a) : "x"(b));
#endif
    return a;
  }
  MSM_INLINE static pair square(word a) { return product(a, a); }
  MSM_INLINE static pair sparse_product(word a, limb factor) { return product(a, pair{factor, 0}); }
};

using native_carryless = pclmul_carryless;
MSM_INLINE bool has_native_carryless() { return has_pclmul; }
#else
using native_carryless = portable_carryless;
constexpr bool has_native_carryless() { return true; }
#endif

}  // namespace msm::inline MSM_ABI::detail
