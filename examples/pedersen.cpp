// Pedersen commitments r·H + v1·G1 + … to one, two and three values, by differential d-MUL with d = 2, 3, 4.
#include <cstdio>
#include <msm/msm.hpp>

#include "sha256.hpp"
#include "system_random.hpp"

using C = msm::curve::secp256k1;
using scalar = msm::scalar<C>;
using point = msm::point<C>;

const plain_sha256 sha256;

// They are hashed, so nobody knows one as a multiple of another.
template <std::size_t D>
std::array<point, D> independent_bases() {
  std::array<point, D> bases;
  for (std::size_t i = 0; i < D; ++i) {
    bases[i] = msm::hash_to_curve<C>(sha256, std::to_string(i),
                                     "MSM-EXAMPLE-PEDERSEN-V01-with-secp256k1_XMD:SHA-256_SSWU_RO_");
  }
  return bases;
}

template <std::size_t D>
bool commit_and_open() {
  const auto bases = independent_bases<D>();
  const msm::multiplier<C, D, msm::recoder::dmul, msm::coords::xz> committer{bases};

  std::array<scalar, D> opening{scalar::random(system_random)};
  for (std::size_t i = 1; i < D; ++i) opening[i] = 100 * i;
  const point commitment = committer.mul(opening).affine();  // constant time

  // Once the opening is published, anyone can check it.
  const bool opens = msm::mul_vartime(opening, bases) == commitment;
  opening[1] += 1;
  const bool binds = msm::mul_vartime(opening, bases) != commitment;
  std::printf("d = %zu: %s %s\n", D, commitment.to_hex().c_str(),
              opens && binds ? "opens, and not to a changed value" : "FAILED");
  return opens && binds;
}

int main() {
  std::printf("Pedersen commitments on secp256k1 (%s)\n", std::string{msm::backend()}.c_str());
  return commit_and_open<2>() && commit_and_open<3>() && commit_and_open<4>() ? 0 : 1;
}
