// From three policies to one engine: what `automatic` stands for, and which combinations make sense.
#pragma once

#include <msm/algo/differential_dmul.hpp>
#include <msm/algo/interleaved_chains.hpp>
#include <msm/algo/joint_chains.hpp>
#include <msm/curve/coords/inverted.hpp>
#include <msm/curve/coords/jacobian.hpp>
#include <msm/curve/coords/xz.hpp>
#include <msm/curve/traits.hpp>

namespace msm::inline MSM_ABI {

// In place of any policy: let the library choose. The choice is constant time wherever the recoder is.
struct automatic {};

namespace detail {

template <class Policy, class Default>
using chosen = std::conditional_t<std::same_as<Policy, automatic>, Default, Policy>;

template <class Recoder>
concept regular_recoder = std::same_as<Recoder, recoder::dmul>;

template <class Coords, class Curve>
concept coordinates = requires { Coords::template suits<Curve>; };

template <class Lookup>
concept lookup_policy = std::same_as<Lookup, lookup::scan> || std::same_as<Lookup, lookup::direct>;

// The fastest coordinates for public points.
template <class C>
using vartime_coords = std::conditional_t<weierstrass_form<curve_of<C>>, coords::jacobian, home_coords<C>>;

enum class misfit : std::uint8_t {
  none,
  recoder,
  coords,
  lookup,
  wrong_model,
  no_points,
  dynamic_size,
  too_many_for_xz,
  xz_without_dmul,
  joint_dimension,
  joint_table
};

template <class Recoder, std::size_t D>
constexpr misfit recoder_misfit() {
  if constexpr (!regular_recoder<Recoder> && !chain_recoder<Recoder>) {
    return misfit::recoder;
  } else if constexpr (D == 0) {
    return misfit::no_points;
  } else if constexpr (interleaving<Recoder>) {
    return misfit::none;
  } else if constexpr (D == std::dynamic_extent) {
    return misfit::dynamic_size;
  } else if constexpr (regular_recoder<Recoder>) {
    return misfit::none;
  } else if constexpr (!requires { requires in_dimension<Recoder, D>::type::table.dimension == D; }) {
    return misfit::joint_dimension;
  } else {
    return is_well_formed(in_dimension<Recoder, D>::type::table) ? misfit::none : misfit::joint_table;
  }
}

template <class C, std::size_t D, class Recoder, class Coords, class Lookup>
constexpr misfit first_misfit() {
  if (recoder_misfit<Recoder, D>() != misfit::none) return recoder_misfit<Recoder, D>();
  if constexpr (!coordinates<Coords, curve_of<C>>) {
    return misfit::coords;
  } else {
    if (!lookup_policy<Lookup>) return misfit::lookup;
    if (!Coords::template suits<curve_of<C>>) return misfit::wrong_model;
    if (std::same_as<Coords, coords::xz> && !std::same_as<Recoder, recoder::dmul>) return misfit::xz_without_dmul;
    if (std::same_as<Coords, coords::xz> && D > 4) return misfit::too_many_for_xz;
    return misfit::none;
  }
}

template <misfit Found>
constexpr bool report() {
  static_assert(Found != misfit::recoder,
                "msm: the third argument of multiplier must be a recoder: one from msm::recoder, or a type that meets "
                "msm::chain_recoder");
  static_assert(Found != misfit::coords, "msm: the fourth argument of multiplier must be from msm::coords");
  static_assert(Found != misfit::lookup, "msm: the fifth argument of multiplier must be msm::lookup::scan or direct");
  static_assert(Found != misfit::wrong_model,
                "msm: these coordinates do not suit the curve: projective and jacobian are for Weierstrass curves, "
                "extended and inverted for Edwards curves");
  static_assert(Found != misfit::no_points, "msm: a multiplier needs at least one point");
  static_assert(Found != misfit::dynamic_size,
                "msm: this recoder needs D at compile time; wnaf and msm::mul take any count");
  static_assert(Found != misfit::too_many_for_xz,
                "msm: the differential variant of d-MUL (coords::xz) takes 1 to 4 points");
  static_assert(Found != misfit::xz_without_dmul, "msm: coords::xz works only with recoder::dmul");
  static_assert(Found != misfit::joint_dimension,
                "msm: this recoder does not take D points: binary and naf take 1 to 4, and the joint and window "
                "recoders exactly 2");
  static_assert(Found != misfit::joint_table,
                "msm: a joint_table must start with the D points themselves, and have no zero or repeated entry");
  return true;
}

template <class C, std::size_t D, class Recoder, class Coords, class Lookup>
struct fitting_method {
  using recoder = Recoder;
  static constexpr std::size_t dimension = D;
  static constexpr bool is_constant_time =
      regular_recoder<Recoder> && Coords::is_constant_time && Lookup::is_constant_time;

  template <class F>
  static constexpr auto find_engine() {
    using curve = curve_of<C>;
    if constexpr (std::same_as<Coords, coords::xz>) {
      return std::type_identity<differential_dmul<coords::xz::line<curve, F>, D, Lookup>>{};
    } else if constexpr (regular_recoder<Recoder>) {
      return std::type_identity<regular_dmul<typename Coords::template group<curve, F>, D, Lookup>>{};
    } else if constexpr (interleaving<Recoder>) {
      return std::type_identity<
          interleaved_chains<typename Coords::template accumulator<curve, F>, Recoder, D, Lookup>>{};
    } else {
      return std::type_identity<joint_chains<typename Coords::template accumulator<curve, F>, Recoder, D, Lookup>>{};
    }
  }

  template <class F = typename curve_of<C>::field>
  using engine = typename decltype(find_engine<F>())::type;
};

// After a misfit is reported, a method that compiles takes its place, so that no other errors follow.
template <class C, std::size_t D, class Recoder, class Coords, class Lookup>
struct resolution {
  using recoder =
      chosen<Recoder, std::conditional_t<D == std::dynamic_extent, msm::recoder::wnaf<5>, msm::recoder::dmul>>;
  using coords = chosen<Coords, std::conditional_t<regular_recoder<recoder>, home_coords<C>, vartime_coords<C>>>;
  using lookup = chosen<Lookup, std::conditional_t<regular_recoder<recoder>, msm::lookup::scan, msm::lookup::direct>>;
  static constexpr misfit found = first_misfit<C, D, recoder, coords, lookup>();
  static_assert(report<found>());
  static constexpr std::size_t some_size = D == 0 || D == std::dynamic_extent ? 1 : D;
  using method =
      std::conditional_t<found == misfit::none, fitting_method<C, D, recoder, coords, lookup>,
                         fitting_method<C, some_size, msm::recoder::dmul, home_coords<C>, msm::lookup::scan>>;
};

}  // namespace detail
}  // namespace msm::inline MSM_ABI
