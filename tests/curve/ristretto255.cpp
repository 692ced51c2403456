// ristretto255 as a group. RFC 9496's own vectors are in conformance/edwards.cpp.
#include "support/catch.hpp"
#include "support/random.hpp"

namespace {

using C = msm::curve::ristretto255;
using point = msm::point<C>;
using scalar = msm::scalar<C>;

template <class P>
constexpr bool has_coordinates = requires(P p) { p.x(); };

point hashed(test::seeded_rng& rng) {
  std::array<std::uint8_t, 64> bytes;
  rng(bytes);
  return point::from_uniform_bytes(bytes).value();
}

}  // namespace

TEST_CASE("ristretto255 is a group of prime order with one encoding for each element") {
  STATIC_REQUIRE((!has_coordinates<point> && has_coordinates<msm::point<msm::curve::edwards25519>>));
  CHECK(msm::check_curve<C>());
  CHECK(point::generator().to_hex() == "e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76");
  CHECK(point::from_uniform_bytes(std::array<std::uint8_t, 63>{}).error() == msm::errc::bad_length);
  CHECK(point::from_bytes(std::array<std::uint8_t, 64>{}).error() == msm::errc::bad_length);
  // s = −1 gives y = 0.
  CHECK(point::from_hex("ec" + std::string(60, 'f') + "7f").error() == msm::errc::not_canonical);
  // The generator's s, negated, would give the same element.
  CHECK(point::from_hex("0b0d51f59543b18e577b569e3affaea0a71cf4955a7d22724959a6ba1f72d209").error() ==
        msm::errc::not_canonical);
  // The top bit of each half is ignored.
  std::array<std::uint8_t, 64> low{1}, high{1};
  high[31] = high[63] = 0x80;
  CHECK(point::from_uniform_bytes(low).value() == point::from_uniform_bytes(high).value());

  // A hashed point and its decoded twin are mostly different points of the curve.
  test::seeded_rng rng;
  for (int i = 0; i < 50; ++i) {
    const point p = hashed(rng);
    const point twin = point::from_bytes(p.to_bytes()).value();
    REQUIRE((p == twin && p != -twin && p != hashed(rng)));
    REQUIRE(((p - twin).is_identity() && (p - twin).affine().is_identity()));
    REQUIRE((p - twin).affine().to_hex() == std::string(64, '0'));
    REQUIRE(msm::projective<C>{p}.clear_cofactor() == twin);

    const std::array k{scalar::random(rng), scalar::random(rng)};
    const std::string expected = msm::mul(k[0] + k[1], p).affine().to_hex();
    REQUIRE(msm::mul_vartime(k, {p, twin}).affine().to_hex() == expected);
    REQUIRE(msm::multiplier<C, 2, msm::recoder::dmul, msm::coords::xz>{p, twin}.mul(k).affine().to_hex() == expected);
    REQUIRE(msm::mul_generator_vartime(k[0], k[1], p) == msm::mul_generator(k[0]) + msm::mul(k[1], twin));
  }
}
