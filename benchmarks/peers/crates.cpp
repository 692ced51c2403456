// curve25519-dalek, mcl and AWS-LC, through rust/src/lib.rs. Neither side normalises its sum.
#include "crates.hpp"

namespace bench {
namespace {

using namespace msm::curve;

template <class C, std::size_t... D>
void race_mcl(const std::string& curve, const char* peer) {
  (race_sum<C, D>({curve, sum_name("mul_vartime", D), "mcl", 0.9}, peer, by_mul_vartime<C, D>), ...);
}

}  // namespace

void race_crates() {
  race_sum<p384, 1>({"P-384", sum_name("mul", 1), "AWS-LC", 1}, "aws-lc p384", by_mul<p384, 1>);
  race_sum<p384, 2>({"P-384", "`mul_generator_vartime`", "AWS-LC", 1}, "aws-lc p384", by_generator_vartime<p384>);
  race_mcl<bls12_381_g1, 1, 2, 4, 16>("BLS12-381", "mcl bls12_381");
  race_mcl<bn254_g1, 1, 2, 4, 16>("BN254", "mcl bn254");
  race_dalek<1, 2, 4>("dalek, serial", 0.9);
}

}  // namespace bench
