// Finds the digits in a number as people paste it. Secrets pass through here, so only the text's length affects the
// time.
#pragma once

#include <msm/bigint/portable_kernel.hpp>
#include <string_view>

namespace msm::inline MSM_ABI::detail {

// Four characters for each byte allow for separators, and the rest for leading zeros and white space.
template <std::size_t N>
constexpr bool is_too_long_for(std::string_view text) {
  return text.size() > 4 * N * limb_bytes + 4096;
}

constexpr mask is_between(limb c, char first, char last) {
  return ~mask::if_less(c, static_cast<limb>(first)) & mask::if_less(c, static_cast<limb>(last) + 1);
}

// Character i, with a space for each byte of UTF-8's no-break space. At the start, that goes for its byte-order mark
// too, and in base 16 for OpenSSL's labels `pub:` and `priv:`.
template <limb Base>
constexpr limb character_at(std::string_view text, std::size_t i) {
  const auto at = [text](std::size_t j) -> limb { return j < text.size() ? static_cast<unsigned char>(text[j]) : 0U; };
  const auto is_no_break_space = [&](std::size_t j) { return mask::if_equal(at(j) << 8 | at(j + 1), 0xc2a0); };
  mask is_blank = is_no_break_space(i) | is_no_break_space(i - 1);
  const auto skip = [&](std::string_view start) {
    if (i >= start.size()) return;
    limb difference = 0;
    for (std::size_t j = 0; j < start.size(); ++j) difference |= at(j) ^ static_cast<unsigned char>(start[j]);
    is_blank = is_blank | mask::if_zero(difference);
  };
  skip("\xef\xbb\xbf");
  if constexpr (Base == 16) {
    skip("pub:");
    skip("priv:");
  }
  return is_blank.select(limb{' '}, at(i));
}

// A text is groups of digits, perhaps in quotes, with white space around and between them. One underscore may end a
// group that is not the last. In base 16 so may a colon, and the first group may start with 0x. In base 10 the last may
// end with JavaScript's n.
//
// A group of one digit is refused unless it starts the number or a line: "4:5e:c" has lost a zero, and "1 2" is a list.
template <limb Base>
  requires(Base == 10 || Base == 16)
class digit_scanner {
 public:
  struct digit {
    mask is_digit;
    limb value;
  };

  constexpr digit next(limb c) {
    const limb lower_case = c | 0x20;
    const mask decimal = is_between(c, '0', '9');
    const mask is_digit = Base == 16 ? decimal | is_between(lower_case, 'a', 'f') : decimal;
    const mask space = mask::if_equal(c, ' ') | is_between(c, '\t', '\r');
    const mask joiner = after_digit_ & (mask::if_equal(c, '_') | (Base == 16 ? mask::if_equal(c, ':') : mask{}));
    const mask prefix = Base == 16 ? mask::if_equal(lower_case, 'x') & after_first_zero_ : mask{};
    const mask suffix = Base == 10 ? mask::if_equal(c, 'n') & after_digit_ : mask{};
    const mask opens = (mask::if_equal(c, '"') | mask::if_equal(c, '\'')) & ~has_begun_ & mask::if_zero(quote_);
    const mask closes = mask::if_equal(c, quote_) & ~mask::if_zero(quote_);

    const mask fits = space | closes | (~has_ended_ & (is_digit | joiner | prefix | suffix | opens));
    is_malformed_ = is_malformed_ | ~fits | (needs_digit_now_ & ~is_digit);
    needs_digit_now_ = prefix | (is_digit & ~mask::if_zero(count_) & ~after_digit_ & ~starts_line_);
    needs_digit_ = ~is_digit & (needs_digit_ | joiner);
    after_first_zero_ = mask::if_equal(c, '0') & ~has_begun_;
    after_digit_ = is_digit;
    starts_line_ = ~is_digit & (starts_line_ | mask::if_equal(c, '\n') | mask::if_equal(c, '\r'));
    has_begun_ = has_begun_ | is_digit;
    has_ended_ = has_ended_ | closes | suffix;
    quote_ = opens.select(c, quote_) & ~closes.bits();
    count_ = (count_ + (is_digit.bits() & 1)) & ~prefix.bits();
    return {is_digit, decimal.select(c, lower_case + 9) & 15 & is_digit.bits()};
  }

  // The digits so far, with leading zeros but without the one of 0x.
  [[nodiscard]] constexpr limb count() const { return count_; }

  // If the text ends here. A text with no digits is well formed.
  [[nodiscard]] constexpr mask is_malformed() const {
    return is_malformed_ | needs_digit_now_ | needs_digit_ | ~mask::if_zero(quote_);
  }

 private:
  limb count_ = 0;
  limb quote_ = 0;  // the one that is open
  mask is_malformed_, has_begun_, has_ended_;
  mask after_digit_, after_first_zero_, starts_line_;
  mask needs_digit_now_, needs_digit_;
};

template <std::size_t N>
struct scanned_number {
  limbs<N> value{};
  limb digits = 0;
  mask malformed;
  mask too_large;
};

// Most significant digit first.
template <limb Base, std::size_t N>
constexpr scanned_number<N> read_number(std::string_view text) {
  scanned_number<N> number;
  digit_scanner<Base> scanner;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto [is_digit, carry] = scanner.next(character_at<Base>(text, i));
    for (limb& word : number.value.at) {
      limb scaled = 0;
      portable_kernel::multiply_add(scaled, carry, word, Base);
      word = is_digit.select(scaled, word);
    }
    number.too_large = number.too_large | (is_digit & ~mask::if_zero(carry));
  }
  number.digits = scanner.count();
  number.malformed = scanner.is_malformed();
  return number;
}

}  // namespace msm::inline MSM_ABI::detail
