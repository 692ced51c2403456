// The free group Z^D, in which a multiplication on the unit vectors must give back its scalars.
#pragma once

#include <msm/msm.hpp>

namespace test {

// Coefficients are taken modulo 2^64.
template <std::size_t D>
struct integer_vectors {
  using element = std::array<std::uint64_t, D>;
  using affine = element;

  static element identity() { return {}; }
  static element from_affine(const element& p) { return p; }
  static element negate(element p) {
    for (std::uint64_t& each : p) each = 0 - each;
    return p;
  }
  static void add(element& r, const element& p, const element& q) {
    for (std::size_t i = 0; i < D; ++i) r[i] = p[i] + q[i];
  }
  static void dbl(element& r, const element& p) { add(r, p, p); }

  static std::array<element, D> units() {
    std::array<element, D> all{};
    for (std::size_t i = 0; i < D; ++i) all[i][i] = 1;
    return all;
  }
};

// Calls visit with every D-tuple of numbers below `end`.
template <std::size_t D, class Visit>
void for_each_tuple(std::uint64_t end, Visit visit) {
  for (std::array<std::uint64_t, D> tuple{};;) {
    visit(tuple);
    std::size_t i = 0;
    for (; i < D && ++tuple[i] == end; ++i) tuple[i] = 0;
    if (i == D) return;
  }
}

template <std::size_t Bits, std::size_t D>
std::array<msm::integer<Bits>, D> as_integers(const std::array<std::uint64_t, D>& values) {
  std::array<msm::integer<Bits>, D> integers;
  for (std::size_t i = 0; i < D; ++i) integers[i] = values[i];
  return integers;
}

}  // namespace test
