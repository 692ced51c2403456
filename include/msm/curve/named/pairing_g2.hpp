// The second groups of the named pairing-friendly curves. Each lies on a sextic twist over GF(p²).
#pragma once

#include <msm/curve/endomorphism/twist.hpp>
#include <msm/curve/named/pairing.hpp>

namespace msm::inline MSM_ABI {
namespace curve {

// G2 of BN254, Ethereum's alt_bn128 (EIP-197).
struct bn254_g2 {
  using model = msm::model::weierstrass_fp2;
  using encoding = msm::encoding::eip196;
  using trusted = bn254_g2;
  static constexpr std::string_view p = bn254_g1::p;
  static constexpr std::string_view non_residue = "-1";
  static constexpr std::array<std::string_view, 2> a{"0", "0"};
  static constexpr std::array<std::string_view, 2> b{
      "0x2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5",
      "0x9713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2"};
  static constexpr std::array<std::string_view, 2> gx{
      "0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
      "0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"};
  static constexpr std::array<std::string_view, 2> gy{
      "0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
      "0x90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"};
  static constexpr std::string_view order = bn254_g1::order;
  static constexpr std::string_view cofactor = "0x30644e72e131a029b85045b68181585e06ceecda572a2489345f2299c0f9fa8d";
};

// G2 of BLS12-381.
struct bls12_381_g2 {
  using model = msm::model::weierstrass_fp2;
  using encoding = msm::encoding::zcash;
  using trusted = bls12_381_g2;
  static constexpr std::string_view p = bls12_381_g1::p;
  static constexpr std::string_view non_residue = "-1";
  static constexpr std::array<std::string_view, 2> a{"0", "0"};
  static constexpr std::array<std::string_view, 2> b{"4", "4"};
  static constexpr std::array<std::string_view, 2> gx{
      "0x24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
      "0x13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"};
  static constexpr std::array<std::string_view, 2> gy{
      "0xce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801",
      "0x606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be"};
  static constexpr std::string_view order = bls12_381_g1::order;
  static constexpr std::string_view cofactor =
      "0x5d543a95414e7f1091d50792876a202cd91de4547085abaa68a205b2e5a7ddfa"
      "628f1cb4d9e82ef21537e293a6691ae1616ec6e786f0c70cf1c38e31c7238e5";
};

}  // namespace curve

namespace detail {

// The tests derive these again.
template <class F>
inline constexpr F twist_root<weierstrass_curve<curve::bn254_g2, F>> =
    element_from<F>({"0x290c83bf3d14634db120850727bb392d6a86d50bd34b19b929bc44b896723b38",
                     "0x23bd9e3da9136a739f668e1adc9ef7f0f575ec93f71a8df953c846338c32a1ab"});
template <class F>
inline constexpr F twist_root<weierstrass_curve<curve::bls12_381_g2, F>> = element_from<F>(
    {"0xfc3e2b36c4e03288e9e902231f9fb854a14787b6c7b36fec0c8ec971f63c5f282d5ac14d6c7ec22cf78a126ddc4af3",
     "0xfc3e2b36c4e03288e9e902231f9fb854a14787b6c7b36fec0c8ec971f63c5f282d5ac14d6c7ec22cf78a126ddc4af3"});

}  // namespace detail
}  // namespace msm::inline MSM_ABI
