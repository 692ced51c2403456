// The C interface of rust/src/lib.rs.
#pragma once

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

// As the peer reads and writes it.
template <class C>
bytes encoded_for_peer(const msm::point<C>& p) {
  if constexpr (std::same_as<C, msm::curve::edwards25519>) return bytes_of(p.to_bytes());
  return bytes_of(p.to_bytes(msm::form::uncompressed));
}

// Each `terms` of the scalars and points make one input.
template <class C>
void* prepare_crate(const char* peer, std::size_t terms, std::span<const msm::scalar<C>> scalars,
                    std::span<const msm::point<C>> points) {
  const std::size_t count = points.size();
  bytes k;
  bytes p;
  for (std::size_t i = 0; i < count; ++i) {
    std::ranges::copy(scalars[i].to_integer().to_bytes(std::endian::little), std::back_inserter(k));
    std::ranges::copy(encoded_for_peer(points[i]), std::back_inserter(p));
  }
  rust_peer_enter(peer);
  return rust_peer_prepare(peer, terms, {k.data(), count, k.size() / count}, {p.data(), count, p.size() / count});
}

template <class C>
bool crate_agrees(void* job, std::size_t i, const msm::projective<C>& ours) {
  const bytes expected = encoded_for_peer(ours.affine());
  bytes theirs(expected.size());
  rust_peer_run(job, i, theirs.data());
  return theirs == expected;
}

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

template <std::size_t... D>
void race_dalek(const std::string& peer, double target) {
  using C = msm::curve::edwards25519;
  (race_sum<C, D>({"edwards25519", sum_name("mul", D), peer, target}, "dalek", by_mul<C, D>), ...);
  (race_sum<C, D>({"edwards25519", sum_name("mul_vartime", D), peer, target}, "dalek vartime", by_mul_vartime<C, D>),
   ...);
}

}  // namespace bench
