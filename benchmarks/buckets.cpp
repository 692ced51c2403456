// Long sums against one another: the move from chains to buckets, awkward input, memory, threads and fixed bases.
#include <cstdio>
#include <list>
#include <map>
#include <msm/parallel.hpp>

#include "harness.hpp"
#include "support/long_sums.hpp"

namespace {

using namespace bench;
using namespace msm::curve;

constexpr std::size_t longest = 65536;

template <class C>
const test::long_sum<C>& all_terms() {
  static test::seeded_rng rng;
  static const test::long_sum<C> made{longest, rng};
  return made;
}

// sum(scalars, points) is timed on `count` terms. The scalars change from call to call if there are more.
template <class C, class Sum>
timing add_sum(const std::string& name, std::size_t count, const Sum& sum,
               const test::long_sum<C>& terms = all_terms<C>()) {
  const auto job = [=, &terms](std::size_t i) {
    const std::size_t first = i % (terms.scalars.size() / count) * count;
    return sum(std::span{terms.scalars}.subspan(first, count), std::span{terms.points}.first(count));
  };
  require(job(0) == terms.expected(std::span{terms.scalars}.first(count)), name + " gives the known sum");
  return add(name + ", n = " + std::to_string(count), job, repetitions_for(count));
}

const auto plain = [](auto scalars, auto points) { return msm::mul_vartime(scalars, points); };

// Each cell is a time over another.
struct ratio_table {
  std::string title;
  std::vector<std::size_t> sizes;
  std::vector<std::pair<std::string, std::vector<std::pair<timing, timing>>>> rows;

  ratio_table(std::string heading, std::vector<std::size_t> counts)
      : title{std::move(heading)}, sizes{std::move(counts)} {}

  // cell(name, count) gives the two times.
  template <class Cell>
  void add_row(const std::string& name, Cell cell) {
    rows.push_back({name, {}});
    for (const std::size_t count : sizes) rows.back().second.push_back(cell(name, count));
  }

  void print() const {
    std::printf("| %s |", title.c_str());
    for (const std::size_t count : sizes) std::printf(" %zu |", count);
    std::printf("\n|---|");
    for (std::size_t i = 0; i < sizes.size(); ++i) std::printf("---|");
    for (const auto& [name, cells] : rows) {
      std::printf("\n| %s |", name.c_str());
      for (const auto& [time, other] : cells) std::printf(" %.2f |", time.microseconds() / other.microseconds());
    }
    std::puts("\n");
  }
};

template <class C>
void add_crossover(ratio_table& table, const std::string& curve) {
  table.add_row(curve, [](const std::string& name, std::size_t count) {
    const auto chains = [](auto scalars, auto points) {
      return msm::mul_vartime(scalars, points, msm::scratch_limit{0});
    };
    return std::pair{add_sum<C>(name, count, plain), add_sum<C>(name + " by chains", count, chains)};
  });
}

using bls = bls12_381_g1;

void add_variants(ratio_table& table) {
  std::map<std::size_t, timing> usual;
  for (const std::size_t count : table.sizes) usual.emplace(count, add_sum<bls>("Random", count, plain));
  const auto add_row = [&](const std::string& title, auto sum, const test::long_sum<bls>& terms = all_terms<bls>()) {
    table.add_row(title, [&](const std::string& name, std::size_t count) {
      return std::pair{add_sum<bls>(name, count, sum, terms), usual.at(count)};
    });
  };

  static std::list<test::long_sum<bls>> kept;
  test::for_each_awkward_input(all_terms<bls>(), [&](const char* name, const test::long_sum<bls>& terms) {
    add_row(name, plain, kept.emplace_back(terms));
  });
  kept.push_back(all_terms<bls>());
  for (auto& k : kept.back().scalars) k = k.to_integer().words()[0];
  add_row("Scalars of 64 bits", plain, kept.back());

  add_row("`threads{2}`", [](auto k, auto p) { return msm::mul_vartime(k, p, msm::threads{2}); });
  for (const std::size_t kib : {1024U, 40U}) {
    add_row("`scratch_limit` of " + std::to_string(kib) + " KiB",
            [kib](auto k, auto p) { return msm::mul_vartime(k, p, msm::scratch_limit{kib << 10}); });
  }
  add_row("`coords::xyzz`", [](auto k, auto p) {
    using namespace msm::recoder;
    return msm::multiplier<bls, std::dynamic_extent, glv<buckets<>>, msm::coords::xyzz>{p}.mul_vartime(k);
  });
  add_row("Constant-time `mul`", [](auto k, auto p) { return msm::mul(k, p); });

  for (const std::size_t each : {8U, 32U}) {
    table.add_row("Fixed bases, " + std::to_string(each) + " points each",
                  [&](const std::string& name, std::size_t count) {
                    using bases = msm::fixed_bases<bls>;
                    const auto made = std::make_shared<bases>(std::span{all_terms<bls>().points}.first(count),
                                                              each * bases::least_bytes(count));
                    return std::pair{add_sum<bls>(name, count, [made](auto k, auto) { return made->mul_vartime(k); }),
                                     usual.at(count)};
                  });
  }
}

}  // namespace

int main(int argc, char** argv) {
  msm::use_lanes(msm::lanes::none);
  ratio_table crossover{"Time over that of chains alone", {8, 16, 24, 32, 48, 64, 96, 128, 256, 1024}};
  add_crossover<bls>(crossover, "BLS12-381");
  add_crossover<secp256k1>(crossover, "secp256k1");
  add_crossover<p256>(crossover, "P-256");
  add_crossover<edwards25519>(crossover, "edwards25519");
  add_crossover<k233>(crossover, "K-233");
  ratio_table variants{"BLS12-381, over the time of random terms", {8, 32, 256, 4096, longest}};
  add_variants(variants);
  measure_all(argc, argv);
  crossover.print();
  variants.print();
}
