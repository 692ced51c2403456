// The slopes of many affine additions with one inversion, by Montgomery's trick.
#pragma once

#include <msm/curve/coords/affine.hpp>
#include <msm/field/simd/lane_quadratic.hpp>

namespace msm::inline MSM_ABI::detail {

// For take_tangent_if, on true coordinates.
inline constexpr auto unscaled = [](const auto& /*value*/) {};

// The steps up the list and back down it, which turn each rise into a slope. The rise is multiplied in on the way up:
// 4M for a slope, in pairs that are independent.
template <field F>
struct slope_steps {
  using product = F;

  template <class By>
  MSM_INLINE static void up(By by, F& rise, const F& run, F& all) {
    by.mul(rise, rise, all);
    by.mul(all, all, run);
  }
  template <class By>
  MSM_INLINE static void down(By by, F& rise, const F& run, F& all) {
    up(by, rise, run, all);
  }
};

// Over GF(p²) the slope is rise·conjugate(run) over the norm, so the trick runs in GF(p): 1M, and 7 products there. In
// between, the run holds its norm and the product of the norms before it.
template <field F>
  requires has_parts<F>
struct slope_steps<F> {
  using product = decltype(norm(F{}));

  template <class By>
  MSM_INLINE static void up(By by, F& rise, F& run, product& all) {
    const product own = norm(run);
    by.mul(rise, rise, conjugate(run));
    run = from_parts<F>(own, all);
    multiply(all, all, own);
  }
  template <class By>
  MSM_INLINE static void down(By /*by*/, F& rise, const F& run, product& all) {
    const product scale = all * imaginary_part(run);
    multiply(all, all, real_part(run));
    rise = from_parts<F>(real_part(rise) * scale, imaginary_part(rise) * scale);
  }
};

}  // namespace msm::inline MSM_ABI::detail
