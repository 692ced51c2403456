// Declaring a curve, and what check_curve finds. The faults that stop compilation are in compile_errors/.
#include "support/catch.hpp"
#include "support/tiny_curves.hpp"

namespace {

using msm::curve::p192;

struct as_printed : p192 {
  static constexpr std::string_view p = " 6277101735386680763835789423207666416083908700390324961279\n";
  static constexpr std::string_view a = "-0x3";
  static constexpr std::string_view b = "0X64210519 E59C80E7 0FA7E9AB 72243049 FEB8DEEC C146B9B1";
  static constexpr std::string_view gx = R"(
      18:8d:a8:0e:b0:30:90:f6:7c:bf:20:eb:43:a1:88:
      00:f4:ff:0a:fd:82:ff:10:12)";
  static constexpr std::string_view cofactor = "+01";
};

struct pasted_secp192k1 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "FFFFFFFF FFFFFFFF FFFFFFFF FFFFFFFF FFFFFFFE\r\n\tFFFFEE37";
  static constexpr std::string_view a = "00000000 00000000", b = "    3 (0x3)\n", cofactor = "1 (0x1)";
  static constexpr std::string_view gx = "db4ff10ec057e9ae26b07d0280b7f4341da5d1b1eae06c7d";
  static constexpr std::string_view gy = "9B2F2F6D\u00a09C5628A7 844163D0 15BE8634 4082AA88 D95E2F9D";
  static constexpr std::string_view order = "FFFFFFFF FFFFFFFF FFFFFFFE 26F2FC17 0F69466A 74DEFD8D";
};

struct unreduced : tiny::order13 {
  static constexpr std::string_view a = "1'100'003", gx = "-20";
};

// 2047 = 23·89 passes the Miller–Rabin test to base 2.
struct composite_p {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "2047", a = "0", b = "3", gx = "1", gy = "2", order = "2053", cofactor = "1";
};
// z² + z + 1 divides it.
struct reducible : tiny::koblitz_plus {
  static constexpr std::array polynomial{7, 2, 0};
  static constexpr std::string_view gx = "0", gy = "1";
};
struct composite_order : tiny::order13 {
  static constexpr std::string_view order = "15";
};
struct wrong_order : p192 {
  static constexpr std::string_view order = p192::p;
};
// With so small an order, Hasse's bound allows several cofactors.
struct wrong_cofactor : tiny::full_two_torsion {
  static constexpr std::string_view cofactor = "3";
};
struct wrong_edwards_cofactor : tiny::complete_edwards {
  static constexpr std::string_view p = "73", d = "13", gx = "21", gy = "51", cofactor = "16";
};
struct wrong_koblitz_cofactor : tiny::koblitz_minus {
  static constexpr std::string_view cofactor = "5";
};
struct mistyped_p256 : msm::curve::p256 {
  static constexpr std::string_view order = "0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632553";
};
struct trusted_mistake : composite_order {
  using trusted = trusted_mistake;
};
struct derived_from_trusted : trusted_mistake {};
struct neutral_generator : tiny::complete_edwards {
  static constexpr std::string_view gx = "0", gy = "1";
};

template <class C>
std::string fault() {
  const auto report = msm::check_curve<C>();
  REQUIRE_FALSE(report);
  return report.message();
}

}  // namespace

TEST_CASE("a curve's numbers may be written as the standards print them") {
  CHECK(msm::mul(12345, msm::point<as_printed>::generator()).affine().to_hex() ==
        msm::mul(12345, msm::point<p192>::generator()).affine().to_hex());
  CHECK(msm::mul(5, msm::point<unreduced>::generator()).affine().to_hex() ==
        msm::mul(5, msm::point<tiny::order13>::generator()).affine().to_hex());
}

TEST_CASE("a curve's numbers may be pasted from a standard or from OpenSSL") {
  const auto g = msm::point<pasted_secp192k1>::generator();
  CHECK((g + g).affine().to_hex() == "03f091cf6331b1747684f5d2549cd1d4b3a8bed93b94f93cb6");
  using msm::detail::read_literal;
  CHECK(read_literal("10 00").magnitude.at[0] == 1000);
  CHECK(read_literal("10 0a").magnitude.at[0] == 0x100a);
  CHECK(read_literal("16 (0x10)").magnitude.at[0] == 16);
  CHECK(read_literal("-3 (-0x3)").negative);
  for (const char* text : {"3 (0x4)", "3 (-0x3)", "0 ()", "(0)", "3)", "3 (0x3", "3 (0x3) 3", "1x2", "0g"}) {
    CAPTURE(text);
    CHECK_FALSE(read_literal(text).well_formed);
  }
}

TEST_CASE("check_curve names the fault") {
  CHECK(fault<composite_p>() == "p is not prime");
  CHECK(fault<reducible>() == "the polynomial is not irreducible");
  CHECK(fault<composite_order>() == "the order is not prime");
  CHECK(fault<wrong_order>() == "the generator does not have the declared order");
  CHECK(fault<wrong_cofactor>() == "the cofactor is wrong");
  CHECK(fault<wrong_edwards_cofactor>() == "the cofactor is wrong");
  CHECK(fault<wrong_koblitz_cofactor>() == "the cofactor is wrong");
  CHECK(fault<neutral_generator>() == "the generator is the identity");
}

TEST_CASE("a mistyped order is refused at the first use, and at every later one") {
  const auto g = msm::point<mistyped_p256>::generator();
  for (int use = 0; use < 2; ++use) {
    CHECK_THROWS_WITH(msm::mul(2, g), "msm: the curve is wrongly declared: the order is not prime");
  }
  CHECK_THROWS_WITH(msm::mul(2, msm::point<wrong_order>::generator()),
                    "msm: the curve is wrongly declared: the generator does not have the declared order");
}

TEST_CASE("every kind of call checks the curve, unless that very struct is trusted") {
  using C = derived_from_trusted;
  using point = msm::point<C>;
  const point g = point::generator();
  const msm::scalar<C> k = 2;
  std::array<point, 1> out;
  CHECK_THROWS_AS(k * k, msm::error);
  CHECK_THROWS_AS(k.inverse_vartime(), msm::error);
  CHECK_THROWS_AS(msm::scalar<C>::from_hex("1"), msm::error);
  CHECK_THROWS_AS(g + g, msm::error);
  CHECK_THROWS_AS(point::from_hex("00"), msm::error);
  CHECK_THROWS_AS(point::from_xy(g.x(), g.y()), msm::error);
  CHECK_THROWS_AS(msm::mul_vartime(std::vector(100, k), std::vector(100, g)), msm::error);
  CHECK_THROWS_AS(msm::mul_generator(k), msm::error);
  CHECK_THROWS_AS(msm::mul_generator_vartime(k, k, g), msm::error);
  CHECK_THROWS_AS(msm::mul_each(std::vector{std::array{k}}, std::vector{std::array{g}}, out), msm::error);
  CHECK_THROWS_AS(msm::fixed_bases<C>{g}, msm::error);
  CHECK_THROWS_AS((msm::multiplier<C, 1>{g}), msm::error);

  const auto same = msm::point<trusted_mistake>::generator();
  CHECK((same + same).affine().to_hex() == msm::mul(2, msm::point<tiny::order13>::generator()).affine().to_hex());
}
