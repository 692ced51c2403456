// Extended coordinates (X : Y : Z : T) with XY = ZT on ax² + y² = 1 + dx²y², and the unified law of Hisil, Wong,
// Carter and Dawson ("Twisted Edwards curves revisited").
//
// If a is a square and d is not, every sum is right. On other curves a sum is wrong only if the operands differ
// by a point at infinity, whose order is 2 or 4. It is then all zeros, and so is everything computed from it.
#pragma once

#include <msm/curve/concepts.hpp>
#include <msm/field/constant.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

template <class Curve, field F>
class extended_group {
  using a = constant<Curve::a>;
  static constexpr bool a_is_minus_one = a::negative == 1;

 public:
  using curve = Curve;
  using affine = affine_point<F>;
  struct element {
    F x, y, z, t;
  };

  static constexpr element identity() { return {F::zero(), F::one(), F::one(), F::zero()}; }
  static element from_affine(const affine& p) { return {p.x, p.y, F::one(), p.x * p.y}; }
  static element negate(const element& p) { return {-p.x, p.y, p.z, -p.t}; }

  // 9M and products by a and d, or 8M and one by 2d if a = −1.
  MSM_NOINLINE static void add(element& r, const element& p, const element& q) {
    const F tt = p.t * q.t;
    const F zz = p.z * q.z;
    if constexpr (a_is_minus_one) {
      const F minus = (p.y - p.x) * (q.y - q.x);
      const F plus = (p.y + p.x) * (q.y + q.x);
      const F dtt = constant<twice(Curve::d)>::times(tt);
      const F zz2 = twice(zz);
      from_fractions(r, plus - minus, zz2 + dtt, plus + minus, zz2 - dtt);
    } else {
      const F xx = p.x * q.x;
      const F yy = p.y * q.y;
      const F xy = (p.x + p.y) * (q.x + q.y) - (xx + yy);
      const F dtt = constant<Curve::d>::times(tt);
      from_fractions(r, xy, zz + dtt, constant<-Curve::a>::added_to(yy, xx), zz - dtt);
    }
  }

  // 4M + 4S and a product by a. Right for every point.
  MSM_NOINLINE static void dbl(element& r, const element& p) {
    const F xx = square(p.x);
    const F yy = square(p.y);
    const F all = square(p.x + p.y);
    const F zz = square(p.z);
    const F sum = xx + yy;
    if constexpr (a_is_minus_one) {
      const F g = yy - xx;
      from_fractions(r, all - sum, g, sum, twice(zz) - g);
    } else {
      const F axx = a::times(xx);
      const F g = yy + axx;
      from_fractions(r, all - sum, g, yy - axx, twice(zz) - g);
    }
  }

  // The point with x = e/g and y = h/f. No argument may be a part of r.
  MSM_INLINE static void from_fractions(element& r, const F& e, const F& g, const F& h, const F& f) {
    r.t = e * h;
    r.y = g * h;
    r.x = e * f;
    r.z = g * f;
  }
};

}  // namespace detail

namespace coords {

// For Edwards curves. Constant time.
struct extended {
  static constexpr bool is_constant_time = true;
  template <class Curve>
  static constexpr bool suits = detail::edwards_form<Curve>;
  template <class Curve, class F = typename Curve::field>
  using group = detail::extended_group<Curve, F>;
};

}  // namespace coords
}  // namespace msm::inline MSM_ABI
