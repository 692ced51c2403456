// Field elements as bytes. In GF(p²) the real part is the less significant: first if little-endian, last if big-endian.
#pragma once

#include <msm/bigint/bytes.hpp>
#include <msm/field/binary.hpp>
#include <msm/field/quadratic.hpp>
#include <optional>

namespace msm::inline MSM_ABI::detail {

template <class F>
inline constexpr std::size_t element_bytes = ceil_div(bit_length_vartime(F::form::modulus), 8);
template <over_extension F>
inline constexpr std::size_t element_bytes<F> = 2 * element_bytes<subfield<F>>;
template <over_binary F>
inline constexpr std::size_t element_bytes<F> = ceil_div(F::form::degree, 8);

template <over_prime F>
std::array<std::uint8_t, element_bytes<F>> write_element(const F& x, std::endian order) {
  return store<element_bytes<F>>(to_integer(x), order);
}

template <over_extension F>
std::array<std::uint8_t, element_bytes<F>> write_element(const F& x, std::endian order) {
  const auto real = write_element(real_part(x), order);
  const auto im = write_element(imaginary_part(x), order);
  return order == std::endian::little ? concatenate(real, im) : concatenate(im, real);
}

template <over_binary F>
std::array<std::uint8_t, element_bytes<F>> write_element(const F& x, std::endian order) {
  return store<element_bytes<F>>(x.canonical(), order);
}

// These take a number of any length. This one refuses bits from m up.
template <over_binary F>
std::optional<F> read_element_vartime(byte_view bytes, std::endian order) {
  const auto bits = load<F::form::n>(bytes, order);
  if (overflows<F::form::n>(bytes, order).reveal() || bit_length_vartime(bits) > F::form::degree) return std::nullopt;
  return F{bits};
}

// Refuses a number that is not below p.
template <over_prime F>
std::optional<F> read_element_vartime(byte_view bytes, std::endian order) {
  const auto number = load<F::form::n>(bytes, order);
  if (overflows<F::form::n>(bytes, order).reveal() || compare_vartime(number, F::form::modulus) >= 0)
    return std::nullopt;
  return from_integer<F>(number);
}

// Each part has half of the bytes.
template <over_extension F>
std::optional<F> read_element_vartime(byte_view bytes, std::endian order) {
  const auto first = read_element_vartime<subfield<F>>(bytes.first(bytes.size() / 2), order);
  const auto last = read_element_vartime<subfield<F>>(bytes.last(bytes.size() / 2), order);
  if (!first || !last) return std::nullopt;
  return order == std::endian::little ? from_parts<F>(*first, *last) : from_parts<F>(*last, *first);
}

}  // namespace msm::inline MSM_ABI::detail
