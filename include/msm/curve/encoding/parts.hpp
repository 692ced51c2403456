// A point as its numbers modulo p, one after another: x and y, or over GF(p²) the real and the imaginary part of each.
#pragma once

#include <msm/curve/encoding/common.hpp>

namespace msm::inline MSM_ABI::detail {

template <class Curve>
inline constexpr std::size_t part_count = over_extension<typename Curve::field> ? 4 : 2;

// write(number) gives an array of bytes.
template <class F, class Write>
auto write_parts(const affine_point<F>& p, Write write) {
  if constexpr (over_extension<F>) {
    const auto both = [&](const F& x) { return concatenate(write(real_part(x)), write(imaginary_part(x))); };
    return concatenate(both(p.x), both(p.y));
  } else {
    return concatenate(write(p.x), write(p.y));
  }
}

// read(number, i) sets number i, and says whether it was in range. Zeros stand for the point at infinity.
template <class Curve, class Read>
MSM_INLINE decoded_point<Curve> read_parts(Read read) {
  using F = typename Curve::field;
  if constexpr (over_extension<F>) {
    subfield<F> parts[4];
    for (std::size_t i = 0; i < 4; ++i) {
      if (!read(parts[i], i)) return errc::not_canonical;
    }
    return if_on_curve_or_zero<Curve>({from_parts<F>(parts[0], parts[1]), from_parts<F>(parts[2], parts[3])});
  } else {
    affine_point<F> p;
    if (!read(p.x, 0) || !read(p.y, 1)) return errc::not_canonical;
    return if_on_curve_or_zero<Curve>(p);
  }
}

}  // namespace msm::inline MSM_ABI::detail
