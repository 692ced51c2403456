// The map of Shallue and van de Woestijne, to any y² = g(x) = x³ + ax + b (RFC 9380, 6.6.1).
//
// It makes three values of x at which the product of g is a square, and takes the first at which g is one. That is an
// inversion and three powers.
#pragma once

#include <msm/curve/hash/common.hpp>

namespace msm::inline MSM_ABI::detail {

template <field F>
class svdw_map {
 public:
  explicit svdw_map(const cubic<F>& g)
      : g_{g},
        z_{find_z_vartime(F::one(), [&](const F& z) { return suits_vartime(g, z); })},
        g_at_z_{g(z_)},
        spread_{with_parity(roots_(-g_at_z_ * conic_constant(g, z_), F::one()).value, mask{})},
        third_factor_{-multiple<4>(g_at_z_) * inverse_vartime(conic_constant(g, z_))} {}

  // If the inverse is taken of 0, the three are −z/2, −z/2 and z.
  MSM_NOINLINE mapped_point<F> operator()(const F& u) const {
    const F t = g_at_z_ * square(u);
    const F below = F::one() - t;
    const F above = F::one() + t;
    const F scale = inverse(below * above);
    const F offset = spread_ * u * below * scale;
    F x = z_ + third_factor_ * square(square(above) * scale);
    for (const F& earlier : {offset - half(z_), -offset - half(z_)}) assign_if(is_square(g_(earlier)), x, earlier);
    return {{x, F::one()}, with_parity(roots_(g_(x), F::one()).value, is_odd(u))};
  }

 private:
  static F conic_constant(const cubic<F>& g, const F& z) { return multiple<3>(square(z)) + multiple<4>(g.a); }

  // The conditions of appendix H.1.
  static bool suits_vartime(const cubic<F>& g, const F& z) {
    return is_non_zero_square_vartime(-g(z) * conic_constant(g, z)) &&
           (is_square(g(z)) | is_square(g(-half(z)))).reveal();
  }

  ratio_roots<F> roots_{find_non_square_vartime<F>()};
  cubic<F> g_;
  // With the conic's constant h = 3z² + 4a, the last two are √(−g(z)·h) and −4g(z)/h.
  F z_, g_at_z_, spread_, third_factor_;
};

}  // namespace msm::inline MSM_ABI::detail
