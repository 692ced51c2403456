// A short SHA-256 (FIPS 180-4) in the shape that msm::hash_to_curve asks for, so that a demo needs no other library.
// hash.hpp has OpenSSL's, which is faster.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

class plain_sha256 {
 public:
  static constexpr std::size_t digest_bytes = 32, block_bytes = 64;

  // The constants are the fractions of the primes' square roots and cube roots.
  plain_sha256() {
    const auto fraction = [](double x) { return static_cast<std::uint32_t>(std::ldexp(x - std::floor(x), 32)); };
    for (unsigned n = 2, found = 0; found < 64; ++n) {
      unsigned divisor = 2;
      while (n % divisor != 0) ++divisor;
      if (divisor < n) continue;
      if (found < 8) start_[found] = fraction(std::sqrt(n));
      round_keys_[found++] = fraction(std::cbrt(n));
    }
  }

  std::array<std::uint8_t, digest_bytes> operator()(std::span<const std::uint8_t> message) const {
    const std::size_t padded_size = (message.size() + 8) / 64 * 64 + 64;
    const auto padded = [&](std::size_t i) -> std::uint8_t {
      if (i <= message.size()) return i < message.size() ? message[i] : 0x80;
      const std::size_t from_end = padded_size - 1 - i;
      return from_end < 8 ? static_cast<std::uint8_t>(std::uint64_t{message.size()} * 8 >> 8 * from_end) : 0;
    };
    words state = start_;
    for (std::size_t at = 0; at < padded_size; at += 64) {
      schedule w{};
      for (std::size_t i = 0; i < 64; ++i) w[i / 4] = w[i / 4] << 8 | padded(at + i);
      compress(state, w);
    }
    std::array<std::uint8_t, digest_bytes> digest{};
    for (std::size_t i = 0; i < 32; ++i) digest[i] = static_cast<std::uint8_t>(state[i / 4] >> (24 - i % 4 * 8));
    return digest;
  }

 private:
  using words = std::array<std::uint32_t, 8>;
  using schedule = std::array<std::uint32_t, 64>;

  void compress(words& state, schedule& w) const {
    const auto mix = [](std::uint32_t x, int i, int j) { return std::rotr(x, i) ^ std::rotr(x, j); };
    for (std::size_t i = 16; i < 64; ++i) {
      w[i] = w[i - 16] + (mix(w[i - 15], 7, 18) ^ w[i - 15] >> 3) + w[i - 7] + (mix(w[i - 2], 17, 19) ^ w[i - 2] >> 10);
    }
    words v = state;
    for (std::size_t i = 0; i < 64; ++i) {
      const auto [a, b, c, d, e, f, g, h] = v;
      const std::uint32_t t = h + (mix(e, 6, 11) ^ std::rotr(e, 25)) + ((e & f) ^ (~e & g)) + round_keys_[i] + w[i];
      v = {t + (mix(a, 2, 13) ^ std::rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c)), a, b, c, d + t, e, f, g};
    }
    for (std::size_t i = 0; i < 8; ++i) state[i] += v[i];
  }

  words start_{};
  schedule round_keys_{};
};
