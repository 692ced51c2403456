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

}  // namespace bench
