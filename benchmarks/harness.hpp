// Measuring on machines whose speed drifts: Google Benchmark runs every job in many batches of about a
// millisecond, in random order, and each job's fastest batch counts.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

#include "support/random.hpp"

namespace bench {

// Jobs cycle through this many inputs, so that the branch predictor cannot learn them.
inline constexpr std::size_t input_count = 256;

// The time of one call. It is known once measure_all has returned, and is NaN if a filter left the job out.
class timing {
 public:
  explicit timing(std::string name) : name_{std::move(name)} {}
  [[nodiscard]] double microseconds() const;
  // By a chain of dependent one-cycle additions, timed in the same run.
  [[nodiscard]] double cycles() const;

 private:
  std::string name_;
};

// A count of repetitions other than 0 takes the place of the usual one.
timing add_batches(const std::string& name, std::function<void(benchmark::State&)> batch, int repetitions = 0);

// job(i) does the work once, on input i < input_count.
template <class Job>
timing add(const std::string& name, Job job, int repetitions = 0) {
  return add_batches(
      name,
      [job = std::move(job), i = std::size_t{0}](benchmark::State& state) mutable {
        for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(job(i++ % input_count));
      },
      repetitions);
}

// Fewer repetitions for longer sums.
inline int repetitions_for(std::size_t terms) {
  return terms > 1U << 20 ? 2 : terms > 1U << 16 ? 3 : terms > 1U << 12 ? 10 : 60;
}

// Takes Google Benchmark's flags, and prints the processor and the compiler.
void measure_all(int argc, char** argv);

// Stops the program: a time for a wrong answer is worth nothing.
void require(bool holds, const std::string& what);

template <class Make>
auto inputs(Make make) {
  std::vector<decltype(make())> all;
  all.reserve(input_count);
  while (all.size() < input_count) all.push_back(make());
  return all;
}

template <class K, std::size_t D>
std::array<K, D> random_scalars(test::seeded_rng& rng) {
  std::array<K, D> scalars;
  for (K& k : scalars) k = K::random(rng);
  return scalars;
}

template <class C, std::size_t D>
std::array<msm::point<C>, D> random_points(test::seeded_rng& rng) {
  std::array<msm::point<C>, D> points;
  for (auto& p : points) p = test::random_point<C>(rng);
  return points;
}

}  // namespace bench
