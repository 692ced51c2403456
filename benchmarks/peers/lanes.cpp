// Vector lanes of the kind MSM_KIND, against the peers on the same instructions and against msm's own scalar kernel.
#include <memory>

#include "crates.hpp"
#include "support/long_sums.hpp"

namespace bench {
namespace {

using namespace msm::curve;
constexpr msm::lanes kind = msm::lanes::MSM_KIND;
constexpr bool is_ifma = kind == msm::lanes::ifma;

template <class C>
void race_long_sum(const std::string& curve, std::size_t count, const std::string& name, const char* peer,
                   double target) {
  test::seeded_rng rng;
  const auto in = std::make_shared<const test::long_sum<C>>(count, rng);
  const race r{curve, sum_name("mul_vartime", count), name, target};
  const auto ours = [in](std::size_t) { return msm::mul_vartime(in->scalars, in->points); };
  void* job = prepare_crate<C>(peer, count, in->scalars, in->points);
  require(crate_agrees(job, 0, ours(0)), r.name() + " agrees with " + name);
  const auto theirs = [=](benchmark::State& state) {
    rust_peer_enter(peer);
    for ([[maybe_unused]] auto step : state) rust_peer_run(job, 0, nullptr);
  };
  record(r, add(r.name() + " against " + name, ours, repetitions_for(count)),
         add_batches(r.name() + " by " + name, theirs, repetitions_for(count)));
}

template <class Job>
auto without_lanes(Job job) {
  return [job](std::size_t i) {
    msm::use_lanes(msm::lanes::none);
    auto outcome = job(i);
    msm::use_lanes(kind);
    return outcome;
  };
}

template <class Ours, class Other>
void race_own(const race& r, Ours ours, Other other) {
  add_race(r, ours, other, [&](std::size_t i) { return ours(i) == other(i); });
}

template <class Coords>
void race_dmul(const std::string& variant, double target) {
  using C = edwards25519;
  const auto job = [](std::size_t i) {
    const auto& in = terms<C, 3>::shared();
    return msm::multiplier<C, 3, msm::recoder::dmul, Coords>{in.points[i]}.mul(in.scalars[i]);
  };
  race_own({"edwards25519", variant + " d-MUL, d = 3", "no lanes", target}, job, without_lanes(job));
}

template <class C>
void race_rows(const std::string& curve, double target) {
  constexpr std::size_t rows = 64;
  const auto together = [](std::size_t i) {
    const auto& in = terms<C, 2>::shared();
    const std::size_t first = i * rows % input_count;
    std::array<msm::point<C>, rows> sums;
    msm::mul_each(std::span{in.scalars}.subspan(first, rows), std::span{in.points}.subspan(first, rows), sums);
    return sums;
  };
  const auto row_by_row = [](std::size_t i) {
    std::array<msm::point<C>, rows> sums;
    for (std::size_t row = 0; row < rows; ++row) sums[row] = by_mul<C, 2>(i * rows % input_count + row).affine();
    return sums;
  };
  race_own({curve, "`mul_each`, 64 rows of 2", "`mul` and `affine()`", target}, together, row_by_row);
}

}  // namespace

void add_races() {
  require(msm::use_lanes(kind), "the processor has these lanes");
  const std::string dalek = is_ifma ? "dalek, IFMA" : "dalek, AVX2";
  race_dalek<1, 2, 4>(dalek, 0.95);
  race_long_sum<edwards25519>("edwards25519", 1024, dalek, "dalek vartime", 0.95);
  race_dmul<msm::coords::xz>("Differential", is_ifma ? 0.5 : 0.8);
  race_dmul<msm::coords::extended>("Regular", 1);
  race_rows<edwards25519>("edwards25519", is_ifma ? 0.7 : 0.9);
  race_rows<p256>("P-256", is_ifma ? 0.4 : 1);
  race_rows<secp256k1>("secp256k1", is_ifma ? 0.4 : 1);
  for (const std::size_t count : {4096U, 65536U}) {
    race_long_sum<bls12_381_g1>("BLS12-381", count, "blst", "blst", is_ifma ? 0.4 : 0.8);
    if (is_ifma) race_long_sum<bls12_381_g1>("BLS12-381", count, "mcl", "mcl bls12_381", 0.6);
  }
}

}  // namespace bench
