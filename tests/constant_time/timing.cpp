// Times calls on a fixed secret and on random ones, in a random order, and compares the two by Welch's t-test.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <msm/msm.hpp>
#include <vector>

#include "support/random.hpp"

namespace {

constexpr double threshold = 10;

struct sample {
  bool is_fixed;
  double time;
};

double welch_t(std::span<const sample> samples) {
  double count[2]{}, mean[2]{}, squares[2]{};
  for (const auto& [is_fixed, time] : samples) {
    const std::size_t i = is_fixed ? 1 : 0;
    const double step = time - mean[i];
    mean[i] += step / ++count[i];
    squares[i] += step * (time - mean[i]);
  }
  if (count[0] < 2 || count[1] < 2) return INFINITY;
  const auto variance_of_mean = [&](std::size_t i) { return squares[i] / (count[i] - 1) / count[i]; };
  return std::abs(mean[0] - mean[1]) / std::sqrt(variance_of_mean(0) + variance_of_mean(1));
}

// Interrupts make a long tail that hides small differences, so the fastest 90% and 50% are tested too.
template <class C, class Call>
bool is_as_expected(const char* name, bool leaks, Call call, std::size_t sample_count = 100'000) {
  test::seeded_rng rng;
  std::vector<sample> samples(sample_count);
  std::vector<msm::scalar<C>> secrets;
  for (sample& each : samples) {
    each.is_fixed = rng.word() % 2 == 0;
    secrets.push_back(each.is_fixed ? 1 : msm::scalar<C>::random(rng));
  }
  for (std::size_t i = 0; i < sample_count; ++i) {
    const auto start = std::chrono::steady_clock::now();
    const auto outcome = call(secrets[i]);
    __asm__ volatile("" : : "r"(&outcome) : "memory");
    samples[i].time = std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
  }
  std::ranges::sort(samples, {}, &sample::time);
  double t = 0;
  for (const std::size_t percent : {100U, 90U, 50U}) {
    t = std::max(t, welch_t(std::span{samples}.first(samples.size() / 100 * percent)));
  }
  std::printf("  %-24s |t| = %.1f%s\n", name, t, t > threshold ? ": the time depends on the secret" : "");
  return (t > threshold) == leaks;
}

template <class C>
bool time_calls(const char* curve) {
  std::puts(curve);
  const auto g = msm::point<C>::generator();
  const msm::multiplier<C, 1, msm::recoder::dmul, msm::coords::xz> ladder{g};
  // With the fixed secret every term is the same, and so is every case of an addition.
  const auto long_sum = [&, scalars = std::vector<msm::scalar<C>>(256),
                         points = std::vector(256, g)](const auto& k) mutable {
    const auto p = msm::mul_generator(k).affine();
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      scalars[i] = i == 0 ? k : scalars[i - 1] * k;
      points[i] = i % 2 == 0 ? g : p;
    }
    return msm::mul(scalars, points);
  };
  const std::array passed{
      is_as_expected<C>("mul on 256 terms", false, long_sum, 10'000),
      is_as_expected<C>("mul", false, [&](const auto& k) { return msm::mul(k, g).affine(); }),
      is_as_expected<C>("mul_generator", false, [](const auto& k) { return msm::mul_generator(k); }),
      is_as_expected<C>("differential d-MUL", false, [&](const auto& k) { return ladder.mul({k}); }),
      is_as_expected<C>("inverse", false, [](const auto& k) { return k.inverse(); }),
      is_as_expected<C>("mul_vartime, the control", true, [&](const auto& k) { return msm::mul_vartime(k, g); })};
  return std::ranges::count(passed, false) == 0;
}

}  // namespace

int main() {
  using namespace msm::curve;
  const std::array passed{time_calls<secp256k1>("secp256k1"), time_calls<p256>("p256"),
                          time_calls<edwards25519>("edwards25519")};
  return std::ranges::count(passed, false) == 0 ? 0 : 1;
}
