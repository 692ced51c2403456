// Integers modulo a curve's prime order.
#pragma once

#include <msm/bigint/integer.hpp>
#include <msm/curve/check.hpp>
#include <msm/field/montgomery_words.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

// Two curves that take each other's scalars.
template <class C, class Other>
concept shares_order = !std::same_as<C, Other> && curve_of<C>::order_bits == curve_of<Other>::order_bits &&
                       compare_vartime(curve_of<C>::order, curve_of<Other>::order) == 0;

}  // namespace detail

// Held as the integer below the order, which is what recoders read. Constant time, but for inverse_vartime and the
// length of to_decimal().
template <class C>
class scalar {
  using curve = detail::curve_of<C>;
  using residue = detail::field_element<detail::montgomery_form<curve::order>>;
  using number = typename residue::value;
  using words = detail::montgomery_words<residue>;
  static constexpr std::endian byte_order = detail::encoding_of<C>::byte_order;
  static constexpr std::size_t for_copies = detail::stack_for_copies(sizeof(number));
  static constexpr std::size_t for_products = detail::stack_for_products(sizeof(number));
  static constexpr std::size_t for_reduction = detail::stack_for(16 * sizeof(number) + 96);
  static constexpr std::size_t for_text = detail::stack_for_text(sizeof(number));

 public:
  using curve_type = C;
  static constexpr std::size_t bits = curve::order_bits;
  static constexpr std::size_t bytes = detail::ceil_div(bits, 8);
  static constexpr std::size_t montgomery_bytes = words::size;

  static constexpr integer<bits> order() { return detail::from_limbs<bits>(curve::order); }

  constexpr scalar() = default;

  template <detail::shares_order<C> Other>
  MSM_INLINE constexpr scalar(const scalar<Other>& other) : held_{other.to_integer()} {}

  // −1 means order − 1. A compile-time constant is not secret, so it needs no clearing of the stack.
  template <detail::machine_integer T>
  MSM_INLINE constexpr scalar(const T& value) {
    if (__builtin_constant_p(value)) {
      *this = from_built_in(value);
    } else {
      detail::on_cleared_stack<for_reduction>([&] { *this = from_built_in(value); });
    }
  }

  // Reduces modulo the order.
  template <std::size_t Bits>
  constexpr explicit scalar(const integer<Bits>& value) {
    detail::secret_call<C, for_reduction + 3 * sizeof value>([&] { *this = reduced(value); });
  }

  // Reduces 128 more bits than the order has, so the bias is below 2^−128.
  template <random_source Rng>
  static scalar random(Rng&& rng) {
    return detail::secret_call<C, for_text>([&] {
      std::array<std::uint8_t, bytes + 16> drawn{};
      rng(std::span<std::uint8_t>{drawn});
      return reduced(drawn, std::endian::little);
    });
  }
  template <class Rng>
  static scalar random(Rng&&) MSM_REFUSED_UNLESS_RANDOM(Rng);

  // Exactly `bytes` bytes, in the order of the curve's standard, for a value below the order.
  static constexpr result<scalar> from_bytes(std::span<const std::uint8_t> input) {
    return detail::secret_call<C, for_copies>([input]() -> result<scalar> {
      if (input.size() != bytes) return errc::bad_length;
      return if_below_order(detail::load<number::size>(input, byte_order), errc{});
    });
  }

  // One byte or more, with any padding of zeros.
  static constexpr result<scalar> from_bytes(std::span<const std::uint8_t> input, std::endian endian) {
    if (input.empty()) return errc::bad_length;
    return from_reader([=] { return integer<bits>::from_bytes(input, endian); });
  }

  // The number as people write it, most significant digit first on every curve.
  static constexpr result<scalar> from_hex(std::string_view text) {
    return from_reader([text] { return integer<bits>::from_hex(text); });
  }
  static constexpr result<scalar> from_hex(std::string_view text, std::endian endian) {
    return from_reader([=] { return integer<bits>::from_hex(text, endian); });
  }
  static constexpr result<scalar> from_decimal(std::string_view text) {
    return from_reader([text] { return integer<bits>::from_decimal(text); });
  }

  // k·R modulo the order, in little-endian 64-bit words, where R = 2^(64·words).
  static constexpr result<scalar> from_montgomery(std::span<const std::uint8_t> input) {
    return detail::secret_call<C, for_products>([input]() -> result<scalar> {
      if (input.size() != montgomery_bytes) return errc::bad_length;
      const auto read = words::read(input.data());
      const detail::mask in_range = words::is_reduced(read);
      return {from_number(detail::to_integer(words::element(masked(in_range, read)))),
              detail::first_failure(errc{}, ~in_range, errc::not_canonical)};
    });
  }

