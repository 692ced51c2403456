// Checks the Ed25519 signature of RFC 8032, section 7.1, test 3.
#include <cstdio>
#include <msm/msm.hpp>

#include "hash.hpp"

using scalar = msm::scalar<msm::curve::edwards25519>;
using point = msm::point<msm::curve::edwards25519>;

// The RFC accepts any point of the curve, and compares after clearing the cofactor.
bool verify(std::span<const std::uint8_t, 32> key, const byte_string& message,
            std::span<const std::uint8_t, 64> signature) {
  const auto a = point::from_bytes(key, msm::skip_subgroup_check);
  const auto r = point::from_bytes(signature.first<32>(), msm::skip_subgroup_check);
  const auto s = scalar::from_bytes(signature.last<32>());
  if (!a || !r || !s) return false;
  const scalar k = scalar::reduce(hash(EVP_sha512(), signature.first<32>(), key, message), std::endian::little);
  return (msm::mul_generator_vartime(*s, k, -*a) - *r).clear_cofactor().is_identity();
}

template <std::size_t Size>
std::array<std::uint8_t, Size> from_hex(std::string_view text) {
  return msm::integer<8 * Size>::from_hex(text).value().to_bytes(std::endian::big);
}

int main() {
  const auto key = from_hex<32>("fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025");
  const auto signature = from_hex<64>(
      "6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac"
      "18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a");

  const bool genuine = verify(key, {0xaf, 0x82}, signature);
  const bool changed = verify(key, {0xaf, 0x83}, signature);
  std::printf("The signed message is %s.\n", genuine ? "accepted" : "refused");
  std::printf("A changed message is %s.\n", changed ? "accepted" : "refused");
  return genuine && !changed ? 0 : 1;
}
