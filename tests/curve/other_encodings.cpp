// Points that come in another encoding than the curve's own, as coordinates, or in another library's structs.
#include "support/catch.hpp"
#include "support/text.hpp"
#include "support/tiny_curves.hpp"

namespace {

namespace encoding = msm::encoding;
using msm::errc;
using msm::form;
using msm::skip_subgroup_check;
using test::copy_of;
using test::unhex;
using p256 = msm::point<msm::curve::p256>;
using bn254 = msm::point<msm::curve::bn254_g1>;
using bls = msm::point<msm::curve::bls12_381_g1>;
using k1 = msm::point<msm::curve::secp256k1>;
using ed25519 = msm::point<msm::curve::edwards25519>;

template <class Point>
Point times_generator(int k) {
  msm::projective<typename Point::curve_type> sum;
  while (k-- > 0) sum += Point::generator();
  return sum.affine();
}

template <class E, class C>
constexpr bool holds = requires(msm::point<C> p) { p.template to_bytes<E>(), p.template from_hex<E>(""); };

std::string zeros(std::size_t bytes) { return std::string{}.append(2 * bytes, '0'); }

// Each point, followed by as many bytes of something else as fill the record.
template <class E, class Point>
test::bytes records(const std::vector<Point>& points, form wanted, std::size_t stride) {
  test::bytes block(points.size() * stride, 0xa5);
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::ranges::copy(points[i].template to_bytes<E>(wanted), &block[i * stride]);
  }
  return block;
}

template <class E, class Point, class... Options>
bool is_read_in_place(form wanted, std::size_t stride, Options... options) {
  const std::vector points{Point::generator(), Point::identity(), -times_generator<Point>(2)};
  std::vector<Point> read(3);
  return msm::decode_points<E>(records<E>(points, wanted, stride), stride, read, options...) && read == points;
}

}  // namespace

TEST_CASE("an encoding takes just the curves that it can hold") {
  using namespace msm::curve;
  STATIC_REQUIRE(holds<encoding::raw_xy, k163>);
  STATIC_REQUIRE(holds<encoding::raw_xy, edwards25519>);
  STATIC_REQUIRE(holds<encoding::pasta, grumpkin>);
  STATIC_REQUIRE_FALSE(holds<encoding::raw_xy, ristretto255>);
  STATIC_REQUIRE_FALSE(holds<encoding::zcash, bn254_g1>);
  STATIC_REQUIRE_FALSE(holds<encoding::pasta, secp256k1>);  // no room for the sign
  STATIC_REQUIRE_FALSE(holds<encoding::pasta, p521>);       // zeros are a point
  STATIC_REQUIRE_FALSE(holds<encoding::pasta, k163>);
  STATIC_REQUIRE_FALSE(holds<encoding::eip2537, p521>);
  STATIC_REQUIRE_FALSE(holds<encoding::eip2537, k163>);
  STATIC_REQUIRE_FALSE(holds<encoding::montgomery_limbs, k163>);
  STATIC_REQUIRE_FALSE(holds<encoding::x_only, edwards25519>);
  STATIC_REQUIRE_FALSE(holds<encoding::gnark, jubjub>);
}

TEST_CASE("the Jacobi symbol finds the squares") {
  using msm::detail::limb;
  for (const limb p : {3U, 5U, 7U, 17U, 43U, 97U}) {
    std::vector<int> expected(p, -1);
    for (limb x = 0; x < p; ++x) expected[x * x % p] = x == 0 ? 0 : 1;
    for (limb a = 0; a < 2 * p; ++a) CHECK(msm::detail::jacobi_vartime<1>({a}, {p}) == expected[a % p]);
  }
}

TEST_CASE("raw_xy is SEC 1 without its prefix, and the curve's own decoder still refuses it") {
  const std::string x = "51590b7a515140d2d784c85608668fdfef8c82fd1f5be52421554a0dc3d033ed";
  const std::string y = "e0c17da8904a727d8ae1bf36bf8a79260d012f00d4d80888d1d0bb44fda16da4";
  CHECK(p256::from_hex<encoding::raw_xy>(x + y).value() == times_generator<p256>(5));
  CHECK(times_generator<p256>(5).to_hex<encoding::raw_xy>() == x + y);
  CHECK(p256::from_hex(x + y).error() == errc::bad_length);
  CHECK(p256::from_hex<encoding::raw_xy>("04" + x + y).error() == errc::bad_length);
  CHECK(p256::from_hex<encoding::raw_xy>(y + x).error() == errc::not_on_curve);
  CHECK(p256::from_hex<encoding::raw_xy>(zeros(64)).value().is_identity());
  CHECK(ed25519::from_hex<encoding::raw_xy>(zeros(64)).error() == errc::not_on_curve);
  CHECK(ed25519::identity().to_hex<encoding::raw_xy>() == zeros(63) + "01");
}

