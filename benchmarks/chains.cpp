// The tables of the JBT and adaptive-window papers, with the time of each method beside its counts.
// `bench_chains FILE.svg` also draws additions against stored points.
#include <cstdio>

#include "harness.hpp"
#include "plot.hpp"

namespace {

using namespace msm::recoder;
using namespace msm::curve;
using msm::multiplier;

struct measured {
  std::string name;
  std::size_t stored_points;
  double additions = 0, doublings = 0, triplings = 0, table_steps = 0;
  bench::timing whole, recoding;

  // By the JBT paper's formula, with 15.6 for P + Q and P − Q.
  [[nodiscard]] double cost(msm::step_costs c) const {
    return (additions * c.addition + doublings * c.doubling + triplings * c.tripling) / 10 + 15.6;
  }
};

constexpr msm::step_costs jacobian_costs{102, 84, 140};
constexpr msm::step_costs edwards_costs{88, 62, 122};

// A timed job builds the table, recodes and evaluates.
template <class Recoder, class C = brainpool_p256r1, std::size_t Bits = 256, class Coords = msm::automatic>
measured measure(const std::string& name, int pairs = 2000) {
  using method = multiplier<C, 2, Recoder, Coords>;
  test::seeded_rng rng;
  const auto draw = [&] { return bench::random_scalars<msm::integer<Bits>, 2>(rng); };
  const auto points = bench::random_points<C, 2>(rng);
  const auto scalars = bench::inputs(draw);
  bench::require(method{points}.mul_vartime(scalars[0]) == msm::mul(scalars[0], points), name);

  const std::string label = name + " " + typeid(C).name() + " " + std::to_string(Bits);
  measured m{.name = name,
             .stored_points = method::stored_points,
             .whole = bench::add(label, [=](std::size_t i) { return method{points}.mul_vartime(scalars[i]); }),
             .recoding = bench::add(label + " recode", [=](std::size_t i) { return method::recode(scalars[i]); })};
  for (int i = 0; i < pairs; ++i) {
    const msm::cost counts = msm::cost_of<method>(draw(), points);
    m.additions += static_cast<double>(counts.chain.additions) / pairs;
    m.doublings += static_cast<double>(counts.chain.doublings) / pairs;
    m.triplings += static_cast<double>(counts.chain.triplings) / pairs;
    m.table_steps += static_cast<double>(counts.table.additions + counts.table.doublings) / pairs;
  }
  return m;
}

struct jbt_row {
  std::size_t bits;
  measured ours;
  const char* paper;
};

// `paper` has the paper's "terms / a / b | cost" for JSF, JBT and JBT-Rand.
template <class C, class Coords, std::size_t Bits>
void add_jbt_rows(std::vector<jbt_row>& rows, std::array<const char*, 3> paper) {
  rows.push_back({Bits, measure<jsf, C, Bits, Coords>("jsf"), paper[0]});
  rows.push_back({Bits, measure<jbt, C, Bits, Coords>("jbt"), paper[1]});
  rows.push_back({Bits, measure<jbt_rand<1000>, C, Bits, Coords>("jbt_rand<1000>", 200), paper[2]});
  if constexpr (Bits == 256) {
    rows.push_back({Bits, measure<jbt_beam<4>, C, Bits, Coords>("jbt_beam<4>"), "|"});
    rows.push_back({Bits, measure<jbt_optimal, C, Bits, Coords>("jbt_optimal", 500), "|"});
  }
}

void print_jbt_table(const char* title, const std::vector<jbt_row>& rows, msm::step_costs costs) {
  std::printf(
      "| %s | Bits | Terms / a / b | Cost | Paper | Paper's cost | µs | Recoding, µs "
      "|\n|---|---|---|---|---|---|---|---|\n",
      title);
  for (const auto& [bits, m, paper] : rows) {
    std::printf("| `%s` | %zu | %.1f / %.1f / %.1f | %.0f | %s | %.1f | %.1f |\n", m.name.c_str(), bits,
                m.additions + 1, m.doublings, m.triplings, m.cost(costs), paper, m.whole.microseconds(),
                m.recoding.microseconds());
  }
  std::puts("");
}

struct family {
  std::string name;
  std::vector<measured> members;
};

template <template <std::size_t> class Recoder, std::size_t... T>
family measure_family(const std::string& name, int pairs = 2000) {
  return {name, {measure<Recoder<T>>(name + std::to_string(T), pairs)...}};
}

template <std::size_t T>
using jsf_window = adaptive_window<T, jsf>;

void print_families(const std::vector<family>& families) {
  std::printf("| Stored points | (36 − T)/64 · 256 |");
  for (const family& f : families) std::printf(" `%s` |", f.name.c_str());
  std::printf("\n|---|---|");
  for (std::size_t i = 0; i < families.size(); ++i) std::printf("---|");
  for (const std::size_t points : {2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 12U, 16U}) {
    std::printf("\n| %zu | %s |", points, points >= 4 && points <= 12 ? std::to_string(4 * (36 - points)).c_str() : "");
    for (const family& f : families) {
      for (const measured& m : f.members) {
        if (m.stored_points == points)
          std::printf(" %.1f + %.0f (%.0f µs)", m.additions, m.table_steps, m.whole.microseconds());
      }
      std::printf(" |");
    }
  }
  std::puts("\n");
}

template <class C>
family measure_contenders(const std::string& curve) {
  return {curve,
          {measure<jsf, C>("jsf "), measure<jbt, C>("jbt "), measure<jbt5, C>("jbt5 "), measure<wnaf<4>, C>("wnaf<4> "),
           measure<wnaf<5>, C>("wnaf<5> "), measure<wnaf<6>, C>("wnaf<6> ")}};
}

void print_contenders(const std::vector<family>& curves) {
  std::puts(
      "| µs | `jsf` | `jbt` | `jbt5` | `wnaf<4>` | `wnaf<5>` | `wnaf<6>` | `jbt` / `jsf` "
      "|\n|---|---|---|---|---|---|---|---|");
  for (const auto& [curve, methods] : curves) {
    std::printf("| %s |", curve.c_str());
    for (const measured& m : methods) std::printf(" %.1f |", m.whole.microseconds());
    std::printf(" %.3f |\n", methods[1].whole.microseconds() / methods[0].whole.microseconds());
  }
}

}  // namespace

