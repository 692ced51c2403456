// Products in GF(p²) = GF(p)[u] with u² = β, over any representation of GF(p). Each part of a product is reduced once.
//
// Parts is that representation. Its `product` gives a `wide` value, which awaits `reduce`; where nothing is gained by
// waiting, a wide value is an ordinary one. `add` and `sub` take either kind, and `times_sum` is a(b + c). Then it has
// one of these:
//
//   has_dot      dot(a, b, c, d) = ab + cd, and `negate`
//   otherwise    cross_terms(a, b, c, d, ac, bd) = ad + bc, by Karatsuba's one product
#pragma once

#include <msm/support/config.hpp>

namespace msm::inline MSM_ABI::detail {

template <class T>
struct quadratic_parts {
  T re, im;
};

template <class Parts, int NonResidue>
class quadratic_law {
  using part = typename Parts::value;
  using wide = typename Parts::wide;
  static constexpr auto magnitude = static_cast<unsigned>(NonResidue < 0 ? -NonResidue : NonResidue);

  template <unsigned K, class T>
  MSM_INLINE static constexpr T multiple(const T& x) {
    if constexpr (K == 1) {
      return x;
    } else if constexpr (K % 2 == 0) {
      const T half = multiple<K / 2>(x);
      return Parts::add(half, half);
    } else {
      return Parts::add(multiple<K - 1>(x), x);
    }
  }

 public:
  // x + βy
  template <class T>
  MSM_INLINE static constexpr T plus_non_residue_times(const T& x, const T& y) {
    if constexpr (NonResidue < 0) {
      return Parts::sub(x, multiple<magnitude>(y));
    } else {
      return Parts::add(x, multiple<magnitude>(y));
    }
  }

  // (a + bu)(c + du) = (ac + βbd) + (ad + bc)u
  MSM_INLINE static constexpr quadratic_parts<wide> product(const part& a, const part& b, const part& c,
                                                            const part& d) {
    if constexpr (Parts::has_dot) {
      return {Parts::dot(a, c, b, NonResidue < 0 ? Parts::negate(multiple<magnitude>(d)) : multiple<magnitude>(d)),
              Parts::dot(a, d, b, c)};
    } else {
      const wide ac = Parts::product(a, c);
      const wide bd = Parts::product(b, d);
      return {plus_non_residue_times(ac, bd), Parts::cross_terms(a, b, c, d, ac, bd)};
    }
  }

  // (a + bu)² = (a + βb)(a + b) − (1 + β)ab + 2ab·u
  MSM_INLINE static constexpr quadratic_parts<wide> square(const part& a, const part& b) {
    if constexpr (NonResidue == -1) {
      return {Parts::times_sum(Parts::sub(a, b), a, b), Parts::times_sum(a, b, b)};
    } else {
      const wide ab = Parts::product(a, b);
      return {Parts::sub(Parts::times_sum(plus_non_residue_times(a, b), a, b), plus_non_residue_times(ab, ab)),
              Parts::add(ab, ab)};
    }
  }
};

}  // namespace msm::inline MSM_ABI::detail
