// What the point formulas ask of a field. All but is_zero_vartime are constant time.
#pragma once

#include <concepts>
#include <msm/base/mask.hpp>

namespace msm::inline MSM_ABI::detail {

template <class F>
concept field = std::is_trivially_copyable_v<F> && requires(F x, const F& y, mask condition) {
  { F::zero() } -> std::same_as<F>;
  { F::one() } -> std::same_as<F>;
  { y + y } -> std::same_as<F>;
  { y - y } -> std::same_as<F>;
  { -y } -> std::same_as<F>;
  { y* y } -> std::same_as<F>;
  { square(y) } -> std::same_as<F>;
  { is_zero_vartime(y) } -> std::same_as<bool>;
  { is_zero(y) } -> std::same_as<mask>;
  assign_if(condition, x, y);
};

}  // namespace msm::inline MSM_ABI::detail
