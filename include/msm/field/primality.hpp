// The Miller–Rabin test.
#pragma once

#include <msm/field/two_adic.hpp>
#include <msm/support/scramble.hpp>

namespace msm::inline MSM_ABI::detail {

// For odd P ≥ 3. A composite passes each base with probability at most 1/4. The bases are scrambled from P,
// because composites that pass any fixed list of bases are easy to build.
template <auto P>
bool is_probable_prime_vartime(int rounds) {
  using ring = field_element<montgomery_form<P>>;
  using group = two_adic<ring>;
  std::uint64_t state = 0;
  for (const limb word : P.at) state = scramble(state ^ word);

  for (int round = 0; round < rounds; ++round) {
    typename ring::value digits;
    for (limb& word : digits.at) word = static_cast<limb>(state = scramble(state));
    const ring base = from_integer<ring>(digits);
    if (is_zero(base).reveal()) continue;
    ring x = power_vartime(base, group::q);
    bool passes = is_equal(x, ring::one()).reveal();
    for (std::size_t i = 0; i < group::s && !passes; ++i, x = square(x)) passes = is_zero(x + ring::one()).reveal();
    if (!passes) return false;
  }
  return true;
}

}  // namespace msm::inline MSM_ABI::detail
