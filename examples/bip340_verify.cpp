// Signs and checks a BIP-340 Schnorr signature on secp256k1.
#include <algorithm>
#include <cstdio>
#include <msm/msm.hpp>

#include "hash.hpp"
#include "system_random.hpp"

using scalar = msm::scalar<msm::curve::secp256k1>;
using point = msm::point<msm::curve::secp256k1>;
using x_only = point::coordinate;  // it stands for the point with an even y

struct signature {
  x_only r;
  std::array<std::uint8_t, 32> s;
};

bool has_even_y(const point& p) { return p.y().back() % 2 == 0; }

scalar challenge(const x_only& r, const x_only& key, std::string_view message) {
  const byte_string tag = hash(EVP_sha256(), std::string_view{"BIP0340/challenge"});
  return scalar::reduce(hash(EVP_sha256(), tag, tag, r, key, message), std::endian::big);
}

bool verify(const x_only& key, std::string_view message, const signature& given) {
  std::array<std::uint8_t, 33> compressed{2};
  std::ranges::copy(key, compressed.begin() + 1);
  const auto p = point::from_bytes(compressed);
  const auto s = scalar::from_bytes(given.s);
  if (!p || !s) return false;
  const point r = msm::mul_generator_vartime(*s, -challenge(given.r, key, message), *p).affine();
  return !r.is_identity() && has_even_y(r) && r.x() == given.r;
}

// A random secret whose point has an even y, and that point's x.
std::pair<scalar, x_only> even_pair() {
  const scalar secret = scalar::random(system_random);
  const point p = msm::mul_generator(secret).affine();
  return {has_even_y(p) ? secret : -secret, p.x()};
}

int main() {
  const auto [secret, key] = even_pair();
  const auto [nonce, r] = even_pair();
  const signature made{r, (nonce + challenge(r, key, "pay 5") * secret).to_bytes()};

  const bool genuine = verify(key, "pay 5", made);
  const bool changed = verify(key, "pay 6", made);
  std::printf("The signed message is %s.\n", genuine ? "accepted" : "refused");
  std::printf("A changed message is %s.\n", changed ? "accepted" : "refused");
  return genuine && !changed ? 0 : 1;
}
