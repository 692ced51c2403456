// A loop on several threads.
#pragma once

#include <algorithm>
#include <future>
#include <vector>

namespace groth16 {

// Calls step(i) for each i below count.
template <class Step>
void parallel_for(std::size_t count, unsigned threads, const Step& step) {
  // So many products of scalars take longer than it does to start a thread.
  constexpr std::size_t least_share = 2048;
  const std::size_t shares = std::clamp<std::size_t>(count / least_share, 1, threads);
  const std::size_t length = (count + shares - 1) / shares;
  const auto run = [&](std::size_t share) {
    for (std::size_t i = share * length; i < std::min(count, (share + 1) * length); ++i) step(i);
  };
  std::vector<std::future<void>> others;
  for (std::size_t share = 1; share < shares; ++share) others.push_back(std::async(std::launch::async, run, share));
  run(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace groth16
