// From a user's struct of numbers to the curve that the library works with.
#pragma once

#include <msm/curve/model/edwards.hpp>
#include <msm/curve/model/koblitz.hpp>
#include <msm/curve/model/weierstrass.hpp>

namespace msm::inline MSM_ABI::detail {

template <class C>
concept complete_declaration = requires { C::order, C::cofactor; } && C::model::template is_declared_by<C>;

// Takes the place of a declaration that lacks a member, so that the compiler reports only that.
struct stand_in_curve {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "7", a = "0", b = "3", gx = "1", gy = "2", order = "13", cofactor = "1";
};

template <class C>
struct chosen_encoding {
  using type = typename C::model::encoding;
};

template <class C>
  requires requires { typename C::encoding; }
struct chosen_encoding<C> {
  using type = typename C::encoding;
};

template <class C>
struct derivation {
  static_assert(complete_declaration<C>,
                "msm: a curve is a struct with `using model = msm::model::...` and the static string_views p, a, "
                "b (Weierstrass) or d (Edwards), gx, gy, order and cofactor; a Koblitz curve has a polynomial in place "
                "of p and b, and weierstrass_fp2 also needs a non_residue");
  using declaration = std::conditional_t<complete_declaration<C>, C, stand_in_curve>;
  using model = typename declaration::model;
  using curve = typename model::template curve<declaration>;
  static_assert(curve::validate());

  using wanted_encoding = typename chosen_encoding<declaration>::type;
  static constexpr bool encoding_suits = wanted_encoding::template suits<curve>;
  static_assert(encoding_suits, "msm: this encoding does not suit the curve's model or the size of its field");
  using encoding = std::conditional_t<encoding_suits, wanted_encoding, typename model::encoding>;
};

template <class C>
using curve_of = typename derivation<C>::curve;

template <class C>
using encoding_of = typename derivation<C>::encoding;

// The coordinates that a `projective<C>` is held in: complete and constant time.
template <class C>
using complete_coords = typename derivation<C>::model::coords;

template <class C>
using complete_group = typename complete_coords<C>::template group<curve_of<C>>;

// How the library reaches inside its value types.
struct access {
  template <class T>
  static constexpr const auto& held(const T& value) {
    return value.held_;
  }

  template <class T>
  static constexpr auto& held_for_writing(T& value) {
    return value.held_;
  }

  // For a caller that clears the stack itself, or has no secret.
  template <class Scalar, class T>
  static constexpr Scalar from_built_in(T value) {
    return Scalar::from_built_in(value);
  }

  // A T that holds the result of find(), constructed in place.
  template <class T, class Find>
  MSM_INLINE static constexpr T make_in_place(Find find) {
    return T{access{}, find};
  }

  template <class T, class Held>
  MSM_INLINE static constexpr T make(const Held& held) {
    return make_in_place<T>([&]() MSM_INLINE_LAMBDA -> const Held& { return held; });
  }
};

}  // namespace msm::inline MSM_ABI::detail
