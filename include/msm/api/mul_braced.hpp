// The free functions on braced lists.
//
// A braced list deduces nothing for a parameter `const T&`, so T takes its default. That is how mul.hpp takes braced
// scalars, once the points have named the curve. But a list whose own type is needed, as that of points or of
// integer<Bits>, is deduced only as a std::initializer_list, and each place for one takes an overload.
#pragma once

#include <msm/api/mul.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

// Braced points and sums together. This conversion ranks below the overloads for a list of one type.
template <class C>
struct mixed_points {
  mixed_points(std::initializer_list<projective<C>> points) : sums{points} {}
  braced<projective<C>> sums;
};

// Braced K and these Points have no overload in mul.hpp.
template <class K, class Points>
concept needs_deduced_scalars =
    (is_integer<K> && point_list<Points>) ||
    (std::same_as<K, scalar<typename K::curve_type>> && std::same_as<Points, mixed_points<typename K::curve_type>>);

// Any of these lists as a range, for the overloads of mul.hpp.
template <class List>
const List& as_range(const List& list) {
  return list;
}

template <class T>
braced<T> as_range(std::initializer_list<T> list) {
  return {list};
}

template <class C>
braced<projective<C>> as_range(mixed_points<C> list) {
  return list.sums;
}

}  // namespace detail

// Braced points of one type.
template <detail::any_point P,
          detail::scalar_list<typename P::curve_type> Scalars = std::initializer_list<scalar<typename P::curve_type>>,
          detail::sum_option... Options>
[[nodiscard]] auto mul(const Scalars& scalars, std::initializer_list<P> points, const Options&... options) {
  return mul(scalars, detail::braced<P>{points}, options...);
}

// The same with braced integers.
template <detail::any_point P, std::size_t Bits, detail::sum_option... Options>
[[nodiscard]] auto mul(std::initializer_list<integer<Bits>> scalars, std::initializer_list<P> points,
                       const Options&... options) {
  return mul(std::span{scalars}, detail::braced<P>{points}, options...);
}

// Braced integers with a range of points, or braced scalars with mixed points.
template <class K, class Points = detail::mixed_points<typename K::curve_type>, detail::sum_option... Options>
  requires detail::needs_deduced_scalars<K, Points>
[[nodiscard]] auto mul(std::initializer_list<K> scalars, const Points& points, const Options&... options) {
  return mul(detail::braced<K>{scalars}, detail::as_range(points), options...);
}

// A range of scalars with mixed points.
template <class Scalars, class C = typename detail::item_of<const Scalars>::curve_type, detail::sum_option... Options>
  requires(detail::scalar_list<Scalars, C> && !detail::is_braced<Scalars>)
[[nodiscard]] auto mul(const Scalars& scalars, std::type_identity_t<detail::mixed_points<C>> points,
                       const Options&... options) {
  return mul(scalars, points.sums, options...);
}

// The same four in variable time.
template <detail::any_point P,
          detail::scalar_list<typename P::curve_type> Scalars = std::initializer_list<scalar<typename P::curve_type>>,
          detail::sum_option... Options>
[[nodiscard]] auto mul_vartime(const Scalars& scalars, std::initializer_list<P> points, const Options&... options) {
  return mul_vartime(scalars, detail::braced<P>{points}, options...);
}

template <detail::any_point P, std::size_t Bits, detail::sum_option... Options>
[[nodiscard]] auto mul_vartime(std::initializer_list<integer<Bits>> scalars, std::initializer_list<P> points,
                               const Options&... options) {
  return mul_vartime(detail::braced<integer<Bits>>{scalars}, detail::braced<P>{points}, options...);
}

template <class K, class Points = detail::mixed_points<typename K::curve_type>, detail::sum_option... Options>
  requires detail::needs_deduced_scalars<K, Points>
[[nodiscard]] auto mul_vartime(std::initializer_list<K> scalars, const Points& points, const Options&... options) {
  return mul_vartime(detail::braced<K>{scalars}, detail::as_range(points), options...);
}

template <class Scalars, class C = typename detail::item_of<const Scalars>::curve_type, detail::sum_option... Options>
  requires(detail::scalar_list<Scalars, C> && !detail::is_braced<Scalars>)
[[nodiscard]] auto mul_vartime(const Scalars& scalars, std::type_identity_t<detail::mixed_points<C>> points,
                               const Options&... options) {
  return mul_vartime(scalars, points.sums, options...);
}

}  // namespace msm::inline MSM_ABI
