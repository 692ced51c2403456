// Powers with a public exponent, in any monoid. The time does not depend on the base.
#pragma once

#include <msm/field/concepts.hpp>

namespace msm::inline MSM_ABI::detail {

// Sliding windows of up to four bits. combine(r, a, b) and repeat(r, a) set r to a·b and a².
template <class T, std::size_t N, class Combine, class Repeat>
T sliding_power_vartime(const T& x, const limbs<N>& exponent, T power, Combine combine, Repeat repeat) {
  std::size_t left = bit_length_vartime(exponent);
  const std::size_t width = left > 16 ? 4 : 1;
  T odd_powers[8];
  odd_powers[0] = x;
  T x_squared;
  repeat(x_squared, x);
  for (std::size_t i = 1; i < std::size_t{1} << (width - 1); ++i) combine(odd_powers[i], odd_powers[i - 1], x_squared);

  while (left > 0) {
    std::size_t length = bit_at(exponent, left - 1) == 0 ? 1 : lesser(width, left);
    while (length > 1 && bit_at(exponent, left - length) == 0) --length;
    left -= length;
    const limb window = bits_from(exponent, left) & ((limb{1} << length) - 1);
    for (std::size_t i = 0; i < length; ++i) repeat(power, power);
    if (window != 0) combine(power, power, odd_powers[window / 2]);
  }
  return power;
}

template <field F, std::size_t N>
MSM_NOINLINE F power_vartime(const F& x, const limbs<N>& exponent) {
  return sliding_power_vartime(
      x, exponent, F::one(), [](F& r, const F& a, const F& b) { r = a * b; }, [](F& r, const F& a) { r = square(a); });
}

}  // namespace msm::inline MSM_ABI::detail
