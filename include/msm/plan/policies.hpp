// The kinds of policy that a multiplier takes.
#pragma once

#include <msm/algo/recoder/dmul.hpp>
#include <msm/algo/recoder/tau/tau_ring.hpp>
#include <msm/curve/coords/inverted.hpp>
#include <msm/curve/coords/xyzz.hpp>
#include <msm/curve/coords/xz.hpp>
#include <msm/plan/windows.hpp>

namespace msm::inline MSM_ABI {

// In place of any policy: let the library choose. The choice is constant time wherever the other policies are.
struct automatic {};

namespace detail {

template <class Recoder>
using inner_of = typename unwrap_glv<Recoder>::inner;

template <class Recoder>
concept needs_ring = abilities_of<Recoder>.needs_ring;

// A τ-adic recoder, over the ring of this curve.
template <class C, class Recoder>
struct on_curve {
  using type = Recoder;
};
template <class C, needs_ring Recoder>
  requires is_koblitz<curve_of<C>>
struct on_curve<C, Recoder> {
  using type = typename Recoder::template over<tau_ring<curve_of<C>::mu, curve_of<C>::degree>>;
};

template <class Inner>
concept window_recoder = is_fixed_window<Inner> || std::same_as<Inner, recoder::signed_columns>;

template <class Inner>
concept regular_recoder = std::same_as<Inner, recoder::dmul> || window_recoder<Inner>;

template <class Coords, class Curve>
concept coordinates = requires { Coords::template suits<Curve>; };

template <class Lookup>
concept lookup_policy = std::same_as<Lookup, lookup::scan> || std::same_as<Lookup, lookup::direct>;

inline constexpr std::size_t most_terms_for_xz = 4;

// Whether a recoder and coordinates take this many points. Only joint recoders and the differential d-MUL have a limit.
template <class Inner, std::size_t Terms, class Coords = void>
constexpr bool takes_terms() {
  if constexpr (std::same_as<Coords, coords::xz>) {
    return Terms <= most_terms_for_xz;
  } else if constexpr (chain_recoder<Inner> && !interleaving<Inner>) {
    return requires { requires in_dimension<Inner, Terms>::type::table.dimension == Terms; };
  } else {
    return true;
  }
}

// The endomorphism that a recoder splits scalars by. The curve's is derived only if it is wanted.
template <class C, std::size_t D, class Recoder, class Coords>
struct endomorphism_used {
  using type = no_endomorphism<curve_of<C>>;
};
// A twist splits in two for a method that cannot take four times the points.
template <class C, std::size_t D, class Inner, class Coords>
struct endomorphism_used<C, D, recoder::glv<Inner>, Coords> {
  static constexpr bool halves =
      has_twist_endomorphism<curve_of<C>> && !takes_terms<Inner, times_extent(D, 4), Coords>();
  using type = std::conditional_t<halves, cube_root_endomorphism<curve_of<C>>, endomorphism_on<C>>;
};

// Whether these coordinates can hold the images.
template <class Endo, class Coords>
concept holds_images = Endo::acts_in_place || std::same_as<Coords, typename Endo::coords>;

}  // namespace detail
}  // namespace msm::inline MSM_ABI
