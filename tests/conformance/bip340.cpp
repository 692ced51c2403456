// BIP-340's Schnorr signatures on secp256k1.
#include "conformance/files.hpp"
#include "conformance/methods.hpp"

namespace {

using namespace conformance;
using scalar = msm::scalar<msm::curve::secp256k1>;
using point = msm::point<msm::curve::secp256k1>;
using test::unhex;

bool verifies(const std::string& key, const std::string& message, const std::string& signature) {
  const std::string r = signature.substr(0, 64);
  const auto p = point::from_hex("02" + key);
  const auto s = scalar::from_hex(signature.substr(64));
  if (!p || !s) return false;
  const test::bytes tag = hash("SHA256", std::string_view{"BIP0340/challenge"});
  const scalar e = scalar::reduce(hash("SHA256", tag, tag, unhex(r), unhex(key), unhex(message)), std::endian::big);
  const point sum = agreed_sum(std::array{*s, -e}, std::array{point::generator(), *p});
  return test::copy_of(sum.to_bytes()) == unhex("02" + r);
}

}  // namespace

TEST_CASE("BIP-340's verdicts agree") {
  if (is_missing()) return;
  std::ifstream file = open("bip340/test-vectors.csv");
  std::string line;
  std::getline(file, line);
  int count = 0;
  for (; std::getline(file, line); ++count) {
    const auto fields = split(line, ',');
    CAPTURE(fields[0]);
    CHECK(verifies(fields[2], fields[4], fields[5]) == (fields[6] == "TRUE"));
    if (fields[1].empty()) continue;
    CHECK(test::copy_of(agreed_product(scalar::from_hex(fields[1]).value(), point::generator()).x()) ==
          unhex(fields[2]));
  }
  CHECK(count == 19);
}
