// Programs that must not compile. Each CASE names, in its comment, words that its one error must contain.
// Without a CASE, this compiles.
#include <msm/msm.hpp>

struct sound {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "11", a = "3", b = "2", gx = "2", gy = "4", order = "13", cofactor = "1";
};

struct sound_edwards {
  using model = msm::model::edwards;
  using encoding = msm::encoding::rfc8032;
  static constexpr std::string_view p = "37", a = "-1", d = "2", gx = "29", gy = "10", order = "5", cofactor = "8";
};

struct sound_twist {
  using model = msm::model::weierstrass_fp2;
  static constexpr std::string_view p = "7", non_residue = "-1", order = "13", cofactor = "4";
  static constexpr std::array<std::string_view, 2> a{"0", "0"}, b{"3", "2"}, gx{"5", "1"}, gy{"3", "1"};
};

#if CASE == 1  // the curve is singular
struct C : sound {
  static constexpr std::string_view a = "-3";
};
#elif CASE == 2   // the curve is singular
struct C : sound_edwards {
  static constexpr std::string_view d = "-1";
};
#elif CASE == 3   // is not on the curve
struct C : sound {
  static constexpr std::string_view gy = "5";
};
#elif CASE == 4   // is not on the curve
struct C : sound_edwards {
  static constexpr std::string_view gx = "28";
};
#elif CASE == 5   // p is not a number
struct C : sound {
  static constexpr std::string_view p = "2^255 - 19";
};
#elif CASE == 6   // p must be a prime greater than 3
struct C : sound {
  static constexpr std::string_view p = "12";
};
#elif CASE == 7   // more than 576 bits
struct C : sound {
  static constexpr std::string_view p =
      "0x1"
      "000000000000000000000000000000000000000000000000000000000000000000000000"
      "000000000000000000000000000000000000000000000000000000000000000000000001";
};
#elif CASE == 8   // of the generator is not a number
struct C : sound {
  static constexpr std::string_view b = "2.0";
};
#elif CASE == 9   // order must be an odd prime
struct C : sound {
  static constexpr std::string_view order = "26";
};
#elif CASE == 10  // cofactor must be a positive number
struct C : sound {
  static constexpr std::string_view cofactor = "0";
};
#elif CASE == 11  // a curve is a struct with
struct C : sound {
  using model = msm::model::edwards;
};
#elif CASE == 12  // this encoding does not suit
struct C : sound {
  using encoding = msm::encoding::rfc8032;
};
#elif CASE == 13  // lists 3 or 5 exponents
struct C : msm::curve::k163 {
  static constexpr std::array polynomial{163, 3, 7, 6, 0};
};
#elif CASE == 14  // has a = 0 or a = 1
struct C : msm::curve::k163 {
  static constexpr std::string_view a = "2";
};
#elif CASE == 15  // is not on the curve
struct C : msm::curve::k163 {
  static constexpr std::string_view a = "0";
};
#elif CASE == 16  // no curve over this field has
struct C : msm::curve::edwards25519 {
  static constexpr std::string_view cofactor = "1";
};
#elif CASE == 17  // no curve over this field has
struct C : msm::curve::k163 {
  static constexpr std::string_view cofactor = "4";
};
#elif CASE == 18  // is a multiple of 4
struct C : sound_edwards {
  static constexpr std::string_view cofactor = "7";
};
#elif CASE == 61  // is a square modulo p
struct C : sound_twist {
  static constexpr std::string_view non_residue = "-3";
};
#elif CASE == 62  // from -1023 to 1023
struct C : msm::curve::bn254_g2 {
  static constexpr std::string_view non_residue = "1025";
};
#elif CASE == 63  // is not on the curve
struct C : sound_twist {
  static constexpr std::array<std::string_view, 2> gy{"4", "3"};
};
#elif CASE == 64  // the order divides the cofactor
struct C : sound_twist {
  static constexpr std::string_view p = "19", order = "5", cofactor = "80";
  static constexpr std::array<std::string_view, 2> a{"-1", "0"}, b{"0", "0"}, gx{"6", "0"}, gy{"18", "0"};
};
#else
using C = sound;
#endif