  // Any count of bytes, modulo the order.
  static constexpr scalar reduce(std::span<const std::uint8_t> input, std::endian endian) {
    return detail::secret_call<C, for_reduction>([=] { return reduced(input, endian); });
  }

  // ECDSA's reading of a hash: its leftmost `bits` bits, big-endian, modulo the order.
  static constexpr scalar from_digest(std::span<const std::uint8_t> digest) {
    return detail::secret_call<C, for_reduction>([digest] {
      const std::size_t size = detail::minimum(digest.size(), bytes);
      const number leftmost = shift_right(detail::load<number::size>(digest.first(size), std::endian::big),
                                          8 * size - detail::minimum(8 * size, bits));
      return from_number(detail::to_integer(detail::from_integer<residue>(leftmost)));
    });
  }

  [[nodiscard]] constexpr std::array<std::uint8_t, bytes> to_bytes() const { return held_.to_bytes(byte_order); }
  [[nodiscard]] constexpr std::array<std::uint8_t, bytes> to_bytes(std::endian endian) const {
    return held_.to_bytes(endian);
  }
  [[nodiscard]] constexpr std::array<std::uint8_t, montgomery_bytes> to_montgomery() const {
    return detail::secret_call<C, for_reduction>([this] { return words::write(as_residue()); });
  }
  // Always 2·bytes digits: dropping leading zeros would tell how many there are.
  [[nodiscard]] std::string to_hex(std::endian endian = std::endian::big) const { return held_.to_hex(endian); }
  [[nodiscard]] std::string to_decimal() const { return held_.to_decimal(); }
  [[nodiscard]] std::string to_decimal(zero_padded_t tag) const { return held_.to_decimal(tag); }
  [[nodiscard]] constexpr const integer<bits>& to_integer() const& { return held_; }
  [[nodiscard]] constexpr integer<bits> to_integer() const&& { return held_; }

  // 0 gives 0.
  [[nodiscard]] constexpr scalar inverse() const {
    return detail::secret_call<C, detail::stack_for_inversion(sizeof(number))>(
        [this] { return from_number(inverter::divide(number{1}, detail::to_limbs(held_))); });
  }
  [[nodiscard]] MSM_OWN_FRAME constexpr scalar inverse_vartime() const {
    detail::require_sound<C>();
    return from_number(inverter::divide_vartime(number{1}, detail::to_limbs(held_)));
  }

  // A square and a product for each bit of the exponent's type, whatever its value. 0 to the power 0 is 1.
  template <std::size_t Bits>
  [[nodiscard]] scalar pow(const integer<Bits>& exponent) const {
    return detail::secret_call<C, for_reduction>([&] {
      const residue base = as_residue();
      residue power = residue::one();
      for (std::size_t i = Bits; i-- > 0;) {
        square(power, power);
        const auto bit = static_cast<detail::limb>(exponent.words()[i / 64] >> (i % 64) & 1);
        assign_if(detail::mask::from_bit(bit), power, power * base);
      }
      return from_number(detail::to_integer(power));
    });
  }
  [[nodiscard]] scalar pow(const scalar& exponent) const { return pow(exponent.held_); }
  // Throws if the exponent is negative: as a scalar, −1 would be order − 1, and give 1.
  template <detail::machine_integer T>
  [[nodiscard]] scalar pow(T exponent) const {
    return pow(integer<8 * sizeof(T)>{exponent});
  }

  friend constexpr scalar operator+(const scalar& a, const scalar& b) {
    return detail::secret_call<C, for_copies>([&] { return from_plain(a.plain() + b.plain()); });
  }
  friend constexpr scalar operator-(const scalar& a, const scalar& b) {
    return detail::secret_call<C, for_copies>([&] { return from_plain(a.plain() - b.plain()); });
  }
  friend constexpr scalar operator-(const scalar& a) {
    return detail::secret_call<C, for_copies>([&] { return from_plain(-a.plain()); });
  }
  friend constexpr scalar operator*(const scalar& a, const scalar& b) {
    return detail::secret_call<C, for_products>([&] { return a.times(b); });
  }
  // These do not call the operators above, whose result would be a secret temporary in the caller's frame.
  constexpr scalar& operator+=(const scalar& other) {
    detail::secret_call<C, for_copies>([&] { *this = from_plain(plain() + other.plain()); });
    return *this;
  }
  constexpr scalar& operator-=(const scalar& other) {
    detail::secret_call<C, for_copies>([&] { *this = from_plain(plain() - other.plain()); });
    return *this;
  }
  constexpr scalar& operator*=(const scalar& other) {
    detail::secret_call<C, for_products>([&] { *this = times(other); });
    return *this;
  }
  friend constexpr bool operator==(const scalar& a, const scalar& b) { return a.held_ == b.held_; }

