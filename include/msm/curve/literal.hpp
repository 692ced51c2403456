// Reads the numbers of a curve's declaration, at compile time.
#pragma once

#include <array>
#include <msm/field/quadratic.hpp>
#include <string_view>

namespace msm::inline MSM_ABI::detail {

inline constexpr std::size_t largest_field_bits = 576;

// A cofactor over GF(p²) may be nearly twice as long as p.
using long_number = limbs<limbs_for(2 * largest_field_bits)>;

struct literal {
  long_number magnitude{};
  bool negative = false;
  bool well_formed = false;
  bool too_large = false;

  [[nodiscard]] constexpr std::size_t bits() const {
    return too_large ? long_number::size * limb_bits + 1 : bit_length_vartime(magnitude);
  }
};

// The last two are the bytes of UTF-8's no-break space, which comes with numbers from web pages.
constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == '\xc2' || c == '\xa0'; }

// Decimal or 0x…, with an optional sign. White space, _ and ' may group the digits, as in the standards.
// Digits are hexadecimal without the 0x too, if one is a letter or if colons group them.
constexpr literal read_digits(std::string_view text) {
  literal number;
  bool prefixed = false;
  limb base = 10;
  for (const char c : text) {
    if (c == ':' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f') || (c | 0x20) == 'x') {
      base = 16;
      break;
    }
  }
  std::size_t digits = 0;
  std::size_t used = 1;
  bool started = false;
  for (const char c : text) {
    if (is_blank(c) || c == '_' || c == '\'' || c == ':') continue;
    const bool first = !started;
    started = true;
    const int lower_case = c | 0x20;
    if (first && (c == '-' || c == '+')) {
      number.negative = c == '-';
    } else if (lower_case == 'x' && !prefixed && digits == 1 && number.magnitude.at[0] == 0) {
      prefixed = true;
      digits = 0;
    } else {
      const bool decimal = c >= '0' && c <= '9';
      if (!decimal && (lower_case < 'a' || lower_case > 'f')) return {};
      auto carry = static_cast<limb>(decimal ? c - '0' : lower_case - 'a' + 10);
      for (std::size_t i = 0; i < used; ++i) {
        const double_limb sum = double_limb{number.magnitude.at[i]} * base + carry;
        number.magnitude.at[i] = static_cast<limb>(sum);
        carry = static_cast<limb>(sum >> limb_bits);
      }
      if (carry != 0 && used == long_number::size) number.too_large = true;
      if (carry != 0 && used < long_number::size) number.magnitude.at[used++] = carry;
      ++digits;
    }
  }
  number.well_formed = digits > 0;
  return number;
}

// OpenSSL prints a short number twice, as in "3 (0x3)". The two must agree.
constexpr literal read_literal(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  if (!text.ends_with(')')) return read_digits(text);
  const std::size_t opening = text.find('(');
  if (opening == std::string_view::npos) return {};
  const literal number = read_digits(text.substr(0, opening));
  const literal again = read_digits(text.substr(opening + 1, text.size() - opening - 2));
  const bool agree = again.well_formed && again.negative == number.negative && again.too_large == number.too_large &&
                     compare_vartime(again.magnitude, number.magnitude) == 0;
  return agree ? number : literal{};
}

// An element of GF(p²) is written {real, imaginary}.
using literal_pair = std::array<std::string_view, 2>;

constexpr bool is_readable(std::string_view text) {
  const literal number = read_literal(text);
  return number.well_formed && !number.too_large;
}

constexpr bool is_readable(const literal_pair& parts) { return is_readable(parts[0]) && is_readable(parts[1]); }

template <over_prime F>
constexpr F element_from(std::string_view text) {
  const literal number = read_literal(text);
  const long_number residue = divide_vartime(number.magnitude, slice<long_number::size>(F::form::modulus)).remainder;
  const F x = from_integer<F>(slice<F::form::n>(residue));
  return {(number.negative ? -x : x).canonical()};
}

template <over_extension F>
constexpr F element_from(const literal_pair& parts) {
  return from_parts<F>(element_from<subfield<F>>(parts[0]), element_from<subfield<F>>(parts[1]));
}

}  // namespace msm::inline MSM_ABI::detail
