// curve25519-dalek, mcl and AWS-LC, through rust/src/lib.rs. Neither side normalises its sum.
#include "crates.hpp"

namespace bench {
namespace {

using namespace msm::curve;

template <class C, std::size_t D, class Ours>
void race_sum(const race& r, const char* peer, Ours ours) {
  const auto& in = terms<C, D>::shared();
  std::vector<msm::scalar<C>> scalars;
  std::vector<msm::point<C>> points;
  for (std::size_t i = 0; i < input_count; ++i) {
    std::ranges::copy(in.scalars[i], std::back_inserter(scalars));
    std::ranges::copy(in.points[i], std::back_inserter(points));
  }
  void* job = prepare_crate<C>(peer, D, scalars, points);
  for (std::size_t i = 0; i < input_count; i += 17) {
    require(crate_agrees(job, i, ours(i)), r.name() + " agrees with " + r.peer);
  }
  record(r, add(r.name(), ours),
         add_batches(r.name() + " by the peer", [=, i = std::size_t{0}](benchmark::State& state) mutable {
           rust_peer_enter(peer);
           for ([[maybe_unused]] auto step : state) rust_peer_run(job, i++ % input_count, nullptr);
         }));
}

template <class C, std::size_t... D>
void race_mcl(const std::string& curve, const char* peer) {
  (race_sum<C, D>({curve, sum_name("mul_vartime", D), "mcl", 0.9}, peer, by_mul_vartime<C, D>), ...);
}

template <std::size_t... D>
void race_dalek() {
  using C = edwards25519;
  const std::string peer = "dalek, serial";
  (race_sum<C, D>({"edwards25519", sum_name("mul", D), peer, 0.9}, "dalek", by_mul<C, D>), ...);
  (race_sum<C, D>({"edwards25519", sum_name("mul_vartime", D), peer, 0.9}, "dalek vartime", by_mul_vartime<C, D>), ...);
}

}  // namespace

void race_crates() {
  race_sum<p384, 1>({"P-384", sum_name("mul", 1), "AWS-LC", 1}, "aws-lc p384", by_mul<p384, 1>);
  race_sum<p384, 2>({"P-384", "`mul_generator_vartime`", "AWS-LC", 1}, "aws-lc p384", by_generator_vartime<p384>);
  race_mcl<bls12_381_g1, 1, 2, 4, 16>("BLS12-381", "mcl bls12_381");
  race_mcl<bn254_g1, 1, 2, 4, 16>("BN254", "mcl bn254");
  race_dalek<1, 2, 4>();
}

}  // namespace bench