TEST_CASE("x_only gives the even y, and never reads the identity's bytes as a point") {
  const std::string x = k1::generator().to_hex().substr(2);
  CHECK((-k1::generator()).to_hex<encoding::x_only>() == x);
  CHECK(k1::from_hex<encoding::x_only>(x).value() == k1::generator());
  CHECK(k1::from_hex<encoding::x_only>("02" + x).error() == errc::bad_length);
  CHECK(k1::identity().to_hex<encoding::x_only>() == zeros(32));
  CHECK(k1::from_hex<encoding::x_only>(zeros(32)).error() == errc::not_on_curve);
  CHECK(p256::from_hex<encoding::x_only>(zeros(32)).value().to_hex() == "02" + zeros(32));
  CHECK(p256::from_bytes<encoding::x_only>(p256::identity().to_bytes<encoding::x_only>()).error() ==
        errc::not_canonical);
}

TEST_CASE("gnark's flags must agree with the rest") {
  const auto read = [](const std::string& hex) { return bn254::from_hex<encoding::gnark>(hex); };
  CHECK(read(zeros(31) + "01").error() == errc::bad_prefix);
  CHECK(read("40" + zeros(63)).error() == errc::bad_prefix);
  CHECK(read("40" + zeros(30) + "01").error() == errc::not_canonical);
  CHECK(read("41" + zeros(31)).error() == errc::not_canonical);
  CHECK(read("bf" + zeros(31)).error() == errc::not_canonical);
  CHECK(read("80" + zeros(31)).error() == errc::not_on_curve);
  CHECK(read("").error() == errc::bad_length);
  CHECK(k1::generator().to_hex<encoding::gnark>() == k1::generator().to_hex(form::uncompressed).substr(2));
}

TEST_CASE("pasta has one spelling of the identity in each form") {
  using pallas = msm::point<msm::curve::pallas>;
  CHECK(pallas::from_hex(zeros(31) + "80").error() == errc::not_on_curve);
  CHECK(pallas::from_hex(zeros(64)).value().is_identity());
  CHECK(pallas::generator().to_hex(form::uncompressed) == pallas::generator().to_hex() + "02" + zeros(31));
}

TEST_CASE("padded encodings check their padding, range, curve and subgroup") {
  // (0, 2) has order 3.
  const auto small = bls::from_hex<encoding::eip2537>(zeros(127) + "02", skip_subgroup_check).value();
  CHECK(small.to_hex() == "80" + zeros(47));
  CHECK(bls::from_hex<encoding::eip2537>(zeros(127) + "02").error() == errc::not_in_subgroup);
  CHECK(bls::from_hex<encoding::eip2537>(zeros(127) + "03").error() == errc::not_on_curve);
  CHECK(bls::from_hex<encoding::eip2537>(zeros(79) + "01" + zeros(47) + "02").error() == errc::not_canonical);
  CHECK(bls::from_hex<encoding::eip2537>(zeros(96)).error() == errc::bad_length);

  using memory = encoding::montgomery_limbs;
  CHECK(bls::from_bytes<memory>(small.to_bytes<memory>()).error() == errc::not_in_subgroup);
  CHECK(bls::from_hex<memory>("01" + zeros(95)).error() == errc::not_on_curve);
  CHECK(bls::from_hex<memory>(zeros(104)).error() == errc::bad_length);
  const std::string p = msm::integer<256>::from_hex(msm::curve::bn254_g1::p)->to_hex(std::endian::little);
  CHECK(bn254::from_hex<memory>(p + zeros(32)).error() == errc::not_canonical);
  CHECK(bn254::from_hex<memory>(zeros(32) + p).error() == errc::not_canonical);
}

TEST_CASE("Montgomery words do not depend on how msm holds the field") {
  using memory = encoding::montgomery_limbs;
  // 2^256 = 38 modulo 2^255 − 19, and 2^128 = 2 modulo 2^127 − 1.
  CHECK(ed25519::identity().to_hex<memory>() == zeros(32) + "26" + zeros(31));
  CHECK(msm::point<msm::curve::fourq>::identity().to_hex<memory>() == zeros(32) + "02" + zeros(31));
  const auto survives = []<class Point>(const Point& p) {
    return Point::template from_bytes<memory>(p.template to_bytes<memory>(), skip_subgroup_check) == p;
  };
  CHECK(survives(ed25519::generator()));
  CHECK(survives(msm::point<msm::curve::fourq>::generator()));
  CHECK(survives(msm::point<msm::curve::p521>::generator()));
  CHECK(survives(msm::point<tiny::order13>::generator()));
}

