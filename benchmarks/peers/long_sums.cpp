// Long sums against blst, gnark-crypto and curve25519-dalek, on one thread and no vector lanes. No side normalises its
// sum. A last argument that ends in .svg names a plot of the time per term.
#include "support/long_sums.hpp"

#include <cmath>
#include <cstdio>

#include "crates.hpp"
#include "plot.hpp"

extern "C" {
std::size_t gnark_prepare(std::size_t point_size, std::size_t total, const void* scalars, const void* points);
void gnark_run(std::size_t job, std::size_t count, void* encoded, std::size_t size);
}

namespace {

using namespace bench;
using namespace msm::curve;

constexpr std::size_t million = std::size_t{1} << 20;
constexpr std::size_t sizes[] = {256, 1024, 4096, 16384, 65536, million / 4, million, 4 * million, 10 * million};

// Short sums cycle through several inputs.
constexpr std::size_t inputs_for(std::size_t count) { return count < 4096 ? 16 : 1; }

template <class C>
const test::long_sum<C>& all_terms() {
  static test::seeded_rng rng;
  static const test::long_sum<C> made{std::ranges::max(sizes), rng};
  return made;
}

template <class C>
msm::projective<C> ours(std::size_t count, std::size_t input) {
  const std::size_t first = input % inputs_for(count) * count;
  return msm::mul_vartime(std::span{all_terms<C>().scalars}.subspan(first, count),
                          std::span{all_terms<C>().points}.subspan(first, count));
}

// One library on one curve, at each size.
struct runner {
  std::string name;
  std::vector<timing> times;

  explicit runner(std::string library) : name{std::move(library)} {}

  template <class Job>
  void add_size(Job job) {
    const std::size_t count = sizes[times.size()];
    times.push_back(add(name + ", n = " + std::to_string(count), job, repetitions_for(count)));
  }
  [[nodiscard]] double per_term(std::size_t i) const { return times[i].microseconds() / static_cast<double>(sizes[i]); }
};

template <class C>
runner run_ours(const std::string& curve) {
  runner made{"msm, " + curve};
  for (const std::size_t count : sizes) made.add_size([count](std::size_t i) { return ours<C>(count, i); });
  require(ours<C>(std::ranges::max(sizes), 0) == all_terms<C>().expected(), made.name + " gives the known sum");
  return made;
}

template <class C>
runner run_crate(const std::string& name, const char* peer) {
  runner made{name};
  for (const std::size_t count : sizes) {
    if (count > million) break;
    const std::size_t total = count * inputs_for(count);
    void* job = prepare_crate<C>(peer, count, std::span{all_terms<C>().scalars}.first(total),
                                 std::span{all_terms<C>().points}.first(total));
    require(crate_agrees(job, 0, ours<C>(count, 0)), name + " agrees");
    made.add_size([=](std::size_t i) {
      rust_peer_run(job, i % inputs_for(count), nullptr);
      return i;
    });
  }
  return made;
}

template <class C>
runner run_gnark(const std::string& curve) {
  runner made{"gnark-crypto, " + curve};
  bytes scalars;
  bytes points;
  for (std::size_t i = 0; i < million; ++i) {
    std::ranges::copy(all_terms<C>().scalars[i].to_bytes(), std::back_inserter(scalars));
    std::ranges::copy(encoded_for_peer(all_terms<C>().points[i]), std::back_inserter(points));
  }
  bytes theirs(points.size() / million);
  const std::size_t job = gnark_prepare(theirs.size(), million, scalars.data(), points.data());
  for (const std::size_t count : sizes) {
    if (count > million) break;
    gnark_run(job, count, theirs.data(), theirs.size());
    require(theirs == encoded_for_peer(ours<C>(count, 0).affine()), made.name + " agrees");
    made.add_size([=](std::size_t i) {
      gnark_run(job, count, nullptr, 0);
      return i;
    });
  }
  return made;
}

void print_row(const runner& library, const runner* ours_on_curve) {
  std::printf("| %s |", library.name.c_str());
  for (std::size_t i = 0; i < std::size(sizes); ++i) {
    if (i < library.times.size()) std::printf(" %.2f", library.per_term(i));
    if (i < library.times.size() && ours_on_curve != nullptr) {
      std::printf(" (%.2f)", ours_on_curve->per_term(i) / library.per_term(i));
    }
    std::printf(" |");
  }
  std::puts("");
}

void plot(const std::string& path, const std::vector<runner>& libraries) {
  std::vector<series> lines;
  for (const runner& library : libraries) {
    lines.push_back({library.name, {}});
    for (std::size_t i = 1; i < library.times.size(); ++i) {
      lines.back().points.emplace_back(std::log2(static_cast<double>(sizes[i])), library.per_term(i));
    }
  }
  write_plot(path, {"log₂ n", 10, 24, 2}, {"µs per term", 0, 20, 4}, lines);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string plot_path = std::string_view{argv[argc - 1]}.ends_with(".svg") ? argv[--argc] : "";
  msm::use_lanes(msm::lanes::none);
  const runner bls = run_ours<bls12_381_g1>("BLS12-381");
  const runner bn = run_ours<bn254_g1>("BN254");
  const runner edwards = run_ours<edwards25519>("edwards25519");
  const runner blst = run_crate<bls12_381_g1>("blst, BLS12-381", "blst");
  const runner gnark_bls = run_gnark<bls12_381_g1>("BLS12-381");
  const runner gnark_bn = run_gnark<bn254_g1>("BN254");
  const runner dalek = run_crate<edwards25519>("dalek, serial", "dalek vartime");

  constexpr std::size_t blob = 2;
  const auto scalars = std::span{all_terms<bls12_381_g1>().scalars}.first(sizes[blob]);
  const msm::fixed_bases table{std::span{all_terms<bls12_381_g1>().points}.first(sizes[blob]), 16 * million};
  require(table.mul_vartime(scalars) == ours<bls12_381_g1>(sizes[blob], 0), "the table gives the same sum");
  const timing commitment =
      add("blob", [&](std::size_t) { return table.mul_vartime(scalars); }, repetitions_for(sizes[blob]));

  measure_all(argc, argv);
  std::printf("| µs per term (msm's time over it) |");
  for (const std::size_t count : sizes) std::printf(" %zu |", count);
  std::puts("\n|---|---|---|---|---|---|---|---|---|---|");
  print_row(bls, nullptr);
  print_row(blst, &bls);
  print_row(gnark_bls, &bls);
  print_row(bn, nullptr);
  print_row(gnark_bn, &bn);
  print_row(edwards, nullptr);
  print_row(dalek, &edwards);
  std::printf("\nA blob of 4096 terms, on a table of %.1f MiB: %.1f ms, %.2f of blst's plain sum\n",
              static_cast<double>(table.table_bytes()) / million, commitment.microseconds() / 1000,
              commitment.microseconds() / blst.times[blob].microseconds());
  if (!plot_path.empty()) plot(plot_path, {bls, blst, gnark_bls, bn, gnark_bn});
}
