// Repeatable random inputs. MSM_TEST_SEED picks others.
#pragma once

#include <cstdlib>
#include <msm/msm.hpp>
#include <random>

namespace test {

class seeded_rng {
 public:
  void operator()(std::span<std::uint8_t> bytes) {
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(engine_());
  }

  std::uint64_t word() { return engine_(); }

  // Long runs of ones and zeros, which reach the carries that uniform words never do.
  std::uint64_t dense_word() {
    const std::uint64_t run = ~std::uint64_t{0} >> word() % 64 << word() % 64;
    const std::uint64_t choices[] = {0, ~std::uint64_t{0}, ~std::uint64_t{0}, run, ~run, word() % 4, 0 - word() % 40};
    return choices[word() % std::size(choices)];
  }

 private:
  static std::uint64_t seed() {
    const char* chosen = std::getenv("MSM_TEST_SEED");
    return chosen == nullptr ? 1 : std::stoull(chosen);
  }

  std::mt19937_64 engine_{seed()};
};

template <class C>
msm::point<C> random_point(seeded_rng& rng) {
  return msm::mul(msm::scalar<C>::random(rng), msm::point<C>::generator()).affine();
}

}  // namespace test
