// A Groth16 proof from snarkjs's key and circom's witness, on BN254 or BLS12-381, which snarkjs verifies.
//
//   groth16_prove [OPTION...] circuit.zkey witness.wtns proof.json public.json
//
// groth16/prover.hpp has the mathematics, and docs/groth16.md the options.
#include "groth16/curves.hpp"
#include "groth16/json.hpp"
#include "groth16/output.hpp"
#include "groth16/wtns.hpp"

struct proof_texts {
  std::string proof, signals;
};

// The quick checks come first: the key's sizes, the witness, and then the key's points.
template <class Curve>
proof_texts prove_on(groth16::container& key_file, const groth16::options& chosen) {
  groth16::progress_line progress;
  groth16::key_reader<Curve> reader{key_file, chosen, progress};
  const auto witness = groth16::read_witness<Curve>(chosen.witness, reader.size().signals);
  const groth16::proving_key<Curve> key = reader.read();
  return {groth16::proof_json(groth16::prover{key, chosen, progress}.prove(witness)),
          groth16::signals_json(std::span{witness}.subspan(1, key.size.public_signals))};
}

proof_texts prove(const groth16::options& chosen) {
  groth16::container key_file{chosen.key, "zkey"};
  const groth16::key_header header = groth16::read_key_header(key_file);
  if (header.is_on<groth16::bn254>()) return prove_on<groth16::bn254>(key_file, chosen);
  if (header.is_on<groth16::bls12_381>()) return prove_on<groth16::bls12_381>(key_file, chosen);
  key_file.fail("the key's curve is neither BN254 nor BLS12-381");
}

int main(int argc, char** argv) try {
  const groth16::options chosen = groth16::parse_options({argv, argv + argc});
  if (chosen.wants_help) return std::puts(groth16::usage) < 0 ? 1 : 0;

  groth16::output_file proof{chosen.proof};
  groth16::output_file signals{chosen.signals};
  for (const groth16::output_file* output : {&proof, &signals}) {
    output->must_differ_from(chosen.key, "the key");
    output->must_differ_from(chosen.witness, "the witness");
  }
  signals.must_differ_from(chosen.proof, "the proof");

  const proof_texts texts = prove(chosen);
  proof.write_draft(texts.proof);
  signals.write_draft(texts.signals);
  signals.publish();
  proof.publish();
} catch (const std::bad_alloc&) {
  std::fputs("there is not enough memory for this key\n", stderr);
  return 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
