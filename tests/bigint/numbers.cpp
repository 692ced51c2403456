// Numbers as other tools write them, and the arithmetic on scalars that proofs need.
#include <boost/multiprecision/cpp_int.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/text.hpp"
#include "support/user_curves.hpp"

namespace {

using boost::multiprecision::cpp_int;
using msm::errc;
using C = msm::curve::edwards25519;
using scalar = msm::scalar<C>;
using test::unhex;
constexpr std::endian little = std::endian::little, big = std::endian::big;

cpp_int value_of(const auto& number) { return cpp_int{"0x" + number.to_hex()}; }

}  // namespace

TEST_CASE("hex is read in groups, in quotes and from any editor") {
  for (const char* text :
       {"01:02:ab", "    00:01:\r\n\t02:AB\n", "1 02ab", "0x01_02_ab", "0102a\n   b", "01: 02: ab", "\"0x0102ab\"\n",
        " ' 0102ab '", "\ufeff0102ab", "01\u00a002\u00a0ab", "priv:\n    01:02:ab\n", "pub:\n    01:02:\n    ab"}) {
    CAPTURE(text);
    CHECK(scalar::from_hex(text).value() == 0x102ab);
  }
  for (const char* text : {":12",      "12:",    "12::34", "12 :34",   "4:5e:c",         "4 5 6e", "0x12 0x34",
                           "12,34",    "12-34",  "0x:12",  "\"12",     "12\"",           "\"12'",  "\"\"",
                           "\"12\"34", "\"\"12", "12n",    "12 priv:", "12\xef\xbb\xbf", "\xa0 12"}) {
    CAPTURE(text);
    CHECK(scalar::from_hex(text).error() == errc::bad_hex);
    CHECK(scalar::from_hex(text, little).error() == errc::bad_hex);
  }
}

TEST_CASE("decimal is read as people write it") {
  for (const char* text :
       {"1258", "0001258\r\n", "1 258", "1_258", "\"1258\"", "1258n", "125\n8", "\xef\xbb\xbf\t1258"}) {
    CAPTURE(text);
    CHECK(scalar::from_decimal(text).value() == 1258);
  }
  for (const char* text : {"", "n", "-1", "+1", "0x10", "12a", "1e5", "1.0", "1,258", "12:58", "1 2", "1n2", "1nn"}) {
    CAPTURE(text);
    CHECK(scalar::from_decimal(text).error() == errc::bad_decimal);
  }
  CHECK(scalar::from_decimal(scalar::order().to_decimal()).error() == errc::not_canonical);
  CHECK(scalar::from_decimal(std::string(std::size_t{50} << 20, '0')).error() == errc::bad_length);
  CHECK(msm::integer<64>::from_decimal("18446744073709551615").value() == ~std::uint64_t{0});
  CHECK(msm::integer<64>::from_decimal("18446744073709551616").error() == errc::not_canonical);
  STATIC_REQUIRE(msm::integer<9>::from_decimal("511").value() == 511);
}

TEMPLATE_TEST_CASE("decimal agrees with Boost", "", msm::integer<1>, msm::integer<10>, msm::integer<521>) {
  test::seeded_rng rng;
  const auto largest = TestType::random([](std::span<std::uint8_t> bytes) { std::ranges::fill(bytes, 0xff); });
  for (const TestType& n : {TestType{}, TestType{1}, largest, TestType::random(rng), TestType::random(rng)}) {
    CHECK(n.to_decimal() == value_of(n).str());
    CHECK(TestType::from_decimal(n.to_decimal()).value() == n);
    CHECK(TestType::from_decimal(n.to_decimal(msm::zero_padded)).value() == n);
    CHECK(n.to_decimal(msm::zero_padded).size() == largest.to_decimal().size());
  }
}

