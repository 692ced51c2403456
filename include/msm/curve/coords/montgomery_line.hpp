// The u-line of an Edwards curve's Montgomery model Bv² = u³ + Au² + u, where u = (1 + y)/(1 − y), v = u/x,
// B = 4/(a − d) and (A + 2)/4 = a/(a − d). The formulas do not use B, so they hold on the twist too.
#pragma once

#include <msm/base/select.hpp>
#include <msm/curve/coords/extended.hpp>

namespace msm::inline MSM_ABI::detail {

template <class Curve, field F>
class montgomery_line {
  static constexpr auto quarter_b = inverse_vartime(Curve::a - Curve::d);
  using a24 = constant<Curve::a * quarter_b>;

 public:
  using group = extended_group<Curve, F>;
  using coordinate = F;

  // u = X/Z, held as X + Z and X − Z because those are what both formulas start from.
  struct row {
    F plus, minus;
  };

  static constexpr row identity() { return {F::one(), F::one()}; }
  static row from_coordinate(const F& u) { return {u + F::one(), u - F::one()}; }
  static fraction<F> to_fraction(const row& p) { return {p.plus + p.minus, p.plus - p.minus}; }

  // 3M + 2S. Wrong if the difference is the identity or has u = 0.
  MSM_NOINLINE static void add(row& r, const row& p, const row& q, const F& difference) {
    tally<F>(&operation_counts::additions);
    const F e = p.minus * q.plus;
    const F f = p.plus * q.minus;
    const F gap = square(e - f);
    const F x = square(e + f);
    const F z = gap * difference;
    r.plus = x + z;
    r.minus = x - z;
  }

  // 2M + 2S and a product by (A + 2)/4. Right for every point.
  MSM_NOINLINE static void dbl(row& r, const row& p) {
    tally<F>(&operation_counts::doublings);
    const F plus = square(p.plus);
    const F minus = square(p.minus);
    const F gap = plus - minus;
    const F shifted = a24::added_to(minus, gap);
    const F x = plus * minus;
    const F z = gap * shifted;
    r.plus = x + z;
    r.minus = x - z;
  }

  static fraction<F> coordinate_of(const typename group::element& p) { return {p.z + p.y, p.z - p.y}; }

  // The coordinates of p + q and p − q for 4M and two constants, from y(p ± q) = (y₁y₂ ∓ ax₁x₂)/(1 ∓ dt₁t₂).
  static void coordinates_of_sum_and_difference(fraction<F>& sum, fraction<F>& difference,
                                                const typename group::element& p, const typename group::element& q) {
    for (int both = 0; both < 2; ++both) tally<F>(&operation_counts::additions);
    const F yy = p.y * q.y;
    const F zz = p.z * q.z;
    const F axx = constant<Curve::a>::times(p.x * q.x);
    const F dtt = constant<Curve::d>::times(p.t * q.t);
    const fraction<F> even{zz + yy, zz - yy};
    const fraction<F> odd{dtt + axx, dtt - axx};
    sum = {even.numerator - odd.numerator, even.denominator - odd.denominator};
    difference = {even.numerator + odd.numerator, even.denominator + odd.denominator};
  }

  static bool is_usable_vartime(const fraction<F>& u) {
    return !(is_zero(u.numerator) | is_zero(u.denominator)).reveal();
  }

  // The point S, from the rows of S and S + base; u is the coordinate of the base, which must be usable.
  // Okeya and Sakurai give 2B·v(base)·v(S) = (u_S + u + 2A)(u·u_S + 1) − 2A − (u_S − u)²·u(S + base).
  static typename group::element recover(const row& s, const row& next, const affine_point<F>& base, const F& u) {
    const auto [x, z] = to_fraction(s);
    const auto [x1, z1] = to_fraction(next);
    const F uz = u * z;
    const F az = constant<multiple<4>(twice(a24::value) - Curve::field::one())>::times(z);
    const F v = base.x * (z1 * ((x + uz + az) * (u * x + z) - az * z) - square(x - uz) * x1);
    const F scale = constant<multiple<8>(quarter_b)>::times(uz * z1);

    // v(S) = v/(scale·z), so x(S) = u_S/v(S) = scale·x/v, and y(S) = (x − z)/(x + z).
    typename group::element point;
    point.set(scale * x, v, s.minus, s.plus);
    copy_if(is_zero(x), point, {F::zero(), -F::one(), F::one(), F::zero()});
    copy_if(is_zero(z1), point, group::from_affine(Curve::negate(base)));
    copy_if(is_zero(z), point, group::identity());
    return point;
  }
};

}  // namespace msm::inline MSM_ABI::detail
