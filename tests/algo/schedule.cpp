// How workers share a sum as they go. The workers here take turns on one thread, at paces that the test sets.
#include <msm/msm.hpp>

#include "support/catch.hpp"

namespace {

using namespace msm::detail;

struct outcome {
  // When the last worker ends, if a digit takes `pace` and a bucket's reduction twice that.
  std::uint64_t time = 0;
  std::size_t reductions = 0;
};

outcome simulate(const window_cut& cut, bucket_schedule::reading read, std::size_t together,
                 const std::vector<std::uint64_t>& paces) {
  teamwork team{read.terms};
  std::vector<bucket_schedule::open_windows> places(paces.size());
  bucket_schedule schedule{
      cut, read, {.slice = read.terms, .workers = paces.size(), .each = {together * cut.stride()}}, places.data()};
  std::vector<bucket_schedule::seat> seats(paces.size());
  std::vector<std::uint64_t> clocks(paces.size());
  std::vector<bool> is_filling(paces.size());
  // For each window and pass, the terms that have been taken. They come in order.
  std::vector<std::size_t> taken(cut.windows * read.passes);
  outcome found;
  for (auto next = clocks.begin(); *next != UINT64_MAX; next = std::ranges::min_element(clocks)) {
    const auto worker = static_cast<std::size_t>(next - clocks.begin());
    bucket_schedule::seat& seat = seats[worker];
    if (!is_filling[worker] && !schedule.find_windows(seat, team)) {
      found.time = std::exchange(*next, UINT64_MAX);
      continue;
    }
    REQUIRE(seat.windows.size() <= together);
    const teamwork::run terms = schedule.take(seat, team);
    is_filling[worker] = terms.size() != 0;
    for (std::size_t window = seat.windows.from; window < seat.windows.to; ++window) {
      *next += paces[worker] * (is_filling[worker] ? terms.size() * read.rows : 2 * cut.stride());
      found.reductions += is_filling[worker] ? 0U : 1U;
      if (is_filling[worker]) REQUIRE(std::exchange(taken[window * read.passes + seat.pass], terms.to) == terms.from);
    }
  }
  CHECK(std::ranges::count(taken, read.terms) == std::ssize(taken));
  return found;
}

}  // namespace

TEST_CASE("a slow worker does not hold up a sum in buckets") {
  const window_cut cut{128, 9};
  const bucket_schedule::reading read{1U << 18, 2, 1};
  const outcome alone = simulate(cut, read, 1, {10});
  CHECK(alone.reductions == 9);
  CHECK(simulate(cut, read, 1, {10, 10}).time < alone.time * 53 / 100);
  // Equal shares would take twice the time of the fast worker alone; the best possible is 0.8 of it.
  CHECK(simulate(cut, read, 1, {10, 40}).time < alone.time * 85 / 100);
  // More workers than windows.
  CHECK(simulate(cut, read, 1, std::vector<std::uint64_t>(16, 10)).time < alone.time / 12);
}

TEST_CASE("every term of every window is taken once") {
  for (const std::size_t workers : {1U, 2U, 5U, 40U}) {
    for (const std::size_t together : {1U, 3U, 50U}) {
      CAPTURE(workers, together);
      std::vector<std::uint64_t> paces(workers);
      for (std::size_t i = 0; i < workers; ++i) paces[i] = 1 + i % 7;
      simulate({64, 13}, {5000, 4, 1}, together, paces);
      simulate({12, 1}, {4096, 2, 11}, together, paces);
      simulate({255, 85}, {1, 1, 1}, together, paces);
    }
  }
}

TEST_CASE("runs cover their items once, in whole units, and several for each worker if they are long enough") {
  const auto count_runs = [](std::size_t count, std::size_t workers, std::size_t least, std::size_t unit) {
    teamwork team{count};
    teamwork::runs all{count, workers, least, unit};
    std::size_t done = 0;
    std::size_t runs = 0;
    for (teamwork::run own = team.take(all); own.size() != 0; own = team.take(all), ++runs) {
      REQUIRE((own.from == done && own.from % unit == 0));
      done = own.to;
    }
    CHECK(done == count);
    return runs;
  };
  CHECK(count_runs(1000, 1, 10, 1) == 1);
  CHECK(count_runs(1001, 2, 100, 8) == 10);
  CHECK(count_runs(41, 3, 100, 1) == 3);
  CHECK(count_runs(9, 5, 1, 8) == 2);
  CHECK(count_runs(0, 5, 1, 1) == 0);
}
