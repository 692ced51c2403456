// The time to read 65,536 terms of BN254 from Montgomery words, with every check, beside that of their sum.
#include <cstdio>

#include "paired.hpp"

int main() {
  using C = msm::curve::bn254_g1;
  using memory = msm::encoding::montgomery_limbs;
  constexpr std::size_t count = 65536;
  constexpr std::size_t scalar_bytes = msm::scalar<C>::montgomery_bytes;
  const bench::term_pool<C> pool{count};
  std::vector<std::uint8_t> point_words, scalar_words;
  for (const auto& p : pool.points(count)) std::ranges::copy(p.to_bytes<memory>(), std::back_inserter(point_words));
  for (const auto& k : pool.scalars(0, count)) std::ranges::copy(k.to_montgomery(), std::back_inserter(scalar_words));

  std::vector<msm::point<C>> points(count);
  std::vector<msm::scalar<C>> scalars(count);
  bench::batches read_points{[&](std::size_t) { return msm::decode_points<memory>(point_words, 64, points).index; }};
  bench::batches read_scalars{[&](std::size_t) {
    for (std::size_t i = 0; i < count; ++i) {
      scalars[i] = *msm::scalar<C>::from_montgomery(std::span{scalar_words}.subspan(i * scalar_bytes, scalar_bytes));
    }
    return scalars.data();
  }};
  bench::batches sum{[&](std::size_t) { return msm::mul_vartime(scalars, points); }};

  std::puts("| Lanes | Points, ms | Scalars, ms | `mul_vartime`, ms | Reading over summing |\n|---|---|---|---|---|");
  bench::for_each_kind_of_lanes<C>([&](const char* lanes) {
    std::vector<double> of_points, of_scalars, of_sum, ratios;
    for (int round = 0; round < 11; ++round) {
      of_points.push_back(read_points.microseconds() / 1000);
      of_scalars.push_back(read_scalars.microseconds() / 1000);
      of_sum.push_back(sum.microseconds() / 1000);
      ratios.push_back((of_points.back() + of_scalars.back()) / of_sum.back());
    }
    std::printf("| %s | %.2f | %.2f | %.1f | %.3f |\n", lanes, bench::median(of_points), bench::median(of_scalars),
                bench::median(of_sum), bench::median(ratios));
  });
  return std::ranges::equal(points, pool.points(count)) && std::ranges::equal(scalars, pool.scalars(0, count)) ? 0 : 1;
}
