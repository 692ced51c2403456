// Ethereum's EIP-196 and EIP-197: x, then y, big-endian with the imaginary part first, and zeros for the identity.
#pragma once

#include <msm/curve/encoding/raw_xy.hpp>

namespace msm::inline MSM_ABI::encoding {

struct eip196 : detail::bare_coordinates<std::endian::big> {
  template <class Curve>
  static constexpr bool suits = detail::is_weierstrass<Curve>;
};

}  // namespace msm::inline MSM_ABI::encoding
