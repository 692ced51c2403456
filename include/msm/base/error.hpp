// The two ways a call can fail: bad data gives an errc, and a broken precondition throws.
#pragma once

#include <cstdint>
#include <msm/base/config.hpp>
#include <stdexcept>

namespace msm::inline MSM_ABI {

// Why decoding failed.
enum class errc : std::uint8_t { bad_length = 1, bad_hex, bad_prefix, not_canonical, not_on_curve, not_in_subgroup };

constexpr const char* message(errc code) {
  switch (code) {
    case errc::bad_length:
      return "the input has the wrong length";
    case errc::bad_hex:
      return "the text is not hexadecimal";
    case errc::bad_prefix:
      return "the encoding's prefix or flag bits are not valid";
    case errc::not_canonical:
      return "a number is out of range, or the encoding is not the canonical one";
    case errc::not_on_curve:
      return "the point is not on the curve";
    case errc::not_in_subgroup:
      return "the point is not in the prime-order subgroup";
  }
  return "no error";
}

// A broken precondition.
class error : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

namespace detail {

[[noreturn, gnu::cold]] inline void fail([[maybe_unused]] const char* cause) {
#ifdef __cpp_exceptions
  throw error{cause};
#else
  __builtin_trap();
#endif
}

constexpr void require(bool precondition, const char* cause) {
  if (!precondition) fail(cause);
}

}  // namespace detail
}  // namespace msm::inline MSM_ABI
