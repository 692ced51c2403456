// The curves on which a standard departs from the derived map, or has done the search for Z (RFC 9380, section 8).
#pragma once

#include <msm/curve/named/edwards.hpp>
#include <msm/curve/named/pairing.hpp>
#include <msm/curve/named/pairing_g2.hpp>
#include <msm/curve/named/weierstrass.hpp>
#include <msm/curve/traits.hpp>

namespace msm::inline MSM_ABI::detail {

// The multiple of a point that takes it into the subgroup. The last three are in cofactor.hpp.
enum class clearing : std::uint8_t { cofactor, bls12_g1, bls12_g2, bn_g2 };

// Each flag promises the members that its comment names.
struct suite_traits {
  // `z`, for the simplified map.
  bool states_z = false;
  // The map is to an isogenous curve with coefficients `a` and `b`. See isogeny.hpp for `kernel` and `scale`.
  bool has_isogeny = false;
  // The Montgomery curve of Elligator 2 is rescaled to k = 1.
  bool has_unit_montgomery_curve = false;
  // Unless it is the cofactor: `parameter`, the size of the number that generates the pairing-friendly curve.
  clearing clears_by = clearing::cofactor;
};

struct derived_suite {
  static constexpr suite_traits traits{};
};

struct p256_suite {
  using named = curve::p256;
  static constexpr suite_traits traits{.states_z = true};
  static constexpr std::string_view z = "-10";
};

struct p384_suite {
  using named = curve::p384;
  static constexpr suite_traits traits{.states_z = true};
  static constexpr std::string_view z = "-12";
};

struct p521_suite {
  using named = curve::p521;
  static constexpr suite_traits traits{.states_z = true};
  static constexpr std::string_view z = "-4";
};

struct secp256k1_suite {
  using named = curve::secp256k1;
  static constexpr suite_traits traits{.states_z = true, .has_isogeny = true};
  static constexpr std::string_view z = "-11", b = "1771", scale = "3";
  static constexpr std::string_view a = "0x3f8731abdd661adca08a5558f0f5d272e953d363cb6f0e5d405447c01a444533";
  static constexpr std::string_view kernel[] = {"0x76d6e37b21c1ee0efbe2596a8daa112a0369b5b20faf20dde2952b309546368a"};
};

struct edwards25519_suite {
  using named = curve::edwards25519;
  static constexpr suite_traits traits{.has_unit_montgomery_curve = true};
};

struct bls12_381_g1_suite {
  using named = curve::bls12_381_g1;
  static constexpr suite_traits traits{.states_z = true, .has_isogeny = true, .clears_by = clearing::bls12_g1};
  static constexpr std::uint64_t parameter = bls12_381_parameter;
  static constexpr std::string_view z = "11", scale = "11";
  static constexpr std::string_view a =
      "0x144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d";
  static constexpr std::string_view b =
      "0x12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0";
  static constexpr std::string_view kernel[] = {
      "0x133341fb0962a34cb0504a9c4fada0a5090d38679b4c040d5d1c3afb023a3409fcc0815fea66d8b02bbef9c8b5a66e07",
      "0x264908af037bcede00d054cf5d4775e83eb6cf63c76b969f8ed174fb59fcff78d201f46f6cfc4ed6552e59ce75177b0",
      "0x1335c502c1f54c49aceea65e87fd7203ba0f626f305fc0cfd606a5dae9f3c8e81a4b3b69600129fabd307c69bf319d39",
      "0x94440f65f408a6e930e16e3e92dd17bf60d6e9679a8d3d58593de55ac23703042d609537eb3549aac234d896ca82944",
      "0x4afe09d5cf4956a23b6b71f59d2b3407b415a774b7be81bbb6fa99cbc798e0ac98ba725a5bc328016b1c268b4766e85"};
};

struct bls12_381_g2_suite {
  using named = curve::bls12_381_g2;
  static constexpr suite_traits traits{.states_z = true, .has_isogeny = true, .clears_by = clearing::bls12_g2};
  static constexpr std::uint64_t parameter = bls12_381_parameter;
  static constexpr literal_pair z{"-2", "-1"}, a{"0", "240"}, b{"1012", "1012"}, scale{"-3", "0"};
  static constexpr literal_pair kernel[] = {{"6", "-6"}};
};

// The RFC has no suite here. This one is gnark-crypto's.
struct bn254_g2_suite {
  using named = curve::bn254_g2;
  static constexpr suite_traits traits{.clears_by = clearing::bn_g2};
  static constexpr std::uint64_t parameter = 0x44e992b44a6909f1;
};

// A suite goes by the numbers, so it also serves a user's declaration of the same group. The order is compared first,
// which spares the compiler the other curves' constants.
template <class Named, class Curve>
consteval bool is_same_group() {
  if constexpr (compare_vartime(read_literal(Named::order).magnitude, slice<long_number::size>(Curve::order)) != 0) {
    return false;
  } else if constexpr (!std::same_as<typename curve_of<Named>::field, typename Curve::field> ||
                       curve_of<Named>::kind != Curve::kind) {
    return false;
  } else if constexpr (is_edwards<Curve>) {
    return (is_equal(curve_of<Named>::a, Curve::a) & is_equal(curve_of<Named>::d, Curve::d)).reveal();
  } else {
    return (is_equal(curve_of<Named>::a, Curve::a) & is_equal(curve_of<Named>::b, Curve::b)).reveal();
  }
}

template <class Curve, class Suite, class... Others>
consteval auto find_suite() {
  if constexpr (is_same_group<typename Suite::named, Curve>()) {
    return Suite{};
  } else if constexpr (sizeof...(Others) > 0) {
    return find_suite<Curve, Others...>();
  } else {
    return derived_suite{};
  }
}

template <class Curve>
using suite_of = decltype(find_suite<Curve, p256_suite, p384_suite, p521_suite, secp256k1_suite, edwards25519_suite,
                                     bls12_381_g1_suite, bls12_381_g2_suite, bn254_g2_suite>());

}  // namespace msm::inline MSM_ABI::detail
