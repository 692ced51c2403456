// A constant-time stand-in for a hash, for the checks that cannot link a real one.
#pragma once

#include <array>
#include <msm/support/scramble.hpp>
#include <span>

namespace test {

struct toy_hash {
  static constexpr std::size_t digest_bytes = 32, block_bytes = 64;

  std::array<std::uint8_t, digest_bytes> operator()(std::span<const std::uint8_t> input) const {
    std::uint64_t state = input.size();
    for (const std::uint8_t byte : input) state = msm::detail::scramble(state ^ byte);
    std::array<std::uint8_t, digest_bytes> digest{};
    for (std::uint8_t& byte : digest) byte = static_cast<std::uint8_t>(state = msm::detail::scramble(state));
    return digest;
  }
};

}  // namespace test
