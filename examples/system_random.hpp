// The operating system's randomness, in the shape that msm asks for.
#pragma once

#include <sys/random.h>

#include <cstdint>
#include <cstdlib>
#include <span>

inline void system_random(std::span<std::uint8_t> bytes) {
  if (getentropy(bytes.data(), bytes.size()) != 0) std::abort();
}