  // Either operand would convert to the other's type, so these choose that of the first.
  template <detail::shares_order<C> Other>
  friend constexpr scalar operator+(const scalar& a, const scalar<Other>& b) {
    return detail::on_cleared_stack<for_copies>([&] { return a + scalar{b}; });
  }
  template <detail::shares_order<C> Other>
  friend constexpr scalar operator-(const scalar& a, const scalar<Other>& b) {
    return detail::on_cleared_stack<for_copies>([&] { return a - scalar{b}; });
  }
  template <detail::shares_order<C> Other>
  friend constexpr scalar operator*(const scalar& a, const scalar<Other>& b) {
    return detail::on_cleared_stack<for_copies>([&] { return a * scalar{b}; });
  }
  template <detail::shares_order<C> Other>
  friend constexpr bool operator==(const scalar& a, const scalar<Other>& b) {
    return a.held_ == b.to_integer();
  }

 private:
  friend detail::access;
  using inverter = detail::divstep_inverter<curve::order>;

  template <detail::machine_integer T>
  static constexpr scalar from_built_in(T value) {
    const auto word = static_cast<std::uint64_t>(+value);
    const std::uint64_t sign = detail::opaque(std::is_signed_v<T> ? 0 - (word >> 63) : 0);
    const scalar magnitude = reduced(integer<64>{(word ^ sign) - sign});
    const auto negative = detail::mask::from_spread(static_cast<detail::limb>(sign));
    const residue negated{detail::masked(negative, detail::to_limbs(magnitude.held_))};
    return from_plain(magnitude.plain() - negated - negated);
  }

  template <std::size_t Bits>
  static constexpr scalar reduced(const integer<Bits>& value) {
    if constexpr (Bits < bits) {
      return from_number(detail::slice<number::size>(detail::to_limbs(value)));
    } else {
      return reduced(detail::store<integer<Bits>::bytes>(detail::to_limbs(value), std::endian::little),
                     std::endian::little);
    }
  }

  // Horner's rule in base R; the entry factor is R in Montgomery form.
  static constexpr scalar reduced(std::span<const std::uint8_t> input, std::endian endian) {
    residue sum{};
    for (std::size_t chunk = detail::ceil_div(input.size(), sizeof(number)); chunk-- > 0;) {
      sum = sum * residue{residue::form::entry_factor} +
            detail::from_integer<residue>(detail::load<number::size>(input, endian, chunk * number::size));
    }
    return from_number(detail::to_integer(sum));
  }

  [[nodiscard]] MSM_INLINE constexpr scalar times(const scalar& other) const {
    return from_plain(as_residue() * other.plain());
  }

  [[nodiscard]] MSM_INLINE constexpr residue as_residue() const {
    return detail::from_integer<residue>(detail::to_limbs(held_));
  }

  // The integer as a held value, without the factor R. Sums of these are right, and so is a Montgomery product of one
  // with a value that has the factor.
  [[nodiscard]] constexpr residue plain() const { return {detail::to_limbs(held_)}; }
  static constexpr scalar from_plain(const residue& x) { return from_number(x.canonical()); }

  struct is_reduced {};
  constexpr scalar(const number& x, is_reduced /*tag*/) : held_{detail::from_limbs<bits>(x)} {}
  MSM_INLINE static constexpr scalar from_number(const number& x) { return {x, is_reduced{}}; }

  static constexpr result<scalar> if_below_order(const number& x, errc earlier) {
    const detail::mask in_range = is_less(x, curve::order);
    return {from_number(masked(in_range, x)), detail::first_failure(earlier, ~in_range, errc::not_canonical)};
  }

  // read() gives a result<integer<bits>>.
  template <class Read>
  MSM_INLINE static constexpr result<scalar> from_reader(Read read) {
    return detail::secret_call<C, for_text>([read] {
      const result<integer<bits>> found = read();
      return if_below_order(detail::to_limbs(unchecked_value(found)), unchecked_code(found));
    });
  }

  integer<bits> held_;
};

}  // namespace msm::inline MSM_ABI
