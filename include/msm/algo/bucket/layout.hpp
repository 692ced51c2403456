// What a plan tells Pippenger's method: how its scratch memory is cut up.
#pragma once

#include <msm/algo/recoder/buckets.hpp>
#include <msm/support/arena.hpp>
#include <msm/support/lanes.hpp>

namespace msm::inline MSM_ABI::detail {

// The lengths of the scalars, or of their parts.
struct scalar_survey {
  std::uint64_t total_bits = 0;
  std::size_t longest = 0;

  constexpr void include(const scalar_survey& more) {
    total_bits += more.total_bits;
    longest = maximum(longest, more.longest);
  }
};

// A digit that is not 0. Its `place` is twice the index of its point, plus 1 if it is negative.
struct bucket_digit {
  std::uint32_t bucket, place;
};

// What one worker has: buckets, and a queue of pairs that wait for an inversion.
struct bucket_scratch {
  std::size_t buckets = 0, pairs = 0;
  // A queue of at least `fewest_in_lanes` pairs is added across these lanes.
  lanes pair_lanes = lanes::none;
  std::size_t fewest_in_lanes = 0;
};

// A store's bytes for each bucket, for each pair if it has a queue, and for the rest.
struct bucket_sizes {
  std::size_t bucket, pair = 0, rest = 0;

  [[nodiscard]] constexpr bool has_queue() const { return pair != 0; }
  // With the gaps that align its arrays.
  [[nodiscard]] constexpr std::size_t store_bytes(const bucket_scratch& each) const {
    return each.buckets * bucket + each.pairs * pair + rest + (has_queue() ? 8 : 4) * cache_line;
  }
  // A worker also has a cache line for its place in the schedule.
  [[nodiscard]] constexpr std::size_t bytes_of(const bucket_scratch& each) const {
    return store_bytes(each) + cache_line;
  }
};

struct bucket_layout {
  // The terms that are summed at once.
  std::size_t slice = 0;
  std::size_t workers = 1;
  bucket_scratch each;
  // Of the whole scratch.
  std::size_t bytes = 0;
};

}  // namespace msm::inline MSM_ABI::detail
