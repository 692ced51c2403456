// What the maps of RFC 9380 share. A map is an object that holds its constants. Finding those is not constant time, and
// mapping is.
#pragma once

#include <msm/curve/encoding/common.hpp>
#include <msm/field/constant.hpp>

namespace msm::inline MSM_ABI::detail {

// y² = x³ + ax + b, with coefficients that may be found at run time.
template <field F>
struct cubic {
  F a, b;

  F operator()(const F& x) const { return (square(x) + a) * x + b; }
};

// A map's image. Its x is left as a fraction, to save an inversion.
template <field F>
struct mapped_point {
  fraction<F> x;
  F y;
};

// ±y, whichever has this parity: the RFC's sgn0.
template <field F>
F with_parity(F y, mask parity) {
  negate_element_if(is_odd(y) ^ parity, y);
  return y;
}

template <field F>
bool is_non_zero_square_vartime(const F& x) {
  return !is_zero_vartime(x) && is_square(x).reveal();
}

// What the RFC's searches start from: 1, or the root of the non-residue in GF(p²).
template <field F>
constexpr F field_generator() {
  if constexpr (over_extension<F>) {
    return from_parts<F>(subfield<F>::zero(), subfield<F>::one());
  } else {
    return F::one();
  }
}

// The first of c, −c, c + 1, −(c + 1), … that suits, as in the RFC's appendix H. On a large field about one in twelve
// does, or more; on one of a few elements there may be none.
template <field F, class Suits>
F find_z_vartime(F c, Suits suits) {
  for (int tries = 0; tries < 1024; ++tries, c += F::one()) {
    if (suits(c)) return c;
    if (suits(-c)) return -c;
  }
  fail("msm: RFC 9380 has no map to this curve: no candidate for its constant Z meets the conditions");
}

// Appendix H.3.
template <field F>
F find_non_square_vartime() {
  return find_z_vartime(field_generator<F>(), [](const F& z) { return !is_square(z).reveal(); });
}

}  // namespace msm::inline MSM_ABI::detail