TEST_CASE("from_xy takes numbers of any length, and integers") {
  const std::string x = "5ecbe4d1a6330a44c8f7ef951d4bf165e6c6b721efada985fb41661bc6e7fd6c";
  const std::string y = "008734640c4998ff7e374b06ce1a64a2ecd82ab036384fb83d9a79b127a27d5032";
  CHECK(p256::from_xy(unhex(x), unhex(y)).value() == times_generator<p256>(3));
  CHECK(p256::from_xy(unhex("01" + x), unhex(y)).error() == errc::not_canonical);
  CHECK(p256::from_xy(unhex(x), unhex("01" + zeros(100) + y)).error() == errc::not_canonical);
  CHECK(p256::from_xy(unhex(x), {}).error() == errc::not_on_curve);
  CHECK(p256::from_xy({}, {}).error() == errc::bad_length);
  CHECK(bn254::from_xy(unhex("01"), unhex("02")).value() == bn254::generator());
  CHECK(ed25519::from_xy({}, unhex("010000")).value().is_identity());

  using integer = msm::integer<256>;
  const auto twice_x =
      integer::from_decimal("1368015179489954701390400359078579693043519447331113978918064868415326638035");
  const auto twice_y =
      integer::from_decimal("9918110051302171585080402603319702774565515993150576347155970296011118125764");
  CHECK(bn254::from_xy(*twice_x, *twice_y).value() == times_generator<bn254>(2));
  CHECK(bls::from_xy(integer{0}, msm::integer<2>{2}).error() == errc::not_in_subgroup);
  CHECK(bls::from_xy(integer{0}, integer{2}, skip_subgroup_check).has_value());

  using fourq = msm::curve::fourq;
  const auto parts = [](const auto& texts) {
    return std::array{*integer::from_hex(texts[0]), *integer::from_hex(texts[1])};
  };
  CHECK(msm::point<fourq>::from_xy(parts(fourq::gx), parts(fourq::gy)).value() == msm::point<fourq>::generator());
  CHECK(msm::point<fourq>::from_xy(unhex("00"), unhex("0100")).error() == errc::bad_length);
}

TEST_CASE("a point is read from OpenSSL's text") {
  const char* pub = R"(
    04:5e:cb:e4:d1:a6:33:0a:44:c8:f7:ef:95:1d:4b:
    f1:65:e6:c6:b7:21:ef:ad:a9:85:fb:41:66:1b:c6:
    e7:fd:6c:87:34:64:0c:49:98:ff:7e:37:4b:06:ce:
    1a:64:a2:ec:d8:2a:b0:36:38:4f:b8:3d:9a:79:b1:
    27:a2:7d:50:32
)";
  CHECK(p256::from_hex(pub).value() == times_generator<p256>(3));
  CHECK(p256::from_hex(std::string{pub}.substr(0, 201)).error() == errc::bad_hex);
  CHECK(p256::from_hex(std::string(std::size_t{50} << 20, '0')).error() == errc::bad_length);
}

TEST_CASE("an edwards25519 point becomes an X25519 key") {
  CHECK(msm::to_x25519(ed25519::generator()) == msm::x25519_base);
  CHECK(copy_of(msm::to_x25519(times_generator<ed25519>(2))) ==
        unhex("fb4e68dd9c46ae5c5c0b351eed5c3f8f1471157d680c75d9b7f17318d542d320"));
  CHECK(copy_of(msm::to_x25519(ed25519::identity())) == test::bytes(32));
}

TEST_CASE("points are read where they lie in an array of structs") {
  CHECK(is_read_in_place<encoding::montgomery_limbs, bn254>(form::uncompressed, 72));
  CHECK(is_read_in_place<encoding::arkworks, bn254>(form::compressed, 40));
  CHECK(is_read_in_place<encoding::arkworks, bn254>(form::uncompressed, 96));
  CHECK_FALSE(is_read_in_place<encoding::arkworks, bn254>(form::compressed, 64));
  CHECK(is_read_in_place<encoding::arkworks, bn254>(form::compressed, 64, form::compressed));
  for (const form wanted : {form::compressed, form::uncompressed}) {
    CHECK(is_read_in_place<encoding::sec1, bn254>(wanted, 80));
    CHECK(is_read_in_place<encoding::gnark, bn254>(wanted, 80));
  }

  // The points are the second member, so the block starts within the first struct.
  const std::vector points{bn254::generator(), -bn254::generator()};
  auto block = records<encoding::eip196>(points, form::uncompressed, 96);
  std::vector<bn254> read(2);
  CHECK(msm::decode_points(std::span{block}.first(160), 96, read));
  CHECK(read == points);
  CHECK_THROWS_AS(msm::decode_points(std::span{block}.first(159), 96, read), msm::error);
  CHECK_THROWS_AS(msm::decode_points(block, 96, std::span{read}.first(1)), msm::error);
  CHECK(msm::decode_points(std::span{block}.first(126), 63, read).error == errc::bad_length);
  block[159] ^= 1;
  CHECK(msm::decode_points(block, 96, read).message() == "point 1: the point is not on the curve");

  const std::array texts{points[1].to_hex<encoding::gnark>(), points[0].to_hex<encoding::gnark>()};
  CHECK(msm::decode_points<encoding::gnark>(texts, read));
  CHECK(read[0] == points[1]);
}
