// Twisted Edwards curves ax² + y² = 1 + dx²y² over GF(p) or GF(p²).
#pragma once

#include <msm/curve/coords/extended.hpp>
#include <msm/curve/encoding/edwards.hpp>
#include <msm/curve/model/declaration.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

template <class C, class F>
struct edwards_curve : declared_modulus<C>, declared_order<C> {
  static constexpr curve_kind kind = curve_kind::edwards;
  static constexpr bool is_quotient = false;
  using field = F;
  using affine = affine_point<field>;
  static constexpr auto field_size = size_of_field<F>;

  static constexpr field a = element_from<field>(C::a);
  static constexpr field d = element_from<field>(C::d);
  static constexpr affine generator{element_from<field>(C::gx), element_from<field>(C::gy)};
  static constexpr affine identity{field::zero(), field::one()};

  static constexpr fraction<field> x_squared(const field& y) {
    const field yy = square(y);
    return {yy - field::one(), d * yy - a};
  }

  static constexpr mask satisfies_equation(const affine& p) {
    const fraction<field> xx = x_squared(p.y);
    return is_equal(square(p.x) * xx.denominator, xx.numerator);
  }

  template <class G>
  static constexpr affine_point<G> negate(const affine_point<G>& p) {
    return {-p.x, p.y};
  }

  template <class G>
  static constexpr mask is_identity(const affine_point<G>& p) {
    return is_equal(p.y, G::one());
  }

  static constexpr bool validate() {
    constexpr bool has_i = over_prime<F> || declared_modulus<C>::modulus.at[0] % 4 == 3;
    static_assert(has_i, "msm: GF(p^2) is built with i^2 = -1, which needs p = 3 (mod 4)");
    return check_equation<edwards_curve, declared_modulus<C>::modulus_is_valid && has_i,
                          is_readable(C::a) && is_readable(C::d) && is_readable(C::gx) && is_readable(C::gy),
                          is_zero(a * d * (a - d)).reveal(), satisfies_equation(generator).reveal()>();
  }
};

}  // namespace detail

namespace model {

struct edwards {
  template <class C>
  static constexpr bool is_declared_by = requires { C::p, C::a, C::d, C::gx, C::gy; };
  template <class C>
  using curve = detail::edwards_curve<C, detail::prime_field<detail::declared_modulus<C>::modulus>>;
  using coords = msm::coords::extended;
  using encoding = detail::no_sign_rule;
};

// Over GF(p²) with i² = −1. Each of a, d, gx and gy is a std::array<std::string_view, 2>: real, imaginary.
struct edwards_fp2 : edwards {
  template <class C>
  using curve = detail::edwards_curve<C, detail::quadratic_field<detail::declared_modulus<C>::modulus>>;
};

}  // namespace model
}  // namespace msm::inline MSM_ABI
