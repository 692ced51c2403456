// Proves on BN254 with the witness marked as undefined, so that Valgrind reports any branch or address that depends on
// it. The arguments are those of groth16_prove, and nothing is written.
#include <valgrind/memcheck.h>

#include "groth16/curves.hpp"
#include "groth16/prover.hpp"
#include "groth16/wtns.hpp"

int main(int argc, char** argv) {
  const groth16::options chosen = groth16::parse_options({argv, argv + argc});
  groth16::container file{chosen.key, "zkey"};
  groth16::progress_line progress;
  const auto key = groth16::key_reader<groth16::bn254>{file, chosen, progress}.read();
  auto witness = groth16::read_witness<groth16::bn254>(chosen.witness, key.size.signals);
  VALGRIND_MAKE_MEM_UNDEFINED(witness.data(), std::span{witness}.size_bytes());
  auto proof = groth16::prover{key, chosen, progress}.prove(witness);
  VALGRIND_MAKE_MEM_DEFINED(&proof, sizeof proof);
  return proof.a.is_identity() || proof.b.is_identity() || proof.c.is_identity() ? 1 : 0;
}
