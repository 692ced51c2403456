// Elligator 2, to the Montgomery curve kt² = g(s) = s³ + js² + s with j ≠ 0 (RFC 9380, 6.7.1).
//
// For s = −j/(1 + zu²), g(zu²·s) = zu²·g(s). So one of the two is k times a square, and one root serves both.
#pragma once

#include <msm/curve/hash/common.hpp>

namespace msm::inline MSM_ABI::detail {

template <field F>
class elligator2_map {
 public:
  elligator2_map(const F& j, const F& k) : j_{j}, k_{k} {}

  // (s, t). The RFC fixes the parity of t/k, the root of g(s)/k³.
  MSM_NOINLINE mapped_point<F> operator()(const F& u) const {
    F ratio = z_ * square(u);
    assign_if(is_zero(ratio + F::one()), ratio, F::zero());
    const F d = ratio + F::one();
    F n = -j_;
    const F kd = k_ * d;
    auto [y, was_square] = roots_(n * (square(d) + square(n) - square(n) * d), square(kd) * kd);
    assign_if(~was_square, n, n * ratio);
    assign_if(~was_square, y, y * u);
    assign_if(is_zero(n), y, F::zero());
    return {{n, d}, k_ * with_parity(y, was_square)};
  }

 private:
  F j_, k_;
  F z_ = find_non_square_vartime<F>();
  ratio_roots<F> roots_{z_};
};

}  // namespace msm::inline MSM_ABI::detail
