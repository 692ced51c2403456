// Ed25519, X25519, FourQ and ristretto255.
#include <nlohmann/json.hpp>

#include "conformance/files.hpp"
#include "conformance/methods.hpp"

using namespace conformance;
using test::copy_of;
using test::unhex;

TEST_CASE("Ed25519 signatures are reproduced and verify") {
  if (is_missing()) return;
  using scalar = msm::scalar<msm::curve::edwards25519>;
  using point = msm::point<msm::curve::edwards25519>;
  const auto hash_to_scalar = [](const auto&... parts) {
    return scalar::reduce(hash("SHA512", parts...), std::endian::little);
  };
  std::ifstream file = open("ed25519/sign.input.first128");
  int count = 0;
  for (std::string line; std::getline(file, line); ++count) {
    const auto fields = split(line, ':');
    const test::bytes message = unhex(fields[2]);
    test::bytes expanded = hash("SHA512", unhex(fields[0].substr(0, 64)));
    expanded[0] &= 0xf8;
    expanded[31] = static_cast<std::uint8_t>((expanded[31] & 0x3f) | 0x40);
    const auto secret = msm::integer<255>::from_bytes(std::span{expanded}.first(32), std::endian::little).value();
    const point key = agreed_product(secret, point::generator());
    REQUIRE(key.to_hex() == fields[1]);

    const scalar nonce = hash_to_scalar(std::span{expanded}.last(32), message);
    const point r = agreed_product(nonce, point::generator());
    const scalar challenge = hash_to_scalar(r.to_bytes(), key.to_bytes(), message);
    const scalar s = nonce + challenge * scalar{secret};
    CHECK(r.to_hex() == fields[3].substr(0, 64));
    CHECK(copy_of(s.to_bytes()) == unhex(fields[3].substr(64, 64)));
    CHECK(agreed_sum(std::array{s, challenge}, std::array{point::generator(), -point::from_hex(fields[1]).value()}) ==
          r);
  }
  CHECK(count == 128);
}

TEST_CASE("X25519 gives the answers of RFC 7748") {
  if (is_missing()) return;
  const auto single = nlohmann::json::parse(open("x25519/rfc7748_kat_test.json"));
  REQUIRE(single.size() == 6);
  for (const auto& each : single) {
    CHECK(copy_of(msm::x25519(unhex(each["scalar"]), unhex(each["input"]))) == unhex(each["output"]));
  }

  // The million iterations take half a minute, and run only if MSM_TEST_LONG is set.
  const int most = std::getenv("MSM_TEST_LONG") == nullptr ? 1000 : 1000000;
  auto k = msm::x25519_base;
  auto u = k;
  int done = 0;
  for (const auto& each : nlohmann::json::parse(open("x25519/rfc7748_times_test.json"))) {
    if (each["times"] > most) break;
    for (; each["times"] > done; ++done) u = std::exchange(k, msm::x25519(k, u));
    CHECK(copy_of(k) == unhex(each["key"]));
  }
  CHECK(done == most);
}

TEST_CASE("FourQ gives the answers of FourQlib") {
  if (is_missing()) return;
  using point = msm::point<msm::curve::fourq>;
  const auto coordinate = [](const nlohmann::json& parts) {
    test::bytes bytes = unhex(parts[1].get<std::string>() + parts[0].get<std::string>());
    std::ranges::reverse(bytes);
    return bytes;
  };
  const auto point_of = [&](const nlohmann::json& p) {
    return point::from_xy(coordinate(p["x"]), coordinate(p["y"])).value();
  };
  const auto integer_of = [](const std::string& text) { return msm::integer<256>::from_hex(text).value(); };

  const auto file = nlohmann::json::parse(open("fourq/vectors.json"));
  CHECK(point_of(file["generator"]) == point::generator());
  CHECK(agreed_product(integer_of(file["order"]), point::generator()).is_identity());
  REQUIRE(file["cases"].size() == 3);
  for (const auto& each : file["cases"]) {
    CHECK(agreed_product(integer_of(each["k"]), point::generator()) == point_of(each));
    if (!each.contains("chain")) continue;
    point running = point::generator();
    for (const auto& k : each["chain"]) running = agreed_product(integer_of(k), running);
    CHECK(running == point_of(each));
  }
}

TEST_CASE("ristretto255 gives the answers of RFC 9496") {
  if (is_missing()) return;
  using C = msm::curve::ristretto255;
  using point = msm::point<C>;
  const auto file = nlohmann::json::parse(open("ristretto255/vectors.json"));
  REQUIRE((file["multiples"].size() == 16 && file["invalid"].size() == 29 && file["from_uniform"].size() == 11));
  for (int k = 0; const std::string encoding : file["multiples"]) {
    const point p = msm::mul_generator<C>(k++).affine();
    CHECK(p.to_hex() == encoding);
    CHECK(point::from_hex(encoding).value() == p);
  }
  for (const auto& each : file["invalid"]) {
    CHECK(point::from_bytes(unhex(each["encoding"])).error() ==
          (each["why"] == "Non-square x^2" ? msm::errc::not_on_curve : msm::errc::not_canonical));
  }
  for (const auto& each : file["from_uniform"]) {
    CHECK(point::from_uniform_bytes(unhex(each["input"]))->to_hex() == each["output"].get<std::string>());
  }
}