TEST_CASE("a scalar is read in a stated byte order, with any padding") {
  const std::string sodium = "0201" + std::string(60, '0');
  CHECK(scalar::from_hex(sodium, little).value() == 258);
  CHECK(scalar{258}.to_hex(little) == sodium);
  CHECK(scalar::from_hex("0x02:01", little).value() == 258);
  CHECK(scalar::from_hex(sodium + std::string(900, '0'), little).value() == 258);
  CHECK(scalar::from_hex("102", big).value() == 258);
  CHECK(scalar::from_hex("102", little).error() == errc::bad_hex);
  CHECK(scalar::from_hex(sodium + "01", little).error() == errc::not_canonical);
  CHECK(scalar::from_hex(scalar::order().to_hex(little), little).error() == errc::not_canonical);

  CHECK(scalar::from_bytes(unhex("0102"), big).value() == 258);
  CHECK(scalar::from_bytes(scalar{-1}.to_bytes(big), big).value() == -1);
  CHECK(scalar::from_bytes(scalar::order().to_bytes(big), big).error() == errc::not_canonical);
  CHECK(scalar::from_bytes(unhex(sodium + "01"), little).error() == errc::not_canonical);
  CHECK(scalar::from_bytes({}, big).error() == errc::bad_length);

  // Their standards give these a byte more than they need.
  CHECK(msm::scalar<msm::curve::fourq>::from_bytes(unhex(sodium), little).value() == 258);
  CHECK(msm::scalar<msm::curve::fourq>::from_bytes(unhex(sodium)).error() == errc::bad_length);
  CHECK(msm::scalar<user::edwards448>::from_hex("0201" + std::string(110, '0'), little).value() == 258);
}

TEMPLATE_TEST_CASE("Montgomery words, powers and the order agree with Boost", "", C, user::secp160k1) {
  using number = msm::scalar<TestType>;
  const cpp_int order{std::string{TestType::order}};
  CHECK(value_of(number::order()) == order);
  test::seeded_rng rng;
  for (const number& k : {number{}, number{1}, number{-1}, number::random(rng)}) {
    const auto words = *msm::integer<256>::from_bytes(k.to_montgomery(), little);
    CHECK(value_of(words) == (value_of(k) << (64 * ((number::bits + 63) / 64))) % order);
    CHECK(number::from_montgomery(k.to_montgomery()).value() == k);

    const auto exponent = msm::integer<300>::random(rng);
    CHECK(value_of(k.pow(exponent)) == powm(value_of(k), value_of(exponent), order));
    CHECK(k.pow(number{-2}) == k.inverse());
    CHECK(k.pow(std::uint8_t{0}) == 1);
    CHECK(k.pow(3) == k * k * k);
  }
  CHECK_THROWS_AS(number{2}.pow(-1), msm::error);
  auto too_large = test::copy_of(number::order().to_bytes(little));
  too_large.resize(number::montgomery_bytes);
  CHECK(number::from_montgomery(too_large).error() == errc::not_canonical);
  too_large.pop_back();
  CHECK(number::from_montgomery(too_large).error() == errc::bad_length);
}

TEST_CASE("invert_each inverts all but the zeros") {
  test::seeded_rng rng;
  for (const std::size_t count : {0U, 1U, 2U, 48U, 49U, 300U}) {
    std::vector<scalar> given(count);
    for (std::size_t i = 0; i < count; ++i) given[i] = i % 7 == 1 ? 0 : scalar::random(rng);
    auto inverses = given;
    msm::invert_each(inverses);
    for (std::size_t i = 0; i < count; ++i) CHECK(inverses[i] == given[i].inverse());
  }
  std::array<scalar, 3> few{0, -1, 2};
  msm::invert_each(few);
  msm::invert_each(std::span{few}.first(1));
  CHECK(few == std::array<scalar, 3>{0, -1, scalar{2}.inverse()});
}

TEST_CASE("curves of the same order take each other's scalars") {
  using other = msm::curve::ristretto255;
  using point = msm::point<other>;
  STATIC_REQUIRE_FALSE(std::is_constructible_v<msm::scalar<msm::curve::pallas>, msm::scalar<msm::curve::vesta>>);
  STATIC_REQUIRE_FALSE(std::is_constructible_v<scalar, msm::scalar<msm::curve::p521>>);
  const scalar three = 3;
  msm::scalar<other> k = three;
  k += three;
  STATIC_REQUIRE(std::is_same_v<decltype(three * k), scalar>);
  CHECK(three * k + three - k == 15);
  CHECK(k != three);
  CHECK(k - three == three);
  CHECK(k.pow(three) == 216);

  const point g = point::generator();
  CHECK(msm::mul_vartime(three, g) == g + g + g);
  CHECK(msm::mul_vartime({three, -three}, {g, g}).is_identity());
  CHECK(msm::mul_vartime(std::array{three, three - 4}, std::array{g, g}) == g + g);
  STATIC_REQUIRE(requires(std::vector<scalar> ks, std::vector<point> ps) {
    msm::mul(ks, ps), msm::mul_vartime(ks, ps), msm::mul_generator<other>(three);
    msm::mul_generator_vartime(three, k, g);
  });
}
