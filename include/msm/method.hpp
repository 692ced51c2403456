// From three policies to one engine: what `automatic` stands for, and which combinations make sense.
#pragma once

#include <msm/algo/differential_dmul.hpp>
#include <msm/curve/coords/xz.hpp>
#include <msm/curve/traits.hpp>

namespace msm::inline MSM_ABI {

// In place of any policy: let the library choose. The choice is constant time wherever the recoder is.
struct automatic {};

namespace detail {

template <class Policy, class Default>
using chosen = std::conditional_t<std::same_as<Policy, automatic>, Default, Policy>;

template <class Coords, class Curve>
concept coordinates = requires { Coords::template suits<Curve>; };

template <class Lookup>
concept lookup_policy = std::same_as<Lookup, lookup::scan> || std::same_as<Lookup, lookup::direct>;

enum class misfit : std::uint8_t {
  none,
  recoder,
  coords,
  lookup,
  wrong_model,
  no_points,
  dynamic_size,
  too_many_for_xz
};

template <class C, std::size_t D, class Recoder, class Coords, class Lookup>
constexpr misfit first_misfit() {
  if constexpr (!std::same_as<Recoder, recoder::dmul>) {
    return misfit::recoder;
  } else if constexpr (!coordinates<Coords, curve_of<C>>) {
    return misfit::coords;
  } else {
    if (!lookup_policy<Lookup>) return misfit::lookup;
    if (!Coords::template suits<curve_of<C>>) return misfit::wrong_model;
    if (D == 0) return misfit::no_points;
    if (D == std::dynamic_extent) return misfit::dynamic_size;
    if (std::same_as<Coords, coords::xz> && D > 4) return misfit::too_many_for_xz;
    return misfit::none;
  }
}

template <misfit Found>
constexpr bool report() {
  static_assert(Found != misfit::recoder,
                "msm: the third argument of multiplier must be a recoder, such as msm::recoder::dmul");
  static_assert(Found != misfit::coords, "msm: the fourth argument of multiplier must be from msm::coords");
  static_assert(Found != misfit::lookup, "msm: the fifth argument of multiplier must be msm::lookup::scan or direct");
  static_assert(Found != misfit::wrong_model,
                "msm: these coordinates do not suit the curve: projective is for Weierstrass curves, extended for "
                "Edwards curves");
  static_assert(Found != misfit::no_points, "msm: a multiplier needs at least one point");
  static_assert(Found != misfit::dynamic_size, "msm: this recoder needs D at compile time; msm::mul takes any count");
  static_assert(Found != misfit::too_many_for_xz,
                "msm: the differential variant of d-MUL (coords::xz) takes 1 to 4 points");
  return true;
}

template <class C, std::size_t D, class Recoder, class Coords, class Lookup>
struct fitting_method {
  using recoder = Recoder;
  static constexpr std::size_t dimension = D;
  static constexpr bool is_constant_time =
      Recoder::is_constant_time && Coords::is_constant_time && Lookup::is_constant_time;

  static constexpr auto find_engine() {
    if constexpr (std::same_as<Coords, coords::xz>) {
      return std::type_identity<differential_dmul<coords::xz::line<curve_of<C>>, D, Lookup>>{};
    } else {
      return std::type_identity<regular_dmul<typename Coords::template group<curve_of<C>>, D, Lookup>>{};
    }
  }
  using engine = typename decltype(find_engine())::type;
};

// After a misfit is reported, a method that compiles takes its place, so that no other errors follow.
template <class C, std::size_t D, class Recoder, class Coords, class Lookup>
struct resolution {
  using recoder = chosen<Recoder, msm::recoder::dmul>;
  using coords = chosen<Coords, home_coords<C>>;
  using lookup = chosen<Lookup, msm::lookup::scan>;
  static constexpr misfit found = first_misfit<C, D, recoder, coords, lookup>();
  static_assert(report<found>());
  static constexpr std::size_t some_size = D == 0 || D == std::dynamic_extent ? 1 : D;
  using method =
      std::conditional_t<found == misfit::none, fitting_method<C, D, recoder, coords, lookup>,
                         fitting_method<C, some_size, msm::recoder::dmul, home_coords<C>, msm::lookup::scan>>;
};

}  // namespace detail
}  // namespace msm::inline MSM_ABI
