// The first groups of the named pairing-friendly curves.
#pragma once

#include <msm/curve/encoding/arkworks.hpp>
#include <msm/curve/encoding/eip196.hpp>
#include <msm/curve/encoding/zcash.hpp>
#include <msm/curve/model/weierstrass.hpp>

namespace msm::inline MSM_ABI::curve {

// G1 of BN254, Ethereum's alt_bn128 (EIP-196).
struct bn254_g1 {
  using model = msm::model::weierstrass;
  using encoding = msm::encoding::eip196;
  using trusted = bn254_g1;
  static constexpr std::string_view p = "0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47";
  static constexpr std::string_view a = "0";
  static constexpr std::string_view b = "3";
  static constexpr std::string_view gx = "1";
  static constexpr std::string_view gy = "2";
  static constexpr std::string_view order = "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001";
  static constexpr std::string_view cofactor = "1";
};

// G1 of BLS12-381.
struct bls12_381_g1 {
  using model = msm::model::weierstrass;
  using encoding = msm::encoding::zcash;
  using trusted = bls12_381_g1;
  static constexpr std::string_view p =
      "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab";
  static constexpr std::string_view a = "0";
  static constexpr std::string_view b = "4";
  static constexpr std::string_view gx =
      "0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb";
  static constexpr std::string_view gy =
      "0x8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1";
  static constexpr std::string_view order = "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
  static constexpr std::string_view cofactor = "0x396c8c005555e1568c00aaab0000aaab";
};

// G1 of BLS12-377.
struct bls12_377_g1 {
  using model = msm::model::weierstrass;
  using encoding = msm::encoding::arkworks;
  using trusted = bls12_377_g1;
  static constexpr std::string_view p =
      "0x1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001";
  static constexpr std::string_view a = "0";
  static constexpr std::string_view b = "1";
  static constexpr std::string_view gx =
      "0x8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef";
  static constexpr std::string_view gy =
      "0x1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6";
  static constexpr std::string_view order = "0x12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001";
  static constexpr std::string_view cofactor = "0x170b5d44300000000000000000000000";
};

}  // namespace msm::inline MSM_ABI::curve
