// Edwards curves over the scalar field of a pairing-friendly curve, for use inside its proofs.
#pragma once

#include <msm/curve/encoding/arkworks.hpp>
#include <msm/curve/model/edwards.hpp>

namespace msm::inline MSM_ABI::curve {

// Zcash's Jubjub, over the scalars of BLS12-381.
struct jubjub {
  using model = msm::model::edwards;
  using encoding = msm::encoding::rfc8032;
  using trusted = jubjub;
  static constexpr std::string_view p = "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
  static constexpr std::string_view a = "-1";
  static constexpr std::string_view d = "0x2a9318e74bfa2b48f5fd9207e6bd7fd4292d7f6d37579d2601065fd6d6343eb1";
  static constexpr std::string_view gx = "0x3ea5c4673a121ca35ed37ee3b172f5ee04315c657fbe375f512dfea318d56fe5";
  static constexpr std::string_view gy = "0x57137b83ea6edb4f78f7d30d3f616cb3b9aa6e8e40808413c10cea38d50c55cb";
  static constexpr std::string_view order = "0xe7db4ea6533afa906673b0101343b00a6682093ccc81082d0970e5ed6f72cb7";
  static constexpr std::string_view cofactor = "8";
};

// Bandersnatch, over the scalars of BLS12-381. It has points at infinity, outside the subgroup.
struct bandersnatch {
  using model = msm::model::edwards;
  using encoding = msm::encoding::arkworks;
  using trusted = bandersnatch;
  static constexpr std::string_view p = "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
  static constexpr std::string_view a = "-5";
  static constexpr std::string_view d = "0x6389c12633c267cbc66e3bf86be3b6d8cb66677177e54f92b369f2f5188d58e7";
  static constexpr std::string_view gx = "0x29c132cc2c0b34c5743711777bbe42f32b79c022ad998465e1e71866a252ae18";
  static constexpr std::string_view gy = "0x2a6c669eda123e0f157d8b50badcd586358cad81eee464605e3167b6cc974166";
  static constexpr std::string_view order = "0x1cfb69d4ca675f520cce760202687600ff8f87007419047174fd06b52876e7e1";
  static constexpr std::string_view cofactor = "4";
};

// Baby Jubjub (ERC-2494), over the scalars of BN254. The generator is circomlib's Base8.
struct baby_jubjub {
  using model = msm::model::edwards;
  using encoding = msm::encoding::arkworks;
  using trusted = baby_jubjub;
  static constexpr std::string_view p = "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001";
  static constexpr std::string_view a = "168700";
  static constexpr std::string_view d = "168696";
  static constexpr std::string_view gx = "0xbb77a6ad63e739b4eacb2e09d6277c12ab8d8010534e0b62893f3f6bb957051";
  static constexpr std::string_view gy = "0x25797203f7a0b24925572e1cd16bf9edfce0051fb9e133774b3c257a872d7d8b";
  static constexpr std::string_view order = "0x60c89ce5c263405370a08b6d0302b0bab3eedb83920ee0a677297dc392126f1";
  static constexpr std::string_view cofactor = "8";
};

}  // namespace msm::inline MSM_ABI::curve
