// An isogeny of odd degree ℓ from y² = f(x) = x³ + ax + b, by Kohel's form of Vélu's formulas. With S_n the sum of
// 1/(x − r)^n over the roots r of the kernel polynomial K, and σ the sum of those roots, it takes (x, y) to
//
//   φ = ℓx − 2σ − 2f′·S_1 + 4f·S_2   and   y·φ′ = y·(ℓ − 12x·S_1 + 6f′·S_2 − 8f·S_3).
//
// So K stands for the four polynomials that RFC 9380 lists, and is quicker to evaluate: 46 products for ℓ = 11.
#pragma once

#include <msm/curve/coords/jacobian_law.hpp>

namespace msm::inline MSM_ABI::detail {

// Source has a, `kernel`, the coefficients of K from the constant up without its leading 1, and `scale`, an s for which
// (φ/s², yφ′/s³) is on the target. Both points are Jacobian. Points of the kernel and the identity give Z = 0.
template <class Source, class Jacobian>
MSM_NOINLINE Jacobian apply_isogeny(const Jacobian& p) {
  using F = typename Source::field;
  constexpr std::size_t roots = Source::kernel.size();
  constexpr limb degree = 2 * roots + 1;

  // (X, Y) is affine on the curve whose x is Z² times as large. k[i] is the coefficient of h^i in that curve's K(X +
  // h).
  const F zz = square(p.z);
  F k[maximum(roots + 1, std::size_t{4})]{};
  k[roots] = F::one();
  F z_power = zz;
  for (std::size_t i = roots; i-- > 0;) {
    k[i] = Source::kernel[i] * z_power;
    if (i > 0) z_power = z_power * zz;
  }
  const F linear = multiple<degree>(p.x) + twice(k[roots - 1]);
  for (std::size_t i = 0; i < minimum(roots, std::size_t{4}); ++i) {
    k[roots - 1] += p.x;
    for (std::size_t j = roots - 1; j-- > i;) k[j] += k[j + 1] * p.x;
  }

  // Newton's identities give S_n·k[0]^n.
  const F s2 = square(k[1]) - twice(k[0] * k[2]);
  const F s3 = k[1] * s2 - k[0] * (k[1] * k[2] - multiple<3>(k[0] * k[3]));
  const F f4 = square(twice(p.y));
  const F slope2 = twice(multiple<3>(square(p.x)) + Source::a * square(zz));
  const F inner = multiple<degree>(k[0]) - multiple<12>(p.x * k[1]);
  return {(linear * k[0] - slope2 * k[1]) * k[0] + f4 * s2,
          p.y * ((inner * k[0] + multiple<3>(slope2 * s2)) * k[0] - twice(f4 * s3)),
          constant<Source::scale>::times(p.z * k[0])};
}

}  // namespace msm::inline MSM_ABI::detail
