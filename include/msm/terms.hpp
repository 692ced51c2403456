// What the interface accepts as scalars and points, and how they reach the engines.
#pragma once

#include <msm/curve/projective.hpp>
#include <msm/curve/scalar.hpp>

namespace msm::inline MSM_ABI::detail {

template <class T>
inline constexpr bool is_integer = false;
template <std::size_t Bits>
inline constexpr bool is_integer<integer<Bits>> = true;

template <class K, class C>
concept scalar_for = std::same_as<K, scalar<C>> || is_integer<K> || machine_integer<K>;

template <class P, class C = typename P::curve_type>
concept point_on = std::same_as<P, point<C>> || std::same_as<P, projective<C>>;

template <class P>
concept any_point = point_on<P, typename P::curve_type>;

template <class List, class C>
concept scalar_list = contiguous<const List> && scalar_for<item_of<const List>, C>;

template <class List>
concept point_list = contiguous<const List> && any_point<item_of<const List>>;

template <point_list List>
using curve_of_list = typename item_of<const List>::curve_type;

// An `integer` acts as the number it is. A built-in integer is a scalar, so that −1 means order − 1.
template <class C, scalar_for<C> K>
constexpr auto as_integer(const K& k) {
  if constexpr (is_integer<K>) {
    return k;
  } else {
    return scalar<C>{k}.to_integer();
  }
}

template <class C, class K>
using integer_for = decltype(as_integer<C>(std::declval<K>()));

// Sums are normalised first, with one inversion.
template <std::size_t D, any_point P, class C = typename P::curve_type>
std::array<typename curve_of<C>::affine, D> affine_points(const P* points) {
  if constexpr (std::same_as<P, projective<C>>) {
    std::array<point<C>, D> normalised;
    normalise(points, normalised.data(), D);
    return affine_points<D>(normalised.data());
  } else {
    std::array<typename curve_of<C>::affine, D> held;
    for (std::size_t i = 0; i < D; ++i) held[i] = access::held(points[i]);
    return held;
  }
}

// Hands D scalars to an engine, and wipes the copy.
template <class C, std::size_t D, class Engine, scalar_for<C> K>
projective<C> sum_by(const Engine& engine, const K* scalars) {
  std::array<integer_for<C, K>, D> integers;
  const wipe_on_exit guard{integers};
  for (std::size_t i = 0; i < D; ++i) integers[i] = as_integer<C>(scalars[i]);
  return access::make<projective<C>>(engine.sum(std::span<const integer_for<C, K>, D>{integers}));
}

}  // namespace msm::inline MSM_ABI::detail
