// The two curves of snarkjs, under its names for them.
#pragma once

#include <msm/msm.hpp>
#include <string_view>

namespace groth16 {

template <class G1, class G2>
struct pairing_groups {
  using g1 = G1;
  using g2 = G2;
  using scalar = msm::scalar<G1>;
};

struct bn254 : pairing_groups<msm::curve::bn254_g1, msm::curve::bn254_g2> {
  static constexpr std::string_view name = "bn128";
};

struct bls12_381 : pairing_groups<msm::curve::bls12_381_g1, msm::curve::bls12_381_g2> {
  static constexpr std::string_view name = "bls12381";
};

}  // namespace groth16