int main(int argc, char** argv) {
  using msm::coords::inverted;
  using msm::coords::jacobian;
  std::vector<jbt_row> table_2;
  add_jbt_rows<brainpool_p256r1, jacobian, 192>(
      table_2, {"96 / 192 / 0 | 2598", "77 / 104 / 55 | 2438", "73 / 118 / 46 | 2395"});
  add_jbt_rows<brainpool_p256r1, jacobian, 256>(
      table_2, {"128 / 256 / 0 | 3462", "102 / 139 / 74 | 3248", "98 / 155 / 64 | 3195"});
  add_jbt_rows<brainpool_p256r1, jacobian, 320>(
      table_2, {"160 / 320 / 0 | 4326", "128 / 173 / 92 | 4056", "123 / 191 / 81 | 3997"});
  std::vector<jbt_row> table_3;
  add_jbt_rows<edwards25519, inverted, 192>(table_3,
                                            {"96 / 192 / 0 | 2042", "77 / 104 / 55 | 2003", "74 / 128 / 40 | 1945"});
  add_jbt_rows<edwards25519, inverted, 256>(table_3,
                                            {"128 / 256 / 0 | 2721", "102 / 139 / 74 | 2668", "99 / 166 / 57 | 2598"});
  add_jbt_rows<edwards25519, inverted, 320>(table_3,
                                            {"160 / 320 / 0 | 3399", "128 / 173 / 92 | 3331", "124 / 206 / 72 | 3252"});

  const std::pair<measured, const char*> windows[] = {
      {measure<naf>("naf"), "5/9 = 0.556"},
      {table_2[3].ours, "1/2"},
      {measure<wnaf<3>>("wnaf<3>"), "1/2"},
      {measure<adaptive_window<5, naf>>("adaptive_window<5, naf>"), "1/2"},
      {measure<adaptive_window<5, jsf>>("adaptive_window<5, jsf>"), "31/64 = 0.484"},
      {measure<adaptive_window<5, improved_naf>>("adaptive_window<5, improved_naf>"), "209/432 = 0.484"}};
  const std::vector<family> families{
      measure_family<jsf_window, 4, 5, 6, 7, 8, 9, 10, 11, 12>("adaptive_window<T, jsf>"),
      measure_family<compact_window, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12>("compact_window<T>"),
      measure_family<optimal_window, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12>("optimal_window<T>"),
      measure_family<online_window, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12>("online_window<T>", 500),
      measure_family<wnaf, 2, 3, 4, 5>("wnaf<W>")};
  const std::vector<family> curves{
      measure_contenders<p256>("P-256"), measure_contenders<brainpool_p256r1>("brainpoolP256r1"),
      measure_contenders<secp256k1>("secp256k1"), measure_contenders<edwards25519>("edwards25519")};

  const bool draws = argc > 1 && argv[argc - 1][0] != '-';
  bench::measure_all(draws ? argc - 1 : argc, argv);
  print_jbt_table("Table 2: Jacobian", table_2, jacobian_costs);
  print_jbt_table("Table 3: inverted", table_3, edwards_costs);
  std::puts("| Table 2: windows | Stored points | Additions | Per bit | Paper | µs |\n|---|---|---|---|---|---|");
  for (const auto& [m, paper] : windows) {
    std::printf("| `%s` | %zu | %.1f | %.3f | %s | %.1f |\n", m.name.c_str(), m.stored_points, m.additions,
                m.additions / 256, paper, m.whole.microseconds());
  }
  std::puts("");
  print_families(families);
  print_contenders(curves);

  if (!draws) return 0;
  std::vector<bench::series> lines;
  for (const auto& [name, members] : families) {
    lines.push_back({name, {}});
    for (const measured& m : members) lines.back().points.emplace_back(m.stored_points, m.additions);
  }
  bench::write_plot(argv[argc - 1], {"Stored points", 2, 16, 2}, {"Additions at 256 bits", 80, 180, 20}, lines);
}
