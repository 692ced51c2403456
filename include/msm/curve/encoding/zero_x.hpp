// Whether x = 0 is free to stand for the identity, in an encoding that has no flag for it.
#pragma once

#include <msm/bigint/jacobi.hpp>
#include <msm/curve/encoding/common.hpp>

namespace msm::inline MSM_ABI::detail {

// An element of GF(p²) is a square if its norm is.
template <field F>
constexpr bool is_non_square_vartime(const F& x) {
  if constexpr (over_extension<F>) {
    return is_non_square_vartime(norm(x));
  } else {
    return jacobi_vartime(to_integer(x), slice<F::form::n>(F::form::modulus)) < 0;
  }
}

// The points with x = 0 are (0, ±√b).
template <class Curve>
concept has_no_zero_x = is_weierstrass<Curve> && is_non_square_vartime(Curve::b);

// If a = 0 they have order 3, and if b = 0 order 2.
template <class Curve>
concept has_no_zero_x_in_subgroup = is_weierstrass<Curve> && ((is_zero(Curve::a).reveal() && Curve::order_bits > 2) ||
                                                              is_zero(Curve::b).reveal() || has_no_zero_x<Curve>);

}  // namespace msm::inline MSM_ABI::detail
