// Column sums, where no case may be told from another by a branch: every input on tiny curves, and every layout.
#include "support/columns.hpp"

#include "support/exhaustive.hpp"
#include "support/long_sums.hpp"

namespace {

using namespace tiny;
using msm::detail::column_layout;

template <std::size_t D, std::size_t Bits, class C>
void check_layout(const cayley_table<C>& group, column_layout shape) {
  CAPTURE(shape.set, shape.vectors, shape.copies, shape.queue);
  check_every_input<D, Bits>(group, [&](const auto& points) {
    return [points, shape](const auto& scalars) {
      return test::sum_by_columns<msm::integer<Bits>, C>(scalars, points, shape);
    };
  });
}

// In one set the terms meet in the table. In sets of one they meet in the totals, or when the copies are added.
template <class C>
void check_two_terms(const cayley_table<C>& group) {
  check_layout<2, 3>(group, {.set = 2, .vectors = 1, .copies = 1, .queue = 8});
  check_layout<2, 3>(group, {.set = 1, .vectors = 1, .copies = 1, .queue = 2});
  check_layout<2, 3>(group, {.set = 1, .vectors = 2, .copies = 2, .queue = 8});
}

}  // namespace

TEMPLATE_TEST_CASE("column sums are right for every input on a tiny curve", "", order5, order7, order13,
                   full_two_torsion, through_origin, incomplete_edwards, quadratic17) {
  check_two_terms(cayley_table<TestType>{});
}

TEMPLATE_TEST_CASE("column sums are exact on the whole of a tiny curve", "", complete_edwards, koblitz_plus,
                   koblitz_minus) {
  check_layout<2, 2>(cayley_table<TestType>{whole_curve<TestType>()},
                     {.set = 2, .vectors = 1, .copies = 1, .queue = 8});
  check_layout<1, 7>(cayley_table<TestType>{whole_curve<TestType>()},
                     {.set = 1, .vectors = 1, .copies = 1, .queue = 8});
}

TEST_CASE("three and four terms in columns are right for every input") {
  check_layout<3, 2>(cayley_table<order7>{}, {.set = 3, .vectors = 1, .copies = 1, .queue = 3});
  check_layout<4, 1>(cayley_table<order5>{}, {.set = 2, .vectors = 2, .copies = 1, .queue = 5});
}

// With so few points, nearly every addition is one of the exceptions.
TEMPLATE_TEST_CASE("every layout of columns gives the sum", "", order7, order1069, complete_edwards, koblitz_minus) {
  using C = TestType;
  test::seeded_rng rng;
  const test::long_sum<C> in{150, rng};
  const auto check = [&]<std::size_t Bits>(msm::integer<Bits>) {
    std::vector<msm::integer<Bits>> scalars(in.points.size());
    for (std::size_t round = 0; round < 40; ++round) {
      for (auto& k : scalars) k = msm::integer<Bits>::random(rng);
      const auto up_to = [&](std::size_t most) { return 1 + static_cast<std::size_t>(rng.word() % most); };
      const column_layout shape{.set = 1 + round % 8, .vectors = up_to(5), .copies = up_to(4), .queue = up_to(70)};
      const std::span some{scalars.data(), up_to(scalars.size())};
      CAPTURE(Bits, some.size(), shape.set, shape.vectors, shape.copies, shape.queue);
      REQUIRE(test::sum_by_columns<msm::integer<Bits>, C>(some, std::span{in.points}.first(some.size()), shape) ==
              in.expected(some));
    }
  };
  check(msm::integer<1>{});
  check(msm::integer<9>{});
  check(msm::integer<64>{});
  check(msm::integer<65>{});
}
