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
  regular_dmul<home_group<C>, D, lookup::scan> engine{affine_points<D>(points)};
  const wipe_on_exit guard{engine};
  return sum_by<C, D>(engine, scalars);
}

// Takes chunks of D terms, then of fewer. If N is the known count, only the sizes that occur are compiled.
template <class C, std::size_t N, std::size_t D = longest_chunk, class K, class P>
void add_chunks(projective<C>& sum, const K* scalars, const P* points, std::size_t count) {
  if constexpr (N >= D) {
    for (; count >= D; count -= D, scalars += D, points += D) sum += chunk_sum<C, D>(scalars, points);
  }
  if constexpr (D > 1) add_chunks<C, N == std::dynamic_extent ? N : N % D, D - 1>(sum, scalars, points, count);
}

template <class Points>
using braced_scalars = std::initializer_list<scalar<curve_of_list<Points>>>;

}  // namespace detail

// Constant time in the scalars and the points. Throws msm::error if the lists differ in length.
template <detail::point_list Points,
          detail::scalar_list<detail::curve_of_list<Points>> Scalars = detail::braced_scalars<Points>>
[[nodiscard]] projective<detail::curve_of_list<Points>> mul(const Scalars& scalars, const Points& points) {
  using C = detail::curve_of_list<Points>;
  const std::span ks{scalars};
  const std::span ps{points};
  detail::require(ks.size() == ps.size(), "msm: the lists of scalars and points have different lengths");
  projective<C> sum;
  detail::add_chunks<C, detail::lesser(ks.extent, ps.extent)>(sum, ks.data(), ps.data(), ks.size());
  return sum;
}

// For public scalars and points only.
template <detail::point_list Points,
          detail::scalar_list<detail::curve_of_list<Points>> Scalars = detail::braced_scalars<Points>>
[[nodiscard]] projective<detail::curve_of_list<Points>> mul_vartime(const Scalars& scalars, const Points& points) {
  return mul(scalars, points);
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
