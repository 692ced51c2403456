// SEC 1, section 2.3: 00 for the identity; 02 or 03 (y even or odd), then x; or 04, x, y. Big-endian.
#pragma once

#include <msm/curve/encoding/common.hpp>

namespace msm::inline MSM_ABI::encoding {

struct sec1 {
  static constexpr std::endian byte_order = std::endian::big;
  template <class Curve>
  static constexpr bool suits = detail::weierstrass_form<Curve>;

  template <class Curve>
  static detail::encoded_point<Curve> encode(const typename Curve::affine& p, form wanted) {
    using prefix = std::array<std::uint8_t, 1>;
    if (Curve::is_identity(p).reveal()) return prefix{0};
    if (wanted == form::uncompressed) return detail::concatenate(prefix{4}, detail::write_coordinates(p, byte_order));
    return detail::concatenate(detail::is_odd(p.y) ? prefix{3} : prefix{2}, detail::write_element(p.x, byte_order));
  }

  template <class Curve>
  static detail::decoded_point<Curve> decode(detail::byte_view bytes) {
    constexpr std::size_t size = detail::coordinate_size<Curve>;
    if (bytes.size() != 1 && bytes.size() != 1 + size && bytes.size() != 1 + 2 * size) return errc::bad_length;
    const detail::byte_view body = bytes.subspan(1);
    switch (bytes[0]) {
      case 0:
        if (!body.empty()) return errc::bad_length;
        return Curve::identity;
      case 2:
      case 3:
        if (body.size() != size) return errc::bad_length;
        return detail::lift_x<Curve>(body, bytes[0] == 3, detail::is_odd<typename Curve::field>);
      case 4:
        if (body.size() != 2 * size) return errc::bad_length;
        return detail::read_coordinates<Curve>(body, byte_order);
      default:
        return errc::bad_prefix;
    }
  }
};

}  // namespace msm::inline MSM_ABI::encoding
