// Hashing to a curve's subgroup (RFC 9380). The time depends only on the lengths of the message and the domain, if that
// of the hash does.
#pragma once

#include <msm/curve/hash/expand.hpp>
#include <msm/curve/hash/subgroup_map.hpp>
#include <msm/curve/projective.hpp>
#include <msm/support/bytes_or_text.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

// What a map adds to the stack: the places of a power, the digits of a root, and points and polynomials around them.
template <class C, class F = typename curve_of<C>::field>
constexpr std::size_t stack_for_mapping(std::size_t buffers) {
  return stack_for(buffers + root_stack_bytes<F>, frames_on<C>::power + frames_on<C>::addition + 24 * sizeof(F));
}

template <class C>
point<C> to_point(const typename complete_group<C>::element& p) {
  return access::make<projective<C>>(p).affine();
}

// The map's constants are found before the secret is touched.
template <class C>
decltype(auto) map_onto() {
  require_sound<C>();
  return kept_constants<subgroup_map<complete_group<C>>>();
}

template <class C, std::size_t Count, class Hash>
point<C> hash_to_point(Hash& hash, byte_view message, byte_view domain) {
  using curve = curve_of<C>;
  static_assert(!is_koblitz<curve>, "msm: RFC 9380 has no map to a curve over GF(2^m)");
  static_assert(hash_function<Hash>,
                "msm: the hash must have static members digest_bytes and block_bytes, and hash(bytes) must take a "
                "std::span<const std::uint8_t> and return a std::array<std::uint8_t, digest_bytes>");
  if constexpr (is_koblitz<curve> || !hash_function<Hash>) {
    return {};
  } else {
    constexpr std::size_t buffers = hash_input_on_stack<Hash> + 4 * Hash::digest_bytes;
    if constexpr (quotient_group<curve>) {
      return on_cleared_stack<stack_for_mapping<C>(buffers)>(
          [&] { return *point<C>::from_uniform_bytes(expand_message<64>(hash, message, domain)); });
    } else {
      const auto& map = map_onto<C>();
      return on_cleared_stack<stack_for_mapping<C>(buffers)>(
          [&] { return to_point<C>(map(hash_to_field<curve, Count>(hash, message, domain))); });
    }
  }
}

}  // namespace detail

// A point that nobody can tell from a random one, and whose logarithm nobody knows. Throws msm::error if the domain is
// empty.
template <class C, class Hash>
[[nodiscard]] point<C> hash_to_curve(Hash&& hash,  // NOLINT(*-missing-std-forward): it is called several times
                                     detail::bytes_or_text message, detail::bytes_or_text domain) {
  return detail::hash_to_point<C, 2>(hash, message.bytes(), domain.bytes());
}

// The same with one map and not two. It is faster, but reaches only a part of the points.
template <class C, class Hash>
[[nodiscard]] point<C> encode_to_curve(Hash&& hash,  // NOLINT(*-missing-std-forward): it is called several times
                                       detail::bytes_or_text message, detail::bytes_or_text domain) {
  return detail::hash_to_point<C, 1>(hash, message.bytes(), domain.bytes());
}

// What encode_to_curve makes of one field element: EIP-2537's map. The element is big-endian with its real part first,
// and each part has the length of p or is padded to 64 bytes.
template <class C>
result<point<C>> map_to_subgroup(std::span<const std::uint8_t> element) {
  using namespace detail;
  using curve = curve_of<C>;
  using F = typename curve::field;
  static_assert(!is_koblitz<curve>, "msm: RFC 9380 has no map to a curve over GF(2^m)");
  static_assert(!quotient_group<curve>, "msm: ristretto255's map is point::from_uniform_bytes");
  if constexpr (is_koblitz<curve> || quotient_group<curve>) {
    return point<C>{};
  } else {
    constexpr std::size_t padded_size = over_extension<F> ? 128 : 64;
    if (element.size() != element_bytes<F> && element.size() != maximum(padded_size, element_bytes<F>)) {
      return errc::bad_length;
    }
    const auto& map = map_onto<C>();
    return on_cleared_stack<stack_for_mapping<C>(0)>([&]() -> result<point<C>> {
      F u;
      const mask is_bad = ~read_secret_element(u, element);
      auto image = map(std::span{&u, 1});
      copy_if(is_bad, image, complete_group<C>::identity());
      return {to_point<C>(image), first_failure(errc{}, is_bad, errc::not_canonical)};
    });
  }
}

}  // namespace msm::inline MSM_ABI
