// The bytes that other libraries print, read and written; and the constants of the curves that come from them.
#include <fstream>
#include <sstream>

#include "support/catch.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"

namespace {

namespace encoding = msm::encoding;
using namespace msm::curve;
using test::copy_of;
using test::unhex;

// Calls check(K, K·G, the last two words) for the nine lines that are `heading`, K and two words.
template <class C, class Check>
void for_each_multiple(const std::string& heading, Check check) {
  CAPTURE(heading);
  std::ifstream file{MSM_VECTOR_DIR "/../formats/libraries.txt"};
  int count = 0;
  msm::projective<C> multiple;
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(heading + " ")) continue;
    int k = -1;
    std::string first, second;
    std::istringstream{line.substr(heading.size())} >> k >> first >> second;
    REQUIRE(k == count++);
    check(k, multiple.affine(), first, second);
    multiple += msm::point<C>::generator();
  }
  CHECK(count == 9);
}

template <class E, class C>
void check_both_ways(const msm::point<C>& p, msm::form form, const std::string& hex) {
  CHECK(p.template to_hex<E>(form) == hex);
  CHECK(msm::point<C>::template from_bytes<E>(unhex(hex)).value() == p);
}

// A line is "point CURVE ENCODING K COMPRESSED UNCOMPRESSED", with "-" where the library has no such form.
template <class C, class E = typename C::encoding>
void check_points(const std::string& curve_and_encoding) {
  for_each_multiple<C>("point " + curve_and_encoding,
                       [](int, const auto& p, const auto& compressed, const auto& whole) {
                         check_both_ways<E>(p, msm::form::compressed, compressed);
                         if (whole != "-") check_both_ways<E>(p, msm::form::uncompressed, whole);
                       });
}

// A line is "memory CURVE K SCALAR POINT", in Montgomery words.
template <class C>
void check_memory(const std::string& curve) {
  for_each_multiple<C>("memory " + curve, [](int k, const auto& p, const auto& scalar, const auto& point) {
    CHECK(copy_of(msm::scalar<C>{k}.to_montgomery()) == unhex(scalar));
    CHECK(msm::scalar<C>::from_montgomery(unhex(scalar)).value() == k);
    check_both_ways<encoding::montgomery_limbs>(p, msm::form::compressed, point);
  });
}

// The sums of these files are in the long tier.
template <class C>
void check_numbers(const std::string& name) {
  CAPTURE(name);
  CHECK(msm::check_curve<C>());
  for (const auto& [error, text] : test::known_answers<C>{name}.rejects) {
    CHECK(msm::point<C>::from_hex(text).error() == test::error_named(error));
  }
}

}  // namespace

TEST_CASE("each curve's own encoding is that of its libraries") {
  check_points<bls12_381_g1>("bls12_381_g1 zcash");
  check_points<bls12_381_g2>("bls12_381_g2 zcash");
  check_points<bls12_377_g1>("bls12_377_g1 arkworks");
  check_points<grumpkin>("grumpkin arkworks");
  check_points<pallas>("pallas pasta");
  check_points<vesta>("vesta pasta");
  check_points<jubjub>("jubjub rfc8032");
  check_points<baby_jubjub>("baby_jubjub arkworks");
  check_points<bandersnatch>("bandersnatch arkworks");
}

TEST_CASE("arkworks' and gnark's bytes are read and written beside a curve's own") {
  check_points<bn254_g1, encoding::arkworks>("bn254_g1 arkworks");
  check_points<bn254_g1, encoding::gnark>("bn254_g1 gnark");
  check_points<bn254_g2, encoding::arkworks>("bn254_g2 arkworks");
  check_points<bn254_g2, encoding::gnark>("bn254_g2 gnark");
  check_points<bls12_381_g1, encoding::gnark>("bls12_381_g1 zcash");
}

TEST_CASE("over GF(p^2), the big-endian encodings have the imaginary part first") {
  using point = msm::point<bn254_g2>;
  const point g = point::generator();
  const auto number = [](std::string_view text) { return *msm::integer<256>::from_hex(text); };
  const std::array x{number(bn254_g2::gx[0]), number(bn254_g2::gx[1])};
  const std::array y{number(bn254_g2::gy[0]), number(bn254_g2::gy[1])};
  const std::string both = x[1].to_hex() + x[0].to_hex() + y[1].to_hex() + y[0].to_hex();
  check_both_ways<encoding::eip196>(g, msm::form::compressed, both);
  check_both_ways<encoding::sec1>(g, msm::form::uncompressed, "04" + both);
  check_both_ways<encoding::sec1>(g, msm::form::compressed, "02" + both.substr(0, 128));
  CHECK(point::from_xy(x, y).value() == g);
  CHECK(point::from_xy(g.x(), g.y()).value() == g);
  CHECK(point::from_xy(std::array{x[1], x[0]}, std::array{y[1], y[0]}).error() == msm::errc::not_on_curve);
}

TEST_CASE("points and scalars are read and written as arkworks holds them") {
  check_memory<bn254_g1>("bn254_g1");
  check_memory<bls12_381_g1>("bls12_381_g1");
  check_memory<bn254_g2>("bn254_g2");
  check_memory<bls12_381_g2>("bls12_381_g2");
  check_memory<bls12_377_g1>("bls12_377_g1");
  check_memory<grumpkin>("grumpkin");
}

TEST_CASE("the curves of proof systems are sound, read their vectors, and refuse bad points") {
  check_numbers<bls12_377_g1>("bls12_377_g1");
  check_numbers<grumpkin>("grumpkin");
  check_numbers<pallas>("pallas");
  check_numbers<vesta>("vesta");
  check_numbers<jubjub>("jubjub");
  check_numbers<baby_jubjub>("baby_jubjub");
}
