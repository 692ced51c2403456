// Writes a number in decimal, in constant time and without a division.
#pragma once

#include <array>
#include <msm/bigint/bytes.hpp>
#include <string>

namespace msm::inline MSM_ABI {

// The argument of to_decimal, to keep the leading zeros. The text's length then tells nothing.
struct zero_padded_t {
  explicit zero_padded_t() = default;
};
inline constexpr zero_padded_t zero_padded{};

namespace detail {

// The digits of any number below 2^bits: log10(2) < 30103/100000.
constexpr std::size_t decimal_digits_for(std::size_t bits) {
  return static_cast<std::size_t>(std::uint64_t{bits} * 30103 / 100000) + 1;
}

// Horner's rule in base 256, on decimal digits. Each t is below 2560, where ⌊t/10⌋ = ⌊6554·t/2^16⌋.
template <std::size_t Digits>
std::string write_decimal(byte_view big_endian, bool keeps_zeros) {
  std::array<char, Digits> digits{};
  for (std::uint32_t carry : big_endian) {
    for (std::size_t i = Digits; i-- > 0;) {
      const std::uint32_t t = 256U * static_cast<std::uint8_t>(digits[i]) + carry;
      carry = t * 6554 >> 16;
      digits[i] = static_cast<char>(t - 10 * carry);
    }
  }
  std::size_t zeros = 0;
  mask is_leading = ~mask{};
  for (std::size_t i = 0; i + 1 < Digits && !keeps_zeros; ++i) {
    is_leading = is_leading & mask::if_zero(static_cast<std::uint8_t>(digits[i]));
    zeros += is_leading.bits() & 1;
  }
  for (char& digit : digits) digit = static_cast<char>(digit + '0');
  return {digits.data() + zeros, Digits - zeros};
}

}  // namespace detail
}  // namespace msm::inline MSM_ABI
