// Every plan that the planner weighs gives the right sum, also where it would never be chosen.
#include <msm/parallel.hpp>

#include "support/lanes.hpp"
#include "support/long_sums.hpp"

namespace {

using namespace msm::detail;

template <class C>
struct open_table : msm::fixed_bases<C> {
  using msm::fixed_bases<C>::fixed_bases;
  using msm::fixed_bases<C>::table_;
};

template <class C, bool IsSecret>
void check_plans(const open_table<C>& table, const test::long_sum<C>& in) {
  using Job = job_type<C, msm::scalar<C>::bits, std::dynamic_extent, IsSecret, true, table_kind::comb>;
  const processor cpu = processor::in_use();
  // With threads all but free, even this short a sum is shared.
  price_list prices = prices_on<C>(cpu);
  prices.thread = 1;
  const job work{.count = in.points.size(), .workers = 3, .table = table.table_.shape};
  std::vector<plan> plans{on_fresh_points<Job>(work, prices), on_comb<Job>(work, cpu)};
  plans.back().workers = 3;
  if constexpr (IsSecret) {
    plans.push_back(by_columns<Job>(work, prices, column_lanes<C>.best_up_to(cpu.best_lanes), cpu));
  } else {
    for (const bool in_table : {true, false}) plans.push_back(by_buckets<Job>(work, prices, in_table));
  }
  const auto expected = in.expected();
  for (const plan& each : plans) {
    CAPTURE(describe<C>(each, work.count));
    CHECK(each.workers == 3);
    const auto job = [&](const sum_settings& settings, teamwork& team) {
      return run_on_table<Job>(each, table.table_, in.scalars.data(), work.count, settings, team);
    };
    CHECK(run_with_options(work.count, job, msm::threads{3}) == expected);
  }
}

}  // namespace

TEMPLATE_TEST_CASE("every plan on a table gives the sum", "", msm::curve::edwards25519, msm::curve::secp256k1) {
  using C = TestType;
  test::seeded_rng rng;
  const auto check = [](const char* name, const test::long_sum<C>& in) {
    CAPTURE(name);
    // A table that is built with one kind of lanes serves every kind.
    const open_table<C> table{in.points, 64 * msm::fixed_bases<C>::least_bytes(in.points.size())};
    REQUIRE(table.table_.shape.rows > 0);
    open_table<C> without_rows = table;
    without_rows.table_.shape.rows = 0;
    test::for_each_kind_of_lanes([&] {
      check_plans<C, false>(without_rows, in);
      check_plans<C, true>(table, in);
      check_plans<C, false>(table, in);
    });
  };
  const test::long_sum<C> random{201, rng};
  check("Random", random);
  test::for_each_awkward_input(random, check);
}

TEST_CASE("tables on an Edwards curve give the same sums on each kind of lanes") {
  using C = msm::curve::edwards25519;
  test::seeded_rng rng;
  const auto check = [](const char* name, const test::long_sum<C>& in) {
    CAPTURE(name);
    const auto& k = in.scalars;
    const std::span last_point{&in.points.back(), 1};
    const auto expected = in.expected();
    const auto on_generator = msm::mul(k[0], msm::point<C>::generator());
    const auto on_point = msm::mul(k[1], in.points[1]);
    const msm::fixed_bases<C> ample{in.points};
    const msm::fixed_bases<C> least{in.points, msm::fixed_bases<C>::least_bytes(k.size())};
    const msm::multiplier<C, std::dynamic_extent> kept{in.points};
    test::for_each_kind_of_lanes([&] {
      CHECK(msm::mul_generator(k[0]) == on_generator);
      CHECK(msm::mul_generator_vartime(k[0], k[1], in.points[1]) == on_generator + on_point);
      for (const auto* table : {&ample, &least}) {
        CHECK(table->mul(k) == expected);
        CHECK(table->mul_vartime(k) == expected);
        CHECK(table->first(4).mul_vartime(std::span{k}.first(4), std::span{&k.back(), 1}, last_point) == expected);
      }
      CHECK(kept.mul(k) == expected);
      CHECK(kept.mul_vartime(k) == expected);
    });
  };
  const test::long_sum<C> random{5, rng};
  check("Random", random);
  test::for_each_awkward_input(random, check);
}
