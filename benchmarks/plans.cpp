// The price list against the clock: runs every plan that the planner weighs, and prints its time and the nanoseconds
// that one product of its estimate came to. Those should be alike along a row. A star marks the plan that is chosen.
#include <cstdio>

#include "paired.hpp"

namespace {

using namespace msm::detail;
using C = msm::curve::MSM_CURVE;

template <bool IsSecret>
void time_plans(const bench::term_pool<C>& pool, std::size_t count) {
  using Job = job_type<C, msm::scalar<C>::bits, std::dynamic_extent, IsSecret, true, table_kind::comb>;
  const processor cpu = processor::in_use();
  const price_list prices = prices_on<C>(cpu);

  struct open_table : msm::fixed_bases<C> {
    using msm::fixed_bases<C>::fixed_bases;
    using msm::fixed_bases<C>::table_;
  };
  const open_table table{pool.points(count)};
  const job work = table.table_.template job_for<msm::scalar<C>>(count, {});

  std::vector<std::pair<const char*, plan>> plans{{"fresh", on_fresh_points<Job>(work, prices)},
                                                  {"comb", on_comb<Job>(work, cpu)}};
  if constexpr (Job::may_use_columns) {
    const lane_set kinds = column_lanes<C>;
    if (count >= fewest_for_columns)
      plans.emplace_back("columns", by_columns<Job>(work, prices, kinds.best_up_to(cpu.best_lanes), cpu));
  }
  if constexpr (!IsSecret) {
    if (count >= fewest_for_buckets) plans.emplace_back("buckets", by_buckets<Job>(work, prices, false));
    if (count >= fewest_for_buckets) plans.emplace_back("in table", by_buckets<Job>(work, prices, true));
  }
  std::vector<bench::batches> times;
  times.reserve(plans.size());
  for (const auto& each : plans) {
    times.emplace_back([&](std::size_t i) {
      teamwork alone{count};
      return run_on_table<Job>(each.second, table.table_, pool.scalars(i, count).data(), count, {}, alone);
    });
  }
  std::vector<std::vector<double>> samples(plans.size());
  for (int round = 0; round < 5; ++round) {
    for (std::size_t i = 0; i < plans.size(); ++i) samples[i].push_back(times[i].microseconds());
  }
  std::printf("%s %5zu", IsSecret ? "secret" : "public", count);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    const auto& [name, each] = plans[i];
    std::printf(" | %c%s w%-2zu %8.1f µs %5.1f", each.time == choose<Job>(work, cpu).time ? '*' : ' ', name, each.width,
                bench::median(samples[i]), 1e5 * bench::median(samples[i]) / static_cast<double>(each.time));
  }
  std::printf("\n");
}

}  // namespace

int main() {
  const bench::term_pool<C> pool{4096};
  bench::for_each_kind_of_lanes<C>([&](const char* kind) {
    std::printf("\n%s, %s\n", MSM_CURVE_NAME, kind);
    for (const std::size_t count : {1U, 12U, 24U, 64U, 256U, 4096U}) time_plans<true>(pool, count);
    for (const std::size_t count : {1U, 4U, 12U, 24U, 48U, 96U, 256U, 1024U, 4096U}) time_plans<false>(pool, count);
  });
}
