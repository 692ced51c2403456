// What a sum would do, without doing it.
#pragma once

#include <msm/api/run.hpp>
#include <msm/plan/describe.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

// For lists of dynamic length.
template <class C, class K, class P, bool IsSecret>
plan plan_of(std::size_t count, const sum_settings& settings) {
  // No real list is this long, and the estimates would overflow.
  require(count <= (sizeof count > 4 ? std::uint64_t{1} << 40 : 1U << 28), "msm: there is no plan for so many terms");
  using Job = job_type<C, integer_for<C, K>::bits, std::dynamic_extent, IsSecret>;
  return choose<Job>(job_for<K, P>(count, settings), processor::in_use());
}

}  // namespace detail

// In words, how `mul` would sum `count` scalars of type K and points of type P on this processor, with these options.
// The words are for people, and may change.
template <class C, detail::scalar_for<C> K = scalar<C>, detail::point_on<C> P = point<C>, detail::sum_option... Options>
[[nodiscard]] std::string explain(std::size_t count, const Options&... options) {
  return detail::describe<C>(detail::plan_of<C, K, P, true>(count, detail::settings_of(options...)), count);
}

// The same for mul_vartime.
template <class C, detail::scalar_for<C> K = scalar<C>, detail::point_on<C> P = point<C>, detail::sum_option... Options>
[[nodiscard]] std::string explain_vartime(std::size_t count, const Options&... options) {
  return detail::describe<C>(detail::plan_of<C, K, P, false>(count, detail::settings_of(options...)), count);
}

// The scratch memory that mul_vartime allocates for the same. A buffer of this size gives the same speed.
template <class C, detail::scalar_for<C> K = scalar<C>, detail::point_on<C> P = point<C>, detail::sum_option... Options>
[[nodiscard]] std::size_t scratch_bytes(std::size_t count, const Options&... options) {
  return detail::plan_of<C, K, P, false>(count, detail::as_if_supplied(options...)).scratch_bytes;
}

// The same for mul.
template <class C, detail::scalar_for<C> K = scalar<C>, detail::point_on<C> P = point<C>, detail::sum_option... Options>
[[nodiscard]] std::size_t secret_scratch_bytes(std::size_t count, const Options&... options) {
  return detail::plan_of<C, K, P, true>(count, detail::as_if_supplied(options...)).scratch_bytes;
}

}  // namespace msm::inline MSM_ABI
