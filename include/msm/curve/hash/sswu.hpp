// The simplified map of Shallue, van de Woestijne and Ulas, to y² = g(x) = x³ + ax + b with ab ≠ 0 (RFC 9380, 6.6.2).
//
// For t = zu² and x = −(b/a)(1 + 1/(t² + t)), g(tx) = t³·g(x). So one of the two is a square, and one root serves both.
#pragma once

#include <msm/curve/hash/common.hpp>

namespace msm::inline MSM_ABI::detail {

// A cubic over GF(q) whose discriminant is a square has three roots or none, and x^q = x modulo it only if it has
// three.
template <field F, std::size_t N>
bool is_irreducible_vartime(const cubic<F>& g, const limbs<N>& q) {
  if (!is_non_zero_square_vartime(-(multiple<4>(square(g.a) * g.a) + multiple<27>(square(g.b))))) return false;
  using residue = std::array<F, 3>;
  const auto multiply_residues = [&](residue& r, const residue& left, const residue& right) {
    F product[5]{};
    for (std::size_t i = 0; i < 9; ++i) product[i / 3 + i % 3] += left[i / 3] * right[i % 3];
    for (std::size_t i = 4; i >= 3; --i) {
      product[i - 2] -= g.a * product[i];
      product[i - 3] -= g.b * product[i];
    }
    r = {product[0], product[1], product[2]};
  };
  const residue power = sliding_power_vartime(residue{F::zero(), F::one()}, q, residue{F::one()}, multiply_residues,
                                              [&](residue& r, const residue& x) { multiply_residues(r, x, x); });
  return !(is_zero(power[0]) & is_equal(power[1], F::one()) & is_zero(power[2])).reveal();
}

// The conditions of appendix H.2, on a field of q elements.
template <field F, std::size_t N>
F find_sswu_z_vartime(const cubic<F>& g, const limbs<N>& q) {
  return find_z_vartime(field_generator<F>(), [&](const F& z) {
    return !is_square(z).reveal() && !is_zero_vartime(z + F::one()) &&
           is_square(g(g.b * inverse_vartime(z * g.a))).reveal() && is_irreducible_vartime(cubic<F>{g.a, g.b - z}, q);
  });
}

template <field F>
class sswu_map {
 public:
  sswu_map(const cubic<F>& g, const F& z) : g_{g}, z_{z}, roots_{z} {}

  MSM_NOINLINE mapped_point<F> operator()(const F& u) const {
    const F t = z_ * square(u);
    F divisor = square(t) + t;
    F n = g_.b * (divisor + F::one());
    // If the divisor is 0, x is b/za, where z was chosen to make g a square.
    assign_if(is_zero(divisor), divisor, -z_);
    const F d = -(g_.a * divisor);
    const F dd = square(d);
    const F ddd = dd * d;
    auto [y, was_square] = roots_((square(n) + g_.a * dd) * n + g_.b * ddd, ddd);
    assign_if(~was_square, n, n * t);
    assign_if(~was_square, y, y * t * u);
    return {{n, d}, with_parity(y, is_odd(u))};
  }

 private:
  cubic<F> g_;
  F z_;
  ratio_roots<F> roots_;
};

}  // namespace msm::inline MSM_ABI::detail
