// The free functions: k1·P1 + … + kn·Pn for any n, with no heap.
#pragma once

#include <msm/method.hpp>
#include <msm/terms.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

// Beyond four terms, d-MUL's D²/2 masked copies cost more than the shared doubling saves.
inline constexpr std::size_t longest_chunk = 4;

template <class C, std::size_t D, class K, class P>
projective<C> chunk_sum(const K* scalars, const P* points) {
  auto engine = engine_on<regular_dmul<home_group<C>, D, lookup::scan>, D>(points, D);
  const wipe_on_exit guard{engine};
  return sum_by<C, D>(engine, scalars, D);
}

// Takes chunks of D terms, then of fewer. If N is the known count, only the sizes that occur are compiled.
template <class C, std::size_t N, std::size_t D = longest_chunk, class K, class P>
void add_chunks(projective<C>& sum, const K* scalars, const P* points, std::size_t count) {
  if constexpr (N >= D) {
    for (; count >= D; count -= D, scalars += D, points += D) sum += chunk_sum<C, D>(scalars, points);
  }
  if constexpr (D > 1) add_chunks<C, N == std::dynamic_extent ? N : N % D, D - 1>(sum, scalars, points, count);
}

// Takes as many terms at a time as 48 KiB of stack allow. N is the count, if it is known.
template <class C, std::size_t N, class K, class P>
projective<C> sum_vartime(const K* scalars, const P* points, std::size_t count) {
  using group = typename vartime_coords<C>::template accumulator<curve_of<C>>;
  constexpr std::size_t bits = integer_for<C, K>::bits;
  using windows = recoder::wnaf<(bits > 120 ? 5 : bits > 40 ? 4 : 3)>;
  constexpr std::size_t bytes_per_term = windows::table.per_point * 4 * sizeof(typename group::field) + 4 * bits;
  constexpr std::size_t capacity = greater(lesser(N, 40960 / bytes_per_term), 1);
  using engine = interleaved_chains<group, windows, capacity, lookup::direct>;
  projective<C> sum;
  for (std::size_t done = 0; done < count; done += capacity) {
    const std::size_t chunk = lesser(capacity, count - done);
    const projective<C> part =
        sum_by<C, capacity>(engine_on<engine, capacity>(points + done, chunk), scalars + done, chunk);
    sum = done == 0 ? part : sum + part;
  }
  return sum;
}

template <class Scalars, class Points>
std::size_t common_length(const Scalars& scalars, const Points& points) {
  require(std::span{scalars}.size() == std::span{points}.size(),
          "msm: the lists of scalars and points have different lengths");
  return std::span{points}.size();
}

template <class Scalars, class Points>
inline constexpr std::size_t common_extent = lesser(extent_of<const Scalars>, extent_of<const Points>);

template <class Points>
using braced_scalars = std::initializer_list<scalar<curve_of_list<Points>>>;

}  // namespace detail

// Constant time in the scalars and the points. Throws msm::error if the lists differ in length.
template <detail::point_list Points,
          detail::scalar_list<detail::curve_of_list<Points>> Scalars = detail::braced_scalars<Points>>
[[nodiscard]] projective<detail::curve_of_list<Points>> mul(const Scalars& scalars, const Points& points) {
  using C = detail::curve_of_list<Points>;
  projective<C> sum;
  detail::add_chunks<C, detail::common_extent<Scalars, Points>>(
      sum, std::span{scalars}.data(), std::span{points}.data(), detail::common_length(scalars, points));
  return sum;
}

// For public scalars and points only.
template <detail::point_list Points,
          detail::scalar_list<detail::curve_of_list<Points>> Scalars = detail::braced_scalars<Points>>
[[nodiscard]] projective<detail::curve_of_list<Points>> mul_vartime(const Scalars& scalars, const Points& points) {
  return detail::sum_vartime<detail::curve_of_list<Points>, detail::common_extent<Scalars, Points>>(
      std::span{scalars}.data(), std::span{points}.data(), detail::common_length(scalars, points));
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

// Braced lists. A template cannot deduce them as ranges, so each place where one may stand needs an overload.
template <detail::any_point P, class Scalars = std::initializer_list<scalar<typename P::curve_type>>>
[[nodiscard]] auto mul(const Scalars& scalars, std::initializer_list<P> points) {
  return mul(scalars, std::span{points});
}

template <detail::point_list Points, std::size_t Bits>
[[nodiscard]] auto mul(std::initializer_list<integer<Bits>> scalars, const Points& points) {
  return mul(std::span{scalars}, points);
}

template <detail::any_point P, std::size_t Bits>
[[nodiscard]] auto mul(std::initializer_list<integer<Bits>> scalars, std::initializer_list<P> points) {
  return mul(std::span{scalars}, std::span{points});
}

template <detail::any_point P, class Scalars = std::initializer_list<scalar<typename P::curve_type>>>
[[nodiscard]] auto mul_vartime(const Scalars& scalars, std::initializer_list<P> points) {
  return mul_vartime(scalars, std::span{points});
}

template <detail::point_list Points, std::size_t Bits>
[[nodiscard]] auto mul_vartime(std::initializer_list<integer<Bits>> scalars, const Points& points) {
  return mul_vartime(std::span{scalars}, points);
}

template <detail::any_point P, std::size_t Bits>
[[nodiscard]] auto mul_vartime(std::initializer_list<integer<Bits>> scalars, std::initializer_list<P> points) {
  return mul_vartime(std::span{scalars}, std::span{points});
}

}  // namespace msm::inline MSM_ABI