using namespace msm::recoder;

#if CASE == 21  // these coordinates do not suit
using method = msm::multiplier<C, 2, dmul, msm::coords::extended>;
#elif CASE == 22  // takes 1 to 4 points
using method = msm::multiplier<C, 5, dmul, msm::coords::xz>;
#elif CASE == 23  // at least one point
using method = msm::multiplier<C, 0>;
#elif CASE == 24  // needs D at compile time
using method = msm::multiplier<C, std::dynamic_extent, dmul>;
#elif CASE == 25  // must be a recoder
using method = msm::multiplier<C, 2, msm::coords::xz>;
#elif CASE == 26  // must be from msm::coords
using method = msm::multiplier<C, 2, dmul, msm::lookup::scan>;
#elif CASE == 27  // must be msm::lookup::scan or direct
using method = msm::multiplier<C, 2, dmul, msm::coords::xz, int>;
#elif CASE == 28  // exactly D points
using method = msm::multiplier<C, 3>;
#elif CASE == 29  // takes W from 2 to 8
using method = msm::multiplier<C, 2, wnaf<9>>;
#elif CASE == 30  // takes T from 4 to 12
using method = msm::multiplier<C, 2, adaptive_window<3, naf>>;
#elif CASE == 31  // the Form of an adaptive_window
using method = msm::multiplier<C, 2, adaptive_window<5, jbt>>;
#elif CASE == 32  // take T from 2 to 12
using method = msm::multiplier<C, 2, optimal_window<13>>;
#elif CASE == 33  // take T from 2 to 12
using method = msm::multiplier<C, 2, compact_window<1>>;
#elif CASE == 34  // take T from 2 to 12
using method = msm::multiplier<C, 2, online_window<0>>;
#elif CASE == 35  // at least one run
using method = msm::multiplier<C, 2, jbt_rand<0>>;
#elif CASE == 36  // takes Width from 1
using method = msm::multiplier<C, 2, jbt_beam<0>>;
#elif CASE == 37  // does not take D points
using method = msm::multiplier<C, 3, jsf>;
#elif CASE == 38  // does not take D points
using method = msm::multiplier<C, 5, naf>;
#elif CASE == 39  // works only with recoder::dmul
using method = msm::multiplier<C, 2, jbt, msm::coords::xz>;
#elif CASE == 40  // these coordinates do not suit
using method = msm::multiplier<C, 2, jbt, msm::coords::inverted>;
#elif CASE == 41  // this curve has none
using method = msm::multiplier<C, 2, glv<dmul>>;
#elif CASE == 42  // takes W from 1 to 8
using method = msm::multiplier<C, 2, fixed_window<9>>;
#elif CASE == 43  // works only inside glv
using method = msm::multiplier<C, 2, signed_columns>;
#elif CASE == 44  // works only with fixed_window
using method = msm::multiplier<C, 2, jsf, msm::coords::masked_jacobian>;
#elif CASE == 45  // an order of more than W
using method = msm::multiplier<C, 2, fixed_window<3>, msm::coords::masked_jacobian>;
#elif CASE == 46  // only on Koblitz curves
using method = msm::multiplier<C, 2, tau_jsf>;
#elif CASE == 47  // takes W from 2 to 8
using method = msm::multiplier<msm::curve::k163, 2, tau_naf<9>>;
#elif CASE == 48  // takes W from 1 to 24
using method = msm::multiplier<C, 2, buckets<25>>;
#elif CASE == 49  // works only with recoder::buckets
using method = msm::multiplier<C, 2, jsf, msm::coords::batch_affine>;
#elif CASE == 50  // only with lookup::direct
using method = msm::multiplier<C, 2, buckets<>, msm::automatic, msm::lookup::scan>;
#else
using method = msm::multiplier<C, 2>;
#endif

int main() {
  const auto g = msm::point<msm::detail::method_of<method>::curve_type>::generator();
  return method{std::array{g, g}}.mul_vartime({1, 2}) == msm::mul(3, g) ? 0 : 1;
}
