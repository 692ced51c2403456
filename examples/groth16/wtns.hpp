// circom's witness. Section 1 has the order and the count of signals, and section 2 their values as plain integers.
#pragma once

#include "container.hpp"

namespace groth16 {

// Constant time in values that are below the order.
template <class Curve>
secret_vector<typename Curve::scalar> read_witness(const std::string& path, std::uint32_t signals) {
  using scalar = typename Curve::scalar;
  container file{path, "wtns"};
  file.enter(1);
  if (!modulus{file}.is(Curve::g1::order, scalar::bytes)) {
    file.fail("the witness is not over the key's field: compile the circuit with --prime ", Curve::name);
  }
  file.expect_rest(4);
  const std::uint32_t count = file.read_u32();
  file.enter(2);
  file.expect_rest(std::uint64_t{count} * scalar::bytes);
  if (count != signals) file.fail("the witness has ", count, " signals, and the key's circuit has ", signals);

  const auto bytes = file.read(count * scalar::bytes);
  secret_vector<scalar> witness(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto value =
        scalar::from_bytes(std::span{bytes}.subspan(i * scalar::bytes, scalar::bytes), std::endian::little);
    if (!value) file.fail("signal ", i, " is not below the order");
    witness[i] = *value;
  }
  if (witness.at(0) != 1) file.fail("signal 0 must be the constant 1");
  return witness;
}

}  // namespace groth16
