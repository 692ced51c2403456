// curve25519-dalek, mcl and AWS-LC, through rust/src/lib.rs. Neither side normalises its sum.
#include "race.hpp"

extern "C" {

struct rust_items {
  const std::uint8_t* data;
  std::size_t count, size;
};

void rust_peer_enter(const char* name);
void* rust_peer_prepare(const char* name, std::size_t terms, rust_items scalars, rust_items points);
void rust_peer_run(void* job, std::size_t i, std::uint8_t* encoded);
}

namespace bench {
namespace {

using namespace msm::curve;

// As the peer reads and writes it.
template <class C>
bytes encoded_for_peer(const msm::point<C>& p) {
  if constexpr (std::same_as<C, edwards25519>) return bytes_of(p.to_bytes());
  return bytes_of(p.to_bytes(msm::form::uncompressed));
}

template <class C, std::size_t D, class Ours>
void race_sum(const race& r, const char* peer, Ours ours) {
  const auto& in = terms<C, D>::shared();
  constexpr std::size_t count = input_count * D;
  bytes scalars;
  bytes points;
  for (std::size_t i = 0; i < count; ++i) {
    std::ranges::copy(in.scalars[i / D][i % D].to_integer().to_bytes(std::endian::little), std::back_inserter(scalars));
    std::ranges::copy(encoded_for_peer(in.points[i / D][i % D]), std::back_inserter(points));
  }
  rust_peer_enter(peer);
  void* job = rust_peer_prepare(peer, D, {scalars.data(), count, scalars.size() / count},
                                {points.data(), count, points.size() / count});
  for (std::size_t i = 0; i < input_count; i += 17) {
    bytes theirs(points.size() / count);
    rust_peer_run(job, i, theirs.data());
    require(theirs == encoded_for_peer(ours(i).affine()), r.name() + " agrees with " + r.peer);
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
