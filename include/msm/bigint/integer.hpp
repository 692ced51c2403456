// Fixed-width unsigned integers: short or unreduced scalars.
#pragma once

#include <msm/bigint/decimal.hpp>
#include <msm/bigint/hex.hpp>
#include <msm/bigint/result.hpp>
#include <msm/support/advice.hpp>
#include <msm/support/stack.hpp>

namespace msm::inline MSM_ABI {

template <std::size_t Bits>
class integer;

namespace detail {

// Signed and unsigned char are not here: they are std::int8_t and std::uint8_t.
template <class T>
concept character = std::same_as<T, char> || std::same_as<T, wchar_t> || std::same_as<T, char8_t> ||
                    std::same_as<T, char16_t> || std::same_as<T, char32_t>;

// The built-in integers that convert without loss. Characters are left out, or "7" would pass as the list {55, 0}.
template <class T>
concept machine_integer =
    std::integral<T> && !std::same_as<T, bool> && !character<T> && sizeof(T) <= sizeof(std::uint64_t);

inline constexpr std::size_t limbs_per_word = 64 / limb_bits;

// The low Bits bits of x.
template <std::size_t Bits>
MSM_OWN_FRAME constexpr integer<Bits> from_limbs(const limbs<limbs_for(Bits)>& x) {
  integer<Bits> value;
  for (std::size_t i = 0; i < value.words_.size(); ++i) {
    value.words_[i] = x.at[i * limbs_per_word];
    if (limbs_per_word == 2 && 2 * i + 1 < x.size) value.words_[i] |= std::uint64_t{x.at[2 * i + 1]} << 32;
  }
  value.words_.back() &= ~std::uint64_t{0} >> (64 * value.words_.size() - Bits);
  return value;
}

template <std::size_t Bits>
MSM_OWN_FRAME constexpr limbs<limbs_for(Bits)> to_limbs(const integer<Bits>& value) {
  limbs<limbs_for(Bits)> x;
  for (std::size_t i = 0; i < x.size; ++i) {
    const std::uint64_t word = value.words()[i / limbs_per_word];
    x.at[i] = static_cast<limb>(i % limbs_per_word == 0 ? word : word >> 32);
  }
  return x;
}

}  // namespace detail

// An integer below 2^Bits. Everything here is constant time, but for the length of to_decimal().
template <std::size_t Bits>
class integer {
  static_assert(Bits > 0, "msm::integer needs at least one bit");
  static constexpr std::size_t limb_count = detail::limbs_for(Bits);
  using limb_array = detail::limbs<limb_count>;
  static constexpr std::size_t for_copies = detail::stack_for_copies(sizeof(limb_array));
  static constexpr std::size_t for_text = detail::stack_for_text(sizeof(limb_array));

 public:
  static constexpr std::size_t bits = Bits;
  static constexpr std::size_t bytes = detail::ceil_div(Bits, 8);
  using word_array = std::array<std::uint64_t, detail::ceil_div(Bits, 64)>;

  constexpr integer() = default;

  // Throws if the value is negative or does not fit.
  template <detail::machine_integer T>
  constexpr integer(T value) : words_{static_cast<std::uint64_t>(value)} {
    if constexpr (std::is_signed_v<T>) detail::require(value >= 0, "an msm::integer cannot be negative");
    if constexpr (Bits < 8 * sizeof(T))
      detail::require(words_[0] >> Bits == 0, "the value does not fit this msm::integer");
  }

  template <random_source Rng>
  static integer random(Rng&& rng) {
    return detail::on_cleared_stack<for_text>([&] {
      std::array<std::uint8_t, bytes> drawn{};
      rng(std::span<std::uint8_t>{drawn});
      return detail::from_limbs<Bits>(detail::load<limb_count>(drawn, std::endian::little));
    });
  }
  template <class Rng>
  static integer random(Rng&&) MSM_REFUSED_UNLESS_RANDOM(Rng);

