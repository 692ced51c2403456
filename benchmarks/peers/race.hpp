// Races between msm and another library on the same inputs.
#pragma once

#include <algorithm>

#include "harness.hpp"

namespace bench {

using bytes = std::vector<std::uint8_t>;

struct race {
  std::string curve, job, peer;
  double target;

  [[nodiscard]] std::string name() const { return curve + " " + job; }
};

void record(const race& r, const timing& ours, const timing& theirs);

// agree(i) runs both sides on input i, and says whether they give the same point.
template <class Ours, class Theirs, class Agree>
void add_race(const race& r, const Ours& ours, const Theirs& theirs, const Agree& agree) {
  for (std::size_t i = 0; i < input_count; i += 17) require(agree(i), r.name() + " agrees with " + r.peer);
  record(r, add(r.name(), ours), add(r.name() + " by the peer", theirs));
}

template <class Range>
bytes bytes_of(const Range& range) {
  return {range.begin(), range.end()};
}

// Fresh scalars and points for each input.
template <class C, std::size_t D>
struct terms {
  std::vector<std::array<msm::scalar<C>, D>> scalars;
  std::vector<std::array<msm::point<C>, D>> points;

  terms() {
    test::seeded_rng rng;
    scalars = inputs([&] { return random_scalars<msm::scalar<C>, D>(rng); });
    points = inputs([&] { return random_points<C, D>(rng); });
  }

  // The jobs refer to these until the program ends.
  static const terms& shared() {
    static const terms made;
    return made;
  }
};

// Ours, as functions of the input's number.
template <class C, std::size_t D>
msm::projective<C> by_mul(std::size_t i) {
  return msm::mul(terms<C, D>::shared().scalars[i], terms<C, D>::shared().points[i]);
}

template <class C, std::size_t D>
msm::projective<C> by_mul_vartime(std::size_t i) {
  return msm::mul_vartime(terms<C, D>::shared().scalars[i], terms<C, D>::shared().points[i]);
}

template <class C>
msm::projective<C> by_generator(std::size_t i) {
  return msm::mul_generator(terms<C, 1>::shared().scalars[i][0]);
}

// The generator stands in for the first point.
template <class C>
msm::projective<C> by_generator_vartime(std::size_t i) {
  const auto& in = terms<C, 2>::shared();
  return msm::mul_generator_vartime(in.scalars[i][0], in.scalars[i][1], in.points[i][1]);
}

inline std::string sum_name(const std::string& call, std::size_t count) {
  return "`" + call + "`, n = " + std::to_string(count);
}

// Each program has its own.
void add_races();

void race_libsecp256k1();
void race_openssl();
void race_crates();
void race_circl();

}  // namespace bench
