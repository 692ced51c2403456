// Looks at a recoder's chains, with no curve in sight.
#pragma once

#include <msm/msm.hpp>

#include "support/integer_vectors.hpp"

namespace test {

// The JBT paper's two cost models.
inline constexpr msm::step_costs jacobian_costs{102, 84, 140};
inline constexpr msm::step_costs edwards_costs{88, 62, 122};

template <class Recoder, std::size_t Bits, std::size_t D>
msm::chain<Recoder, D, Bits> chain_of(const std::array<msm::integer<Bits>, D>& scalars,
                                      msm::step_costs costs = jacobian_costs) {
  return {scalars, costs};
}

template <class Recoder, std::size_t Bits = 24>
auto chain_of_pair(std::uint64_t x, std::uint64_t y, msm::step_costs costs = jacobian_costs) {
  return chain_of<Recoder>(as_integers<Bits>(std::array{x, y}), costs);
}

// In tenths of a multiplication, without the table.
inline int price(std::span<const msm::term> terms, msm::step_costs costs) {
  if (terms.empty()) return 0;
  return static_cast<int>(terms.size() - 1) * costs.addition + terms[0].a * costs.doubling +
         terms[0].b * costs.tripling;
}

// As "(c,d,a,b)" for each term.
template <class Chain>
std::string spell(const Chain& chain) {
  std::string text;
  for (const msm::term& t : chain.terms()) {
    text += '(';
    for (const int part : {chain.coefficient(t, 0), chain.coefficient(t, 1), int{t.a}, int{t.b}}) {
      text += std::to_string(part) + ',';
    }
    text.back() = ')';
  }
  return text;
}

}  // namespace test
