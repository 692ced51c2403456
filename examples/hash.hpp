// msm has no hashes. The examples take theirs from OpenSSL.
#pragma once

#include <openssl/evp.h>

#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

using byte_string = std::vector<std::uint8_t>;

inline void hash_into(std::uint8_t* digest, const EVP_MD* algorithm, std::span<const std::uint8_t> message) {
  if (EVP_Digest(message.data(), message.size(), digest, nullptr, algorithm, nullptr) != 1) {
    throw std::runtime_error{"OpenSSL could not hash"};
  }
}

// The hash of the parts, one after another.
template <class... Parts>
byte_string hash(const EVP_MD* algorithm, const Parts&... parts) {
  byte_string message;
  for (const byte_string& part : {byte_string{parts.begin(), parts.end()}...}) {
    for (const std::uint8_t byte : part) message.push_back(byte);
  }
  byte_string digest(static_cast<std::size_t>(EVP_MD_get_size(algorithm)));
  hash_into(digest.data(), algorithm, message);
  return digest;
}

// SHA-2, in the shape that msm::hash_to_curve asks for.
template <std::size_t Bits>
struct sha2 {
  static constexpr std::size_t digest_bytes = Bits / 8;
  static constexpr std::size_t block_bytes = Bits > 256 ? 128 : 64;

  std::array<std::uint8_t, digest_bytes> operator()(std::span<const std::uint8_t> message) const {
    // Looking the algorithm up takes longer than hashing a short message, so it is done once.
    static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, ("SHA" + std::to_string(Bits)).c_str(), nullptr);
    std::array<std::uint8_t, digest_bytes> digest{};
    hash_into(digest.data(), algorithm, message);
    return digest;
  }
};

inline constexpr sha2<256> sha256;
inline constexpr sha2<384> sha384;
inline constexpr sha2<512> sha512;
