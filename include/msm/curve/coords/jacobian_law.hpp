// Jacobian coordinates on y² = x³ + ax + b: (X : Y : Z) is the point (X/Z², Y/Z³), and Z = 0 is the identity.
//
// The formulas have no branches. Doubling and tripling are right for every point. The additions are wrong if an
// operand is the identity or the two are equal, and their callers say why that cannot be, or deal with it.
// Squarings are not traded for products at the price of extra sums, which cost more than the trade saves.
#pragma once

#include <msm/curve/concepts.hpp>
#include <msm/field/constant.hpp>

namespace msm::inline MSM_ABI::detail {

template <class Curve, field F>
struct jacobian_law {
  using a = constant<Curve::a>;
  using affine = affine_point<F>;
  struct element {
    F x, y, z;
  };

  // (3X² + aZ⁴)/2, given Z² unless a = 0: 1S if a = 0, 1M if a = −3, and otherwise 2S and a product by a.
  MSM_INLINE static F half_slope(const F& x, const F& zz) {
    if constexpr (a::is_nothing) {
      const F xx = square(x);
      return xx + half(xx);
    } else if constexpr (a::negative == 3) {
      const F product = (x - zz) * (x + zz);
      return product + half(product);
    } else {
      const F xx = square(x);
      return xx + half(a::added_to(xx, square(zz)));
    }
  }

  MSM_INLINE static F half_slope(const element& p) {
    if constexpr (a::is_nothing) {
      return half_slope(p.x, p.z);
    } else {
      return half_slope(p.x, square(p.z));
    }
  }

  // 3M + 3S and the slope. `same`, if there is one, receives p itself, as X and Y that go with the new Z.
  template <class... Same>
  MSM_INLINE static void dbl_keeping(element& r, const element& p, Same&... same) {
    tally<F>(&operation_counts::doublings);
    const F yy = square(p.y);
    const F slope = half_slope(p);
    const F xyy = p.x * yy;
    const F slope_squared = square(slope);
    multiply(r.z, p.y, p.z);
    r.x = slope_squared - xyy - xyy;
    if constexpr (sizeof...(Same) == 0) {
      product_minus_square(r.y, slope, xyy - r.x, yy);
    } else {
      ((same = {xyy, square(yy)}, r.y = slope * (xyy - r.x) - same.y), ...);
    }
  }

  MSM_NOINLINE static void dbl(element& r, const element& p) { dbl_keeping(r, p); }
  static void dbl(element& r, const element& p, affine& same) { dbl_keeping(r, p, same); }

  // 8M + 4S and the slope.
  MSM_NOINLINE static void tpl(element& r, const element& p) {
    tally<F>(&operation_counts::triplings);
    const F yy = square(p.y);
    const F slope = half_slope(p);
    const F xyy = p.x * yy;
    const F slope_squared = square(slope);
    const F yyyy = square(yy);
    const F e = twice(xyy) + (xyy - slope_squared);
    const F u = slope * e - yyyy;
    const F ee = square(e);
    multiply(r.z, p.z, e);
    const F u4 = twice(twice(u));
    F factor;
    product_difference(factor, u4, yyyy - u, e, ee);
    product_difference(r.x, p.x, ee, yy, u4);
    multiply(r.y, p.y, factor);
  }

  // From the first operand (x, y) to the second, once both have the same Z. A run of 0 means equal or opposite points.
  struct chord {
    F run, rise;
  };

  // 3M, given Z².
  MSM_INLINE static chord chord_to(const element& p, const F& zz, const affine& q) {
    const F yz = q.y * p.z;
    const F x = q.x * zz;
    const F y = yz * zz;
    return {x - p.x, y - p.y};
  }

  // p plus the point at the other end of the chord. 5M + 2S.
  //
  // A doubling is the same with Y for the run and half the slope for the rise, but for one term. `is_tangent`, if
  // there is one, drops that term.
  template <class... Mask>
  MSM_INLINE static void add_along(element& r, const element& p, const chord& c, Mask... is_tangent) {
    tally<F>(&operation_counts::additions);
    const F run_squared = square(c.run);
    const F rise_squared = square(c.rise);
    const F run_cubed = c.run * run_squared;
    const F x = p.x * run_squared;
    multiply(r.z, p.z, c.run);
    F partial = rise_squared - run_cubed;
    (assign_if(is_tangent, partial, rise_squared), ...);
    r.x = partial - x - x;
    product_difference(r.y, c.rise, x - r.x, p.y, run_cubed);
  }

  // The sum's X and Y, which go with Z·run, and the first operand's for the same Z (Meloni). 4M + 2S.
  MSM_INLINE static void add_along(affine& r, element& same, const element& p, const F& run, const F& rise) {
    tally<F>(&operation_counts::additions);
    const F run_squared = square(run);
    const F rise_squared = square(rise);
    const F run_cubed = run * run_squared;
    multiply(same.x, p.x, run_squared);
    multiply(same.y, p.y, run_cubed);
    r.x = rise_squared - run_cubed - same.x - same.x;
    r.y = rise * (same.x - r.x) - same.y;
  }

  // The X and Y that go with Z·ratio. 3M + 1S.
  template <class P>
  MSM_INLINE static void rescale(affine& r, const P& p, const F& ratio) {
    const F ratio_squared = square(ratio);
    const F y = p.y * ratio;
    multiply(r.x, p.x, ratio_squared);
    multiply(r.y, y, ratio_squared);
  }

  template <class P>
  MSM_INLINE static affine rescale(const P& p, const F& ratio) {
    affine r;
    rescale(r, p, ratio);
    return r;
  }
};

}  // namespace msm::inline MSM_ABI::detail
