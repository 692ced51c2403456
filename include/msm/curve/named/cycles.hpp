// Curves that form a cycle with another: the order of each is the other's p.
#pragma once

#include <msm/curve/encoding/arkworks.hpp>
#include <msm/curve/encoding/pasta.hpp>
#include <msm/curve/model/weierstrass.hpp>

namespace msm::inline MSM_ABI::curve {

// Pallas, of Halo 2 and Mina, in a cycle with Vesta.
struct pallas {
  using model = msm::model::weierstrass;
  using encoding = msm::encoding::pasta;
  using trusted = pallas;
  static constexpr std::string_view p = "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001";
  static constexpr std::string_view a = "0";
  static constexpr std::string_view b = "5";
  static constexpr std::string_view gx = "-1";
  static constexpr std::string_view gy = "2";
  static constexpr std::string_view order = "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001";
  static constexpr std::string_view cofactor = "1";
};

// Vesta, in a cycle with Pallas.
struct vesta {
  using model = msm::model::weierstrass;
  using encoding = msm::encoding::pasta;
  using trusted = vesta;
  static constexpr std::string_view p = "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001";
  static constexpr std::string_view a = "0";
  static constexpr std::string_view b = "5";
  static constexpr std::string_view gx = "-1";
  static constexpr std::string_view gy = "2";
  static constexpr std::string_view order = "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001";
  static constexpr std::string_view cofactor = "1";
};

// Grumpkin, in a cycle with BN254.
struct grumpkin {
  using model = msm::model::weierstrass;
  using encoding = msm::encoding::arkworks;
  using trusted = grumpkin;
  static constexpr std::string_view p = "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001";
  static constexpr std::string_view a = "0";
  static constexpr std::string_view b = "-17";
  static constexpr std::string_view gx = "1";
  static constexpr std::string_view gy = "0x2cf135e7506a45d632d270d45f1181294833fc48d823f272c";
  static constexpr std::string_view order = "0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47";
  static constexpr std::string_view cofactor = "1";
};

}  // namespace msm::inline MSM_ABI::curve
