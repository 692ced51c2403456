// Hashing a secret message to a curve. The curves cover each map, each kind of root and each way to clear a cofactor.
#pragma once

#include "residue.hpp"
#include "secrets.hpp"

template <class Visit>
void for_each_hashed_curve(Visit visit) {
  using namespace msm::curve;
  visit(p256{}, "P-256");
  visit(edwards25519{}, "edwards25519");
  visit(ristretto255{}, "ristretto255");
  visit(bls12_381_g1{}, "BLS12-381");
  visit(bls12_381_g2{}, "BLS12-381 G2");
  visit(pallas{}, "Pallas");
}

inline void check_hashing() {
  for_each_hashed_curve([]<class C>(C /*curve*/, const char* /*name*/) {
    std::array<std::uint8_t, msm::point<C>::coordinate_bytes> message;
    secret_rng(message);
    const auto p = msm::hash_to_curve<C>(test::toy_hash{}, message, "domain");
    expect(p == msm::hash_to_curve<C>(test::toy_hash{}, published(message), "domain"));
    expect(!msm::encode_to_curve<C>(test::toy_hash{}, message, "domain").is_identity());
    if constexpr (!msm::detail::quotient_group<msm::detail::curve_of<C>>) {
      message.front() = message[message.size() / 2] = secret(std::uint8_t{0});
      expect(!unchecked_value(msm::map_to_subgroup<C>(message)).is_identity());
    }
  });
}

namespace residue {

inline void check_hashing() {
  using msm::curve::p256;
  for_each_hashed_curve(
      []<class C>(C /*curve*/, const char* name) { test::for_each_hash<C, p256>(checker<p256>{name}); });
  checker<p256>{"P-256"}("a message on the heap", [](test::secrets<p256>& s) {
    static std::array<std::uint8_t, 2000> message;
    msm::detail::in_own_frame([&] { std::ranges::copy(s.noise, message.begin()); });
    auto p = test::below_caller(
        s, [](auto& /*unused*/) { return msm::hash_to_curve<p256>(test::toy_hash{}, message, "domain"); });
    test::read_and_wipe(p);
  });
}

}  // namespace residue
