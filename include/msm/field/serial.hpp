// Field elements as bytes. In GF(p²) the real part comes first.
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
  return concatenate(write_element(real_part(x), order), write_element(imaginary_part(x), order));
}

template <over_binary F>
std::array<std::uint8_t, element_bytes<F>> write_element(const F& x, std::endian order) {
  return store<element_bytes<F>>(x.canonical(), order);
}

// Refuses bits from m up.
template <over_binary F>
std::optional<F> read_element_vartime(byte_view bytes, std::endian order) {
  const auto bits = load<F::form::n>(bytes, order);
  if (bit_length_vartime(bits) > F::form::degree) return std::nullopt;
  return F{bits};
}

// Takes element_bytes<F> bytes, and refuses a number that is not below p.
template <over_prime F>
std::optional<F> read_element_vartime(byte_view bytes, std::endian order) {
  const auto number = load<F::form::n>(bytes, order);
  if (compare_vartime(number, F::form::modulus) >= 0) return std::nullopt;
  return from_integer<F>(number);
}

template <over_extension F>
std::optional<F> read_element_vartime(byte_view bytes, std::endian order) {
  const auto real = read_element_vartime<subfield<F>>(bytes.first(bytes.size() / 2), order);
  const auto im = read_element_vartime<subfield<F>>(bytes.last(bytes.size() / 2), order);
  if (!real || !im) return std::nullopt;
  return from_parts<F>(*real, *im);
}

}  // namespace msm::inline MSM_ABI::detail
