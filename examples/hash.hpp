// msm has no hashes. The examples take theirs from OpenSSL.
#pragma once

#include <openssl/evp.h>

#include <cstdint>
#include <string>
#include <vector>

using byte_string = std::vector<std::uint8_t>;

// The hash of the parts, one after another.
template <class... Parts>
byte_string hash(const EVP_MD* algorithm, const Parts&... parts) {
  byte_string message;
  for (const byte_string& part : {byte_string{parts.begin(), parts.end()}...}) {
    for (const std::uint8_t byte : part) message.push_back(byte);
  }
  byte_string digest(static_cast<std::size_t>(EVP_MD_get_size(algorithm)));
  EVP_Digest(message.data(), message.size(), digest.data(), nullptr, algorithm, nullptr);
  return digest;
}
