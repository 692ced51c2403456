// Runs a method on every choice of points and scalars in a small group.
#pragma once

#include <algorithm>

#include "support/catch.hpp"
#include "support/integer_vectors.hpp"
#include "support/oracle.hpp"
#include "support/tiny_curves.hpp"

namespace tiny {

using point_set = std::vector<oracle::xy>;

template <class C>
point_set subgroup() {
  const oracle::curve& law = oracle::law<C>();
  point_set all{law.identity()};
  while (law.order > all.size()) all.push_back(law.add(all.back(), law.generator));
  return all;
}

// Every pair of field elements.
template <class C>
point_set plane() {
  const oracle::curve& law = oracle::law<C>();
  std::vector<oracle::element> field;
  for (int real = 0; real < law.element_limit(); ++real) {
    field.push_back({real});
    for (int i = 1; law.is_quadratic() && i < law.modulus; ++i) field.push_back({real, i});
  }
  point_set all;
  for (const auto& x : field) {
    for (const auto& y : field) all.push_back({x, y});
  }
  return all;
}

template <class C>
point_set whole_curve() {
  point_set all = plane<C>();
  std::erase_if(all, [](const oracle::xy& p) { return !oracle::law<C>().has(p); });
  return all;
}

// A group as a table of the oracle's sums. Entry 0 is the identity.
template <class C>
struct cayley_table {
  std::vector<msm::point<C>> points;
  std::vector<std::vector<std::size_t>> sums;

  explicit cayley_table(point_set all = subgroup<C>()) {
    const oracle::curve& law = oracle::law<C>();
    std::iter_swap(all.begin(), std::ranges::find(all, law.identity()));
    for (const auto& q : all) {
      points.push_back(oracle::as_point<C>(q));
      sums.emplace_back();
      for (const auto& r : all) {
        sums.back().push_back(static_cast<std::size_t>(std::ranges::find(all, law.add(q, r)) - all.begin()));
      }
    }
  }

  template <std::size_t D>
  [[nodiscard]] const msm::point<C>& sum(const std::array<std::uint64_t, D>& scalars,
                                         const std::array<std::uint64_t, D>& chosen) const {
    std::size_t total = 0;
    for (std::size_t i = 0; i < D; ++i) {
      for (std::uint64_t k = 0; k < scalars[i]; ++k) total = sums[total][chosen[i]];
    }
    return points[total];
  }
};

// prepare(points) returns a function from scalars to their sum. The scalars are all those below 2^Bits.
template <std::size_t D, std::size_t Bits, class C, class Prepare>
void check_every_input(const cayley_table<C>& group, Prepare prepare) {
  std::size_t count = 0;
  test::for_each_tuple<D>(group.points.size(), [&](const auto& chosen) {
    std::array<msm::point<C>, D> points;
    for (std::size_t i = 0; i < D; ++i) points[i] = group.points[chosen[i]];
    const auto sum_of = prepare(points);
    test::for_each_tuple<D>(std::uint64_t{1} << Bits, [&](const auto& scalars) {
      if (sum_of(test::as_integers<Bits>(scalars)) != group.sum(scalars, chosen)) {
        FAIL("scalars " << Catch::Detail::stringify(scalars) << " on points " << Catch::Detail::stringify(chosen));
      }
      ++count;
    });
  });
  REQUIRE(count >= group.points.size() << Bits * D);
}

template <std::size_t D, std::size_t Bits, class... Policies, class C>
void check_every_input_of(const cayley_table<C>& group) {
  check_every_input<D, Bits>(group, [](const auto& points) {
    return [method = msm::multiplier<C, D, Policies...>{points}](const auto& scalars) {
      return method.mul_vartime(scalars);
    };
  });
}

}  // namespace tiny
