// Which combinations of policies make no sense, and what the compiler says of each.
#pragma once

#include <msm/plan/policies.hpp>

namespace msm::inline MSM_ABI::detail {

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
  joint_table,
  no_endomorphism,
  columns,
  masked_jacobian,
  not_koblitz,
  affine_without_buckets,
  scanned_buckets
};

template <class Recoder, std::size_t D>
constexpr misfit recoder_misfit() {
  if constexpr (!regular_recoder<Recoder> && !is_buckets<Recoder> && !chain_recoder<Recoder>) {
    return misfit::recoder;
  } else if constexpr (D == 0) {
    return misfit::no_points;
  } else if constexpr (interleaving<Recoder> || window_recoder<Recoder> || is_buckets<Recoder>) {
    return misfit::none;
  } else if constexpr (D == std::dynamic_extent) {
    return misfit::dynamic_size;
  } else if constexpr (regular_recoder<Recoder>) {
    return misfit::none;
  } else if constexpr (!takes_terms<Recoder, D>()) {
    return misfit::joint_dimension;
  } else {
    return is_well_formed(in_dimension<Recoder, D>::type::table) ? misfit::none : misfit::joint_table;
  }
}

template <class C, class Inner>
constexpr bool suits_masked_jacobian() {
  if constexpr (is_fixed_window<Inner>) return curve_of<C>::order_bits > Inner::width + 1;
  return false;
}

template <class C, std::size_t D, class Recoder, class Coords, class Lookup>
constexpr misfit first_misfit() {
  using inner = typename on_curve<C, inner_of<Recoder>>::type;
  if (needs_ring<inner>) return misfit::not_koblitz;
  using endo = typename endomorphism_used<C, D, Recoder, Coords>::type;
  constexpr std::size_t terms = times_extent(D, endo::dimension);
  if (unwrap_glv<Recoder>::splits && endo::dimension == 1) return misfit::no_endomorphism;
  if (recoder_misfit<inner, terms>() != misfit::none) return recoder_misfit<inner, terms>();
  if constexpr (!coordinates<Coords, curve_of<C>>) {
    return misfit::coords;
  } else {
    if (!lookup_policy<Lookup>) return misfit::lookup;
    if (!Coords::template suits<curve_of<C>>) return misfit::wrong_model;
    if (std::same_as<Coords, coords::xz> && !std::same_as<inner, recoder::dmul>) return misfit::xz_without_dmul;
    if (std::same_as<Coords, coords::xz> && terms > most_terms_for_xz) return misfit::too_many_for_xz;
    if (std::same_as<inner, recoder::signed_columns> &&
        (endo::dimension != 4 || !std::same_as<Coords, coords::extended>)) {
      return misfit::columns;
    }
    if (std::same_as<Coords, coords::masked_jacobian> && !suits_masked_jacobian<C, inner>()) {
      return misfit::masked_jacobian;
    }
    if (std::same_as<Coords, coords::batch_affine> && !is_buckets<inner>) return misfit::affine_without_buckets;
    if (std::same_as<Lookup, lookup::scan> && is_buckets<inner>) return misfit::scanned_buckets;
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
                "msm: these coordinates do not suit the curve: projective, jacobian and xyzz are for Weierstrass "
                "curves, extended and inverted for Edwards curves, xz for both, lopez_dahab for Koblitz curves, and "
                "batch_affine for all but Edwards curves");
  static_assert(Found != misfit::no_points, "msm: a multiplier needs at least one point");
  static_assert(Found != misfit::dynamic_size,
                "msm: this recoder needs D at compile time; wnaf, fixed_window, buckets and msm::mul take any count");
  static_assert(Found != misfit::too_many_for_xz,
                "msm: the differential variant of d-MUL (coords::xz) takes 1 to 4 points, with their images under glv");
  static_assert(Found != misfit::xz_without_dmul, "msm: coords::xz works only with recoder::dmul");
  static_assert(Found != misfit::joint_dimension,
                "msm: this recoder does not take D points: binary and naf take 1 to 4, and the joint and window "
                "recoders exactly 2; under glv the images count too");
  static_assert(Found != misfit::joint_table,
                "msm: a joint_table must start with the D points themselves, and have no zero or repeated entry");
  static_assert(Found != misfit::no_endomorphism,
                "msm: glv needs an endomorphism, and this curve has none: it must be FourQ, or have a = 0 and "
                "p = 1 (mod 3)");
  static_assert(Found != misfit::not_koblitz, "msm: the tau recoders work only on Koblitz curves");
  static_assert(Found != misfit::columns, "msm: signed_columns works only inside glv, on FourQ, with coords::extended");
  static_assert(Found != misfit::masked_jacobian,
                "msm: coords::masked_jacobian works only with fixed_window<W>, and an order of more than W + 1 bits");
  static_assert(Found != misfit::affine_without_buckets, "msm: coords::batch_affine works only with recoder::buckets");
  static_assert(Found != misfit::scanned_buckets,
                "msm: buckets are indexed by their digits, so they work only with lookup::direct");
  return true;
}

}  // namespace msm::inline MSM_ABI::detail
