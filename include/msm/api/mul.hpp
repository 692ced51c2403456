// The free functions: k1·P1 + … + kn·Pn for any n.
#pragma once

#include <msm/api/run.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

template <class Scalars, class Points>
std::size_t common_length(const Scalars& scalars, const Points& points) {
  require(std::span{scalars}.size() == std::span{points}.size(),
          "msm: the lists of scalars and points have different lengths");
  return std::span{points}.size();
}

template <class Scalars, class Points>
inline constexpr std::size_t common_extent = minimum(extent_of<const Scalars>, extent_of<const Points>);

// A braced list is too short for buckets and column sums, so they are not compiled for it.
template <class List>
inline constexpr bool is_braced = false;
template <class T>
inline constexpr bool is_braced<std::initializer_list<T>> = true;

// One that is passed on as a range.
template <class T>
struct braced : std::span<const T> {};
template <class T>
inline constexpr bool is_braced<braced<T>> = true;

// Nor are they with small memory, unless an option could give them scratch.
template <class List, class... Options>
inline constexpr bool may_be_long =
    !is_braced<List> && extent_of<const List> >= fewest_for_buckets && (memory.takes_scratch || sizeof...(Options) > 0);

template <class Scalars, class Points, bool IsSecret, class C = curve_of_list<Points>>
using job_on_lists = job_type<C, integer_for<C, item_of<const Scalars>>::bits, common_extent<Scalars, Points>, IsSecret,
                              !is_braced<Scalars> && !is_braced<Points>>;

template <class Points>
using braced_scalars = std::initializer_list<scalar<curve_of_list<Points>>>;

}  // namespace detail

// Constant time in the scalars and the points. Throws msm::error if the lists differ in length.
template <detail::point_list Points,
          detail::scalar_list<detail::curve_of_list<Points>> Scalars = detail::braced_scalars<Points>>
[[nodiscard]] projective<detail::curve_of_list<Points>> mul(const Scalars& scalars, const Points& points) {
  using namespace detail;
  using Job = job_on_lists<Scalars, Points, true>;
  const std::size_t count = common_length(scalars, points);
  const auto* k = std::span{scalars}.data();
  const auto* p = std::span{points}.data();
  if constexpr (Job::may_use_columns && Job::extent == std::dynamic_extent) {
    if (count >= fewest_for_columns) {
      require_sound<curve_of_list<Points>>();
      return run_secret_plan<Job>(choose<Job>({count}, processor::in_use()), k, p, count);
    }
  }
  return sum_of<curve_of_list<Points>, Job::extent, true>(k, p, count);
}

// For public scalars and points only.
template <detail::point_list Points,
          detail::scalar_list<detail::curve_of_list<Points>> Scalars = detail::braced_scalars<Points>>
[[nodiscard]] projective<detail::curve_of_list<Points>> mul_vartime(const Scalars& scalars, const Points& points) {
  using namespace detail;
  using C = curve_of_list<Points>;
  constexpr std::size_t extent = common_extent<Scalars, Points>;
  const std::size_t count = common_length(scalars, points);
  const auto* k = std::span{scalars}.data();
  const auto* p = std::span{points}.data();
  if constexpr (may_be_long<Scalars> && may_be_long<Points>) {
    teamwork alone{count};
    if (count >= fewest_for_buckets) return planned_sum<job_on_lists<Scalars, Points, false>>(k, p, count, {}, alone);
  }
  return sum_of<C, extent, false>(k, p, count);
}

// The same two with options: threads, scratch_limit, scratch and progress.
template <detail::point_list Points, class C = detail::curve_of_list<Points>,
          detail::scalar_list<C> Scalars = detail::braced_scalars<Points>, detail::sum_option... Options>
  requires(sizeof...(Options) > 0)
[[nodiscard]] auto mul(const Scalars& scalars, const Points& points, const Options&... options) {
  const std::size_t count = detail::common_length(scalars, points);
  const auto job = [&](const detail::sum_settings& settings, detail::teamwork& team) {
    return detail::planned_sum<detail::job_on_lists<Scalars, Points, true>>(
        std::span{scalars}.data(), std::span{points}.data(), count, settings, team);
  };
  return detail::among_parts<C, true>([&] { return detail::run_with_options(count, job, options...); });
}

template <detail::point_list Points, class C = detail::curve_of_list<Points>,
          detail::scalar_list<C> Scalars = detail::braced_scalars<Points>, detail::sum_option... Options>
  requires(sizeof...(Options) > 0)
[[nodiscard]] auto mul_vartime(const Scalars& scalars, const Points& points, const Options&... options) {
  const std::size_t count = detail::common_length(scalars, points);
  const auto job = [&](const detail::sum_settings& settings, detail::teamwork& team) {
    return detail::planned_sum<detail::job_on_lists<Scalars, Points, false>>(
        std::span{scalars}.data(), std::span{points}.data(), count, settings, team);
  };
  return detail::run_with_options(count, job, options...);
}

// One term.
template <detail::any_point P, detail::scalar_for<typename P::curve_type> K>
[[nodiscard]] projective<typename P::curve_type> mul(const K& k, const P& p) {
  return mul(std::span<const K, 1>{&k, 1}, std::span<const P, 1>{&p, 1});
}

template <detail::any_point P, detail::scalar_for<typename P::curve_type> K>
[[nodiscard]] projective<typename P::curve_type> mul_vartime(const K& k, const P& p) {
  return mul_vartime(std::span<const K, 1>{&k, 1}, std::span<const P, 1>{&p, 1});
}

}  // namespace msm::inline MSM_ABI
