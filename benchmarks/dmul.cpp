// The d-MUL paper's Tables 1 and 2: FourQ, with d scalars of 252/d bits.
#include <cstdio>

#include "harness.hpp"

namespace {

using C = msm::curve::fourq;

// Cycles on the paper's Skylake.
struct paper_figures {
  int scalars, points_direct, total_direct, total_scan;
};

struct row {
  std::string name;
  paper_figures paper;
  bench::timing scalars, direct, scan;
};

// A job builds the table, recodes, runs the ladder and normalises the sum.
template <std::size_t D, class Coords>
row add_row(const std::string& variant, paper_figures paper) {
  constexpr std::size_t bits = 252 / D;
  test::seeded_rng rng;
  const auto scalars = bench::inputs([&] { return bench::random_scalars<msm::integer<bits>, D>(rng); });
  const auto points = bench::inputs([&] { return bench::random_points<C, D>(rng); });

  const auto recode = [=](std::size_t i) {
    msm::detail::dmul_code<D, bits> code{scalars[i]};
    benchmark::DoNotOptimize(code);
    return i;
  };
  const auto direct = [=](std::size_t i) {
    return msm::multiplier<C, D, msm::recoder::dmul, Coords, msm::lookup::direct>{points[i]}
        .mul_vartime(scalars[i])
        .affine();
  };
  const auto scan = [=](std::size_t i) {
    return msm::multiplier<C, D, msm::recoder::dmul, Coords, msm::lookup::scan>{points[i]}.mul(scalars[i]).affine();
  };
  const std::string name = variant + ", d = " + std::to_string(D);
  bench::require(scan(0) == msm::mul(scalars[0], points[0]) && direct(0) == scan(0), name);
  return {name, paper, bench::add(name + " scalars", recode), bench::add(name + " direct", direct),
          bench::add(name + " scan", scan)};
}

}  // namespace

int main(int argc, char** argv) {
  using msm::coords::extended;
  using msm::coords::xz;
  const row rows[] = {add_row<2, xz>("differential", {9100, 86600, 95700, 97300}),
                      add_row<3, xz>("differential", {12900, 84600, 97500, 109800}),
                      add_row<4, xz>("differential", {10700, 88200, 98900, 123300}),
                      add_row<2, extended>("regular", {9100, 135900, 145000, 152600}),
                      add_row<3, extended>("regular", {12900, 127600, 140500, 148200}),
                      add_row<4, extended>("regular", {10700, 125200, 135900, 141900})};
  bench::measure_all(argc, argv);

  std::puts("| Table 2 (`scan`) | Cycles | Paper | Ratio |\n|---|---|---|---|");
  for (const row& r : rows) {
    std::printf("| %s | %.0f | %d | %.2f |\n", r.name.c_str(), r.scan.cycles(), r.paper.total_scan,
                r.scan.cycles() / r.paper.total_scan);
  }
  std::puts(
      "\n| Table 1 (`direct`) | Scalars | Paper | Points | Paper | Total | Paper |\n|---|---|---|---|---|---|---|");
  for (const row& r : rows) {
    std::printf("| %s | %.0f | %d | %.0f | %d | %.0f | %d |\n", r.name.c_str(), r.scalars.cycles(), r.paper.scalars,
                r.direct.cycles() - r.scalars.cycles(), r.paper.points_direct, r.direct.cycles(), r.paper.total_direct);
  }
}
