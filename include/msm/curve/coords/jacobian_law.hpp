// Jacobian coordinates on y² = x³ + ax + b: (X : Y : Z) is (X/Z², Y/Z³), and any point with Z = 0 is the identity.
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

  // (3X² + aZ⁴)/2: 1S if a = 0, 1M + 1S if a = −3, and otherwise 3S and a product by a.
  MSM_INLINE static F half_slope(const element& p) {
    if constexpr (a::is_nothing) {
      const F xx = square(p.x);
      return xx + half(xx);
    } else if constexpr (a::negative == 3) {
      const F zz = square(p.z);
      const F product = (p.x - zz) * (p.x + zz);
      return product + half(product);
    } else {
      const F zz = square(p.z);
      const F xx = square(p.x);
      return xx + half(a::added_to(xx, square(zz)));
    }
  }

  // 3M + 3S and the slope. `same` receives p itself, as X and Y that go with the new Z.
  MSM_INLINE static void dbl(element& r, const element& p, affine& same) {
    tally<F>(&operation_counts::doublings);
    const F yy = square(p.y);
    const F slope = half_slope(p);
    same.x = p.x * yy;
    const F slope_squared = square(slope);
    same.y = square(yy);
    r.z = p.y * p.z;
    r.x = slope_squared - same.x - same.x;
    r.y = slope * (same.x - r.x) - same.y;
  }

  MSM_NOINLINE static void dbl(element& r, const element& p) {
    affine same;
    dbl(r, p, same);
  }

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
    r.z = p.z * e;
    const F u4 = twice(twice(u));
    const F factor = u4 * (yyyy - u) - e * ee;
    r.x = p.x * ee - yy * u4;
    r.y = p.y * factor;
  }

  // From the first operand (x, y) to the second, once both have the same Z. A run of 0 means equal or opposite points.
  struct chord {
    F run, rise;
  };

  // 3M + 1S.
  MSM_INLINE static chord chord_to(const element& p, const affine& q) {
    const F zz = square(p.z);
    const F yz = q.y * p.z;
    return {q.x * zz - p.x, yz * zz - p.y};
  }

  // The sum's X and Y, which go with Z·run, and the first operand's for the same Z (Meloni). 4M + 2S.
  template <class R>
  MSM_INLINE static void add_along(R& r, const F& x, const F& y, const chord& c, affine& same) {
    tally<F>(&operation_counts::additions);
    const F run_squared = square(c.run);
    const F rise_squared = square(c.rise);
    const F run_cubed = c.run * run_squared;
    same.x = x * run_squared;
    same.y = y * run_cubed;
    r.x = rise_squared - run_cubed - same.x - same.x;
    r.y = c.rise * (same.x - r.x) - same.y;
  }

  // The X and Y that go with Z·ratio. 3M + 1S.
  template <class P>
  MSM_INLINE static affine rescale(const P& p, const F& ratio) {
    const F ratio_squared = square(ratio);
    const F y = p.y * ratio;
    return {p.x * ratio_squared, y * ratio_squared};
  }
};

}  // namespace msm::inline MSM_ABI::detail
