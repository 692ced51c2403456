// The Jacobi symbol, by the binary algorithm. It takes no product, so it is cheap enough for the compiler.
#pragma once

#include <msm/bigint/arithmetic.hpp>
#include <utility>

namespace msm::inline MSM_ABI::detail {

// (a/n) for an odd n. If n is prime, it is 1 for a square, −1 for a non-square, and 0 for a multiple of n.
template <std::size_t N>
constexpr int jacobi_vartime(limbs<N> a, limbs<N> n) {
  int sign = 1;
  while (bit_length_vartime(a) != 0) {
    // (2/n) = −1 for n ≡ ±3 (mod 8).
    const std::size_t twos = trailing_zeros_vartime(a);
    a = shift_right(a, twos);
    if (twos % 2 == 1 && bit_at(n, 1) != bit_at(n, 2)) sign = -sign;
    if (compare_vartime(a, n) < 0) {
      std::swap(a, n);
      if (a.at[0] % 4 == 3 && n.at[0] % 4 == 3) sign = -sign;
    }
    a = a - n;
  }
  return bit_length_vartime(n) == 1 ? sign : 0;
}

}  // namespace msm::inline MSM_ABI::detail
