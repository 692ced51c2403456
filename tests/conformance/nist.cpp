// NIST's key pairs, public-key validation, ECDH and ECDSA verification.
#include "conformance/files.hpp"
#include "conformance/methods.hpp"

namespace {

using namespace conformance;
using namespace msm::curve;

template <class C>
std::vector<record> records(const std::string& file, const std::string& last, std::size_t expected_count) {
  std::string name = "P-" + std::to_string(msm::scalar<C>::bits);
  if constexpr (requires { C::polynomial; }) name = "K-" + std::to_string(C::polynomial[0]);
  auto all = nist_records(file, name, last);
  REQUIRE(all.size() == expected_count);
  return all;
}

// The files drop or add leading zeros. A number that is too long stays too long.
template <class C>
test::bytes coordinate(std::string digits) {
  digits.erase(0, digits.find_first_not_of('0'));
  while (digits.size() < 2 * msm::point<C>::coordinate_bytes || digits.size() % 2 != 0)
    digits.insert(digits.begin(), '0');
  return test::unhex(digits);
}

template <class C>
msm::result<msm::point<C>> key(const record& r, const std::string& name) {
  return msm::point<C>::from_xy(coordinate<C>(r.at(name + "x")), coordinate<C>(r.at(name + "y")));
}

template <class C>
bool verifies(const record& signed_message) {
  using scalar = msm::scalar<C>;
  const auto q = key<C>(signed_message, "Q");
  const auto r = scalar::from_hex(signed_message.at("R"));
  const auto s = scalar::from_hex(signed_message.at("S"));
  if (!q || !r || !s || *r == 0 || *s == 0) return false;
  const scalar e = scalar::from_digest(hash(signed_message.at("hash"), test::unhex(signed_message.at("Msg"))));
  const scalar w = s->inverse_vartime();
  const auto sum = agreed_sum(std::array{e * w, *r * w}, std::array{msm::point<C>::generator(), *q});
  return !sum.is_identity() && scalar::reduce(sum.x(), std::endian::big) == *r;
}

}  // namespace

TEMPLATE_TEST_CASE("NIST's files agree", "", p192, p256, p384, p521, k163, k233, k283, k409, k571) {
  if (is_missing()) return;
  using C = TestType;
  const auto g = msm::point<C>::generator();
  for (const record& r : records<C>("KeyPair.rsp", "Qy", 10)) {
    CHECK(agreed_product(msm::scalar<C>::from_hex(r.at("d")).value(), g) == key<C>(r, "Q").value());
  }
  for (const record& r : records<C>("PKV.rsp", "Result", 12)) {
    CHECK(key<C>(r, "Q").has_value() == (r.at("Result") == "P"));
  }
  for (const record& r : records<C>("KAS_ECC_CDH_PrimitiveTest.txt", "ZIUT", 25)) {
    const auto d = msm::scalar<C>::from_hex(r.at("dIUT")).value();
    CHECK(agreed_product(d, g) == key<C>(r, "QIUT").value());
    const msm::projective<C> shared = agreed_product(d, key<C>(r, "QCAVS").value());
    CHECK(test::copy_of(shared.clear_cofactor().affine().x()) == coordinate<C>(r.at("ZIUT")));
  }
  for (const record& r : records<C>("SigVer.rsp", "Result", 75)) {
    CAPTURE(r.at("R"));
    CHECK(verifies<C>(r) == (r.at("Result") == "P"));
  }
}
