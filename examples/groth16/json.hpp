// The proof and the public signals as snarkjs reads them: numbers are decimal strings, and points have z = 1.
#pragma once

#include "prover.hpp"

namespace groth16 {

inline std::string json_number(std::span<const std::uint8_t> big_endian) {
  return '"' + msm::integer<384>::from_bytes(big_endian, std::endian::big)->to_decimal() + '"';
}

// The bytes have the imaginary part first, and snarkjs has it last.
inline std::string json_pair(std::span<const std::uint8_t> bytes) {
  return '[' + json_number(bytes.last(bytes.size() / 2)) + ", " + json_number(bytes.first(bytes.size() / 2)) + ']';
}

template <class Curve>
std::string proof_json(const proof<Curve>& made) {
  const auto in_g1 = [](const auto& p) { return '[' + json_number(p.x()) + ", " + json_number(p.y()) + R"(, "1"])"; };
  std::string text = "{\n";
  text += R"( "pi_a": )" + in_g1(made.a) + ",\n";
  text += R"( "pi_b": [)" + json_pair(made.b.x()) + ", " + json_pair(made.b.y()) + R"(, ["1", "0"]])" + ",\n";
  text += R"( "pi_c": )" + in_g1(made.c) + ",\n";
  text += " \"protocol\": \"groth16\",\n";
  return text + R"( "curve": ")" + std::string{Curve::name} + "\"\n}\n";
}

template <class Scalar>
std::string signals_json(std::span<const Scalar> signals) {
  std::string text = "[";
  for (const Scalar& signal : signals) text += (text.size() == 1 ? "\n \"" : ",\n \"") + signal.to_decimal() + '"';
  return text + "\n]\n";
}

}  // namespace groth16
