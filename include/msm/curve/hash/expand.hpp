// From a message to field elements: expand_message_xmd and hash_to_field of RFC 9380, section 5. The time depends on
// the lengths of the message and the domain, and not on their bytes.
#pragma once

#include <msm/field/serial.hpp>
#include <msm/support/buffer.hpp>
#include <msm/support/error.hpp>

namespace msm::inline MSM_ABI {

// A hash such as SHA-256. block_bytes is the size of its input block, or the rate of a sponge.
template <class Hash>
concept hash_function = requires(Hash& hash, std::span<const std::uint8_t> bytes) {
  { Hash::block_bytes } -> std::convertible_to<std::size_t>;
  { hash(bytes) } -> std::convertible_to<std::array<std::uint8_t, Hash::digest_bytes>>;
};

namespace detail {

template <hash_function Hash>
using digest_of = std::array<std::uint8_t, Hash::digest_bytes>;

// The hash takes its input in one piece. This holds it while the message and the domain have 1024 bytes between them.
template <hash_function Hash>
inline constexpr std::size_t hash_input_on_stack = Hash::block_bytes + 1024 + 4;

template <hash_function Hash>
MSM_NOINLINE digest_of<Hash> hash_parts(Hash& hash, std::initializer_list<byte_view> parts) {
  std::size_t size = 0;
  for (const byte_view part : parts) size += part.size();
  const auto hash_in = [&](std::uint8_t* room) -> digest_of<Hash> {
    std::uint8_t* next = room;
    for (const byte_view part : parts) {
      if (!part.empty()) std::memcpy(next, part.data(), part.size());
      next += part.size();
    }
    return hash(byte_view{room, size});
  };
  if (size > hash_input_on_stack<Hash>) {
    if constexpr (MSM_OPERATING_SYSTEM || memory.takes_scratch) {
      return hash_in(buffer<typename digest_of<Hash>::value_type, std::dynamic_extent>(size).data());
    } else {
      fail("msm: with no heap, the message and the domain may have 1024 bytes together; hash a longer message first");
    }
  }
  std::uint8_t room[hash_input_on_stack<Hash>];
  return hash_in(room);
}

template <std::size_t Size, hash_function Hash>
std::array<std::uint8_t, Size> expand_message(Hash& hash, byte_view message, byte_view domain) {
  constexpr std::size_t block_size = Hash::digest_bytes;
  static_assert(block_size > 0 && block_size < 256 && Size <= 255 * block_size,
                "msm: the hash's digest_bytes must be from 1 to 255, and 255 digests must cover the bytes to be drawn");
  require(!domain.empty(), "msm: the domain of a hash to a curve is empty; RFC 9380 needs one that names the protocol");
  digest_of<Hash> short_domain;
  if (domain.size() > 255) {
    static constexpr std::uint8_t prefix[] = "H2C-OVERSIZE-DST-";
    short_domain = hash_parts(hash, {{prefix, sizeof prefix - 1}, domain});
    domain = short_domain;
  }
  const std::uint8_t domain_size[] = {static_cast<std::uint8_t>(domain.size())};
  static constexpr std::array<std::uint8_t, Hash::block_bytes> padding{};
  const std::uint8_t size_and_zero[] = {Size >> 8, Size & 0xff, 0};
  const digest_of<Hash> seed = hash_parts(hash, {padding, message, size_and_zero, domain, domain_size});

  std::array<std::uint8_t, Size> bytes;
  digest_of<Hash> block{};
  for (std::size_t done = 0; done < Size; done += block_size) {
    for (std::size_t i = 0; i < block_size; ++i) block[i] ^= seed[i];
    const std::uint8_t counter[] = {static_cast<std::uint8_t>(done / block_size + 1)};
    block = hash_parts(hash, {block, counter, domain, domain_size});
    std::memcpy(bytes.data() + done, block.data(), minimum(block_size, Size - done));
  }
  return bytes;
}

// A big-endian number modulo p, by Horner's rule on digits that are a bit shorter than p.
template <over_prime F, std::size_t Size>
F reduce_element(std::span<const std::uint8_t, Size> bytes) {
  constexpr std::size_t n = F::form::n;
  constexpr std::size_t digit_bits = bit_length_vartime(F::form::modulus) - 1;
  const auto number = load<limbs_for(8 * Size)>(bytes, std::endian::big);
  F sum = F::zero();
  for (std::size_t i = ceil_div(8 * Size, digit_bits); i-- > 0;) {
    limbs<n> digit = slice<n>(shift_right(number, i * digit_bits));
    digit.at[n - 1] &= (limb{1} << digit_bits % limb_bits) - 1;
    sum = sum * stored_constant<from_integer<F>(power_of_two<n>(digit_bits))> + from_integer<F>(digit);
  }
  return sum;
}

// The real part comes first.
template <over_extension F, std::size_t Size>
F reduce_element(std::span<const std::uint8_t, Size> bytes) {
  return from_parts<F>(reduce_element<subfield<F>>(bytes.template first<Size / 2>()),
                       reduce_element<subfield<F>>(bytes.template last<Size / 2>()));
}

// Whether a big-endian number of at most 72 bytes is below p. If it is not, x is 0.
template <over_prime F>
mask read_secret_element(F& x, byte_view bytes) {
  constexpr std::size_t n = 72 / limb_bytes;
  const auto number = load<n>(bytes, std::endian::big);
  const mask in_range = is_less(number, slice<n>(F::form::modulus));
  x = from_integer<F>(masked(in_range, slice<F::form::n>(number)));
  return in_range;
}

template <over_extension F>
mask read_secret_element(F& x, byte_view bytes) {
  subfield<F> real;
  subfield<F> im;
  const mask in_range =
      read_secret_element(real, bytes.first(bytes.size() / 2)) & read_secret_element(im, bytes.last(bytes.size() / 2));
  x = from_parts<F>(real, im);
  return in_range;
}

// The bytes that make one element. Each part has k bits more than p, for a bias below 2^−k. The level k is half the
// order's bits and at least 128, which gives the length of each of the RFC's suites.
template <class Curve>
inline constexpr std::size_t bytes_per_hashed_element =
    ceil_div(Curve::modulus_bits + maximum(ceil_div(Curve::order_bits, 2), std::size_t{128}), 8) *
    (over_extension<typename Curve::field> ? 2 : 1);

template <class Curve, std::size_t Count, hash_function Hash>
std::array<typename Curve::field, Count> hash_to_field(Hash& hash, byte_view message, byte_view domain) {
  constexpr std::size_t each = bytes_per_hashed_element<Curve>;
  const auto bytes = expand_message<Count * each>(hash, message, domain);
  std::array<typename Curve::field, Count> elements;
  for (std::size_t i = 0; i < Count; ++i) {
    elements[i] = reduce_element<typename Curve::field>(byte_view{bytes}.subspan(i * each).template first<each>());
  }
  return elements;
}

}  // namespace detail
}  // namespace msm::inline MSM_ABI
