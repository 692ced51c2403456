// The Eisenstein integers a + bω, with ω² + ω + 1 = 0: the endomorphisms of an ordinary curve y² = x³ + b. They are
// for constants of curves, so nothing here is constant time.
#pragma once

#include <array>
#include <msm/bigint/signed.hpp>
#include <utility>

namespace msm::inline MSM_ABI::detail {

// The parts are signed, and wrap around.
template <std::size_t N>
struct eisenstein {
  limbs<N> a, b;

  friend constexpr eisenstein operator+(const eisenstein& x, const eisenstein& y) { return {x.a + y.a, x.b + y.b}; }
  friend constexpr eisenstein operator-(const eisenstein& x, const eisenstein& y) { return {x.a - y.a, x.b - y.b}; }
  friend constexpr eisenstein operator*(const eisenstein& x, const eisenstein& y) {
    const limbs<N> bb = x.b * y.b;
    return {x.a * y.a - bb, x.a * y.b + x.b * y.a - bb};
  }

  [[nodiscard]] constexpr eisenstein times_omega() const { return {-b, a - b}; }
  // Its powers are the six units.
  [[nodiscard]] constexpr eisenstein times_minus_omega() const { return {b, b - a}; }
  [[nodiscard]] constexpr eisenstein conjugate() const { return {a - b, -b}; }
  [[nodiscard]] constexpr limbs<N> norm() const { return a * (a - b) + b * b; }
};

// An a + bω of norm n, with a + b·root ≡ 0 modulo n, where root is a cube root of unity modulo the prime n.
//
// Every such combination has a norm that is a multiple of n. Euclid's algorithm on (n, root) finds one with
// |a|, |b| < √n, whose norm is below 3n and is not 2n.
template <std::size_t N>
constexpr eisenstein<N> prime_above_vartime(const limbs<N>& n, const limbs<N>& root) {
  const limbs<N> limit = floor_sqrt_vartime(n);
  eisenstein<N> before{n, {}};
  eisenstein<N> v{root, -limbs<N>{1}};
  while (compare_vartime(v.a, limit) > 0) {
    const auto [quotient, remainder] = divide_vartime(before.a, v.a);
    before = std::exchange(v, {remainder, before.b - quotient * v.b});
  }
  return v;
}

template <std::size_t N>
using eisenstein_pair = std::array<eisenstein<N>, 2>;

// Lagrange's reduction of a basis of rank 2, under the sum of the entries' norms. The first vector is the shorter. N
// limbs must hold its norm, and its product with the other.
template <std::size_t N>
constexpr void reduce_basis_vartime(eisenstein_pair<N>& first, eisenstein_pair<N>& second) {
  const auto length = [](const eisenstein_pair<N>& v) { return v[0].norm() + v[1].norm(); };
  for (limbs<N> least = length(first);; std::swap(first, second)) {
    const auto nearest = [&](const limbs<N>& x) {
      const limbs<N> quotient = divide_vartime(magnitude_vartime(x) + shift_right(least, 1), least).quotient;
      return is_negative(x).reveal() ? -quotient : quotient;
    };
    const eisenstein<N> inner = second[0] * first[0].conjugate() + second[1] * first[1].conjugate();
    const eisenstein<N> q{nearest(inner.a), nearest(inner.b)};
    second = {second[0] - q * first[0], second[1] - q * first[1]};
    const limbs<N> other = length(second);
    if (compare_vartime(other, least) >= 0) return;
    least = other;
  }
}

}  // namespace msm::inline MSM_ABI::detail
