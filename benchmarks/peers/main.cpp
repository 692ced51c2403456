// Prints msm's time over that of the other side, for each race of this program.
#include <cmath>
#include <cstdio>

#include "race.hpp"

namespace {

struct result {
  bench::race race;
  bench::timing ours, theirs;
};

std::vector<result> results;

}  // namespace

void bench::record(const race& r, const timing& ours, const timing& theirs) { results.push_back({r, ours, theirs}); }

int main(int argc, char** argv) {
  bench::add_races();
  bench::measure_all(argc, argv);
  std::puts("| Curve | Job | Peer | msm, µs | Peer, µs | Ratio | Goal |\n|---|---|---|---|---|---|---|");
  for (const auto& [race, ours, theirs] : results) {
    const double ratio = ours.microseconds() / theirs.microseconds();
    if (std::isnan(ratio)) continue;
    std::printf("| %s | %s | %s | %.1f | %.1f | %.3f | %.2f%s |\n", race.curve.c_str(), race.job.c_str(),
                race.peer.c_str(), ours.microseconds(), theirs.microseconds(), ratio, race.target,
                ratio > race.target ? ", missed" : "");
  }
}
