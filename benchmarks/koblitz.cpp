// The JBT paper's Tables 4 and 5, and the time of every recoder for two fresh points on Koblitz curves.
#include <cstdio>

#include "harness.hpp"
#include "support/tau_tables.hpp"

namespace {

using namespace msm::recoder;
using namespace msm::curve;

struct timed {
  bench::timing whole, recoding;
};

// The whole is the table, the recoding, the sum and affine().
template <class C, class Recoder>
timed time_on(const std::string& name) {
  using method = msm::multiplier<C, 2, Recoder>;
  test::seeded_rng rng;
  const auto points = bench::random_points<C, 2>(rng);
  const auto scalars = bench::inputs([&] { return bench::random_scalars<msm::scalar<C>, 2>(rng); });
  bench::require(method{points}.mul_vartime(scalars[0]) == msm::mul(scalars[0], points), name);
  const std::string label = name + " " + std::to_string(C::polynomial[0]);
  return {bench::add(label, [=](std::size_t i) { return method{points}.mul_vartime(scalars[i]).affine(); }),
          bench::add(label + " recode", [=](std::size_t i) { return method::recode(scalars[i]); })};
}

template <class Recoder>
std::pair<std::string, std::array<timed, 3>> time_of(const std::string& name) {
  return {name, {time_on<k163, Recoder>(name), time_on<k233, Recoder>(name), time_on<k283, Recoder>(name)}};
}

void print_cost(double ours, double paper) {
  if (paper == 0) {
    std::printf(" |");
  } else {
    std::printf(" %.0f (%.0f) |", ours, paper);
  }
}

}  // namespace

int main(int argc, char** argv) {
  using msm::frobenius::normal_basis;
  using msm::frobenius::stored_pass;
  const std::array times{time_of<wnaf<5>>("`wnaf<5>`"),
                         time_of<tau_naf<4>>("`tau_naf<4>`"),
                         time_of<tau_naf<5>>("`tau_naf<5>`"),
                         time_of<tau_naf<6>>("`tau_naf<6>`"),
                         time_of<tau_jsf>("`tau_jsf`"),
                         time_of<tau_taubar>("`tau_taubar`"),
                         time_of<tau_dbns_with<12, stored_pass>>("τ-DBNS, `stored_pass`"),
                         time_of<tau_dbns_with<12, normal_basis>>("τ-DBNS, `normal_basis`"),
                         time_of<tau_jdbns_with<12, stored_pass>>("τ-JDBNS, `stored_pass`"),
                         time_of<tau_jdbns_with<12, normal_basis>>("τ-JDBNS, `normal_basis`")};
  bench::measure_all(argc, argv);

  std::puts("| m | Recoder | Terms / a / b | Table 4 (paper) | Table 5 (paper) |\n|---|---|---|---|---|");
  for (const test::tau_row& row : test::tau_tables(1000)) {
    std::printf("| %zu | `%s` | %.1f / %.1f / %.1f |", row.degree, row.name.c_str(), row.terms, row.a, row.b);
    print_cost(row.c4(), row.paper_c4);
    print_cost(row.c5(), row.paper_c5);
    std::puts("");
  }
  std::puts("\n| µs (recoding) | K-163 | K-233 | K-283 |\n|---|---|---|---|");
  for (const auto& [name, curves] : times) {
    std::printf("| %s |", name.c_str());
    for (const auto& [whole, recoding] : curves)
      std::printf(" %.1f (%.1f) |", whole.microseconds(), recoding.microseconds());
    std::puts("");
  }
}