  // Any count of bytes; a value of 2^Bits or more is not_canonical.
  static constexpr result<integer> from_bytes(std::span<const std::uint8_t> input, std::endian order) {
    return detail::on_cleared_stack<for_copies>([=] {
      return checked(detail::load<limb_count>(input, order), errc{}, detail::overflows<limb_count>(input, order));
    });
  }

  static constexpr result<integer> from_hex(std::string_view text) {
    return from_text<detail::read_number<16, limb_count>>(text, errc::bad_hex);
  }
  // Little-endian hex has two digits for each byte.
  static constexpr result<integer> from_hex(std::string_view text, std::endian order) {
    return order == std::endian::big ? from_hex(text)
                                     : from_text<detail::read_hex_bytes<limb_count>>(text, errc::bad_hex);
  }
  static constexpr result<integer> from_decimal(std::string_view text) {
    return from_text<detail::read_number<10, limb_count>>(text, errc::bad_decimal);
  }

  // 64-bit words on every target, least significant first. A temporary returns a copy, so a range-for cannot dangle.
  [[nodiscard]] constexpr const word_array& words() const& { return words_; }
  [[nodiscard]] constexpr word_array words() const&& { return words_; }

  [[nodiscard]] constexpr std::array<std::uint8_t, bytes> to_bytes(std::endian order) const {
    return detail::on_cleared_stack<for_copies>(
        [this, order] { return detail::store<bytes>(detail::to_limbs(*this), order); });
  }

  [[nodiscard]] std::string to_hex(std::endian order = std::endian::big) const {
    return detail::on_cleared_stack<for_text>(
        [this, order] { return detail::write_hex(detail::store<bytes>(detail::to_limbs(*this), order)); });
  }

  [[nodiscard]] std::string to_decimal() const { return in_decimal(false); }
  [[nodiscard]] std::string to_decimal(zero_padded_t /*tag*/) const { return in_decimal(true); }

  friend constexpr bool operator==(const integer& a, const integer& b) {
    return detail::on_cleared_stack<detail::stack_for_comparison(bytes)>([&] {
      std::uint64_t difference = 0;
      for (std::size_t i = 0; i < a.words_.size(); ++i) difference |= a.words_[i] ^ b.words_[i];
      return detail::mask::if_zero(static_cast<detail::limb>(difference | difference >> 32)).reveal();
    });
  }

 private:
  friend constexpr integer detail::from_limbs<Bits>(const limb_array& x);

  static constexpr detail::limb top_limb_mask = ~detail::limb{0} >> (limb_count * detail::limb_bits - Bits);

  static constexpr result<integer> checked(limb_array x, errc code, detail::mask too_large) {
    too_large = too_large | ~detail::mask::if_zero(x.at[limb_count - 1] & ~top_limb_mask);
    code = detail::first_failure(code, too_large, errc::not_canonical);
    const detail::mask good = detail::mask::if_zero(static_cast<detail::limb>(code));
    for (detail::limb& word : x.at) word &= good.bits();
    return {detail::from_limbs<Bits>(x), code};
  }

  template <auto Read>
  static constexpr result<integer> from_text(std::string_view text, errc if_malformed) {
    if (detail::is_too_long_for<limb_count>(text)) return errc::bad_length;
    return detail::on_cleared_stack<for_text>([=] {
      const auto scanned = Read(text);
      const detail::mask unreadable = scanned.malformed | detail::mask::if_zero(scanned.digits);
      return checked(scanned.value, detail::first_failure(errc{}, unreadable, if_malformed), scanned.too_large);
    });
  }

  [[nodiscard]] std::string in_decimal(bool keeps_zeros) const {
    return detail::on_cleared_stack<for_text>([this, keeps_zeros] {
      return detail::write_decimal<detail::decimal_digits_for(Bits)>(
          detail::store<bytes>(detail::to_limbs(*this), std::endian::big), keeps_zeros);
    });
  }

  word_array words_{};
};

}  // namespace msm::inline MSM_ABI
