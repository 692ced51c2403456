// The time of Pippenger's method, and from it how wide the windows are and how scratch memory is spent.
#pragma once

#include <msm/algo/bucket/pippenger.hpp>
#include <msm/plan/prices.hpp>

namespace msm::inline MSM_ABI::detail {

// Below this, buckets are neither planned nor compiled. Straus's method then wins or all but wins on every curve.
inline constexpr std::size_t fewest_for_buckets = 12;
// A part of a table that has rows for buckets may gain from them sooner.
inline constexpr std::size_t fewest_for_rows = 4;

struct bucket_plan {
  // Its slice is 0 if no plan fits.
  bucket_layout layout;
  // Of the windows, for scalars of full length.
  std::size_t width = 0;
  std::uint64_t time = UINT64_MAX;
};

struct bucket_problem {
  bucket_prices prices;
  bucket_sizes sizes;
  // Each scalar becomes `dimension` parts of up to `length` bits, in term_bytes of scratch with any copy of its point.
  std::size_t dimension, length, term_bytes;
  // If not 0, the bases come with their multiples by every power of 2^spacing, and the windows cover only that.
  std::size_t spacing = 0;
  // If not 0, the width that the user chose.
  std::size_t width = 0;

  // The fastest cut whose buckets fit the layout.
  [[nodiscard]] constexpr window_cut cut_for(const scalar_survey& survey, const bucket_layout& layout) const {
    window_cut best;
    std::uint64_t least = UINT64_MAX;
    for_each_cut(survey.longest, layout.slice, [&](const window_cut& cut) {
      if (cut.stride() > layout.each.buckets) return;
      const std::uint64_t time = time_of(survey, cut, layout);
      if (time >= least && width == 0) return;
      best = cut;
      least = time;
    });
    return best;
  }

  // The fastest plan for scalars of full length, within `limit` bytes. There is at least one term.
  [[nodiscard]] constexpr bucket_plan plan_for(std::size_t count, std::size_t workers, std::size_t limit) const {
    bucket_plan best;
    for_each_cut(length, count, [&](const window_cut& cut) {
      const bucket_plan plan = plan_with(cut, count, workers, limit);
      if (plan.layout.slice != 0 && (plan.time < best.time || width != 0)) best = plan;
    });
    return best;
  }

  // No plan for one worker is faster than this: the accumulation alone, in the widest windows.
  [[nodiscard]] constexpr std::uint64_t least_time(std::size_t count) const {
    return std::uint64_t{count} * dimension * length / widest_for(count) * prices.accumulation;
  }

 private:
  // Windows are filled together while their buckets stay in the second-level cache, beside the queue.
  static constexpr std::size_t cached_bytes = std::size_t{256} << 10;
  static constexpr std::size_t last_cache_bytes = std::size_t{32} << 20;
  static constexpr std::size_t longest_queue = 768;

  // A window with more buckets than digits is never the fastest.
  [[nodiscard]] constexpr std::size_t widest_for(std::size_t count) const {
    if (width != 0) return width;
    const std::uint64_t digits = std::uint64_t{count} * dimension * (spacing != 0 ? ceil_div(length, spacing) : 1);
    return minimum(static_cast<std::size_t>(std::bit_width(digits)), widest_bucket_window);
  }

  template <class Visit>
  constexpr void for_each_cut(std::size_t longest, std::size_t count, Visit visit) const {
    const std::size_t bits = spacing != 0 ? minimum(spacing, longest) : longest;
    const std::size_t widest = minimum(widest_for(count), bits);
    for (std::size_t w = 1; w <= widest; ++w) visit(window_cut{bits, ceil_div(bits, w)});
  }

  // The time of one worker. Workers that meet within a window each reduce it.
  [[nodiscard]] constexpr std::uint64_t time_of(const scalar_survey& survey, const window_cut& cut,
                                                const bucket_layout& layout) const {
    const std::uint64_t digits = survey.total_bits * cut.windows / cut.bits;
    const std::size_t shared_windows = cut.windows % layout.workers == 0 ? 0 : layout.workers - 1;
    const std::uint64_t buckets = cut.buckets() + std::uint64_t{shared_windows} * cut.stride();
    // Each time that the buckets of a window double beyond a cache, reaching one costs a little more.
    const auto doublings_beyond = [&](std::size_t bytes) {
      return static_cast<std::size_t>(std::bit_width(cut.stride() / (bytes / sizes.bucket)));
    };
    const std::size_t misses = 10 * doublings_beyond(cached_bytes) + 30 * doublings_beyond(last_cache_bytes);
    const std::size_t per_bucket = prices.reduction + (dimension - 1) * prices.map;
    std::uint64_t time = digits * prices.accumulation + buckets * per_bucket + (digits + 2 * buckets) * misses;
    if (sizes.has_queue()) {
      // Besides full queues, each group of windows flushes once for each bit of its reduction, and a few times more.
      const std::size_t groups = ceil_div(cut.windows + shared_windows, layout.each.buckets / cut.stride());
      const std::size_t part_filled = maximum(groups, layout.workers) * (cut.width(0) + 3 * dimension + 2);
      time += ((digits + buckets) / layout.each.pairs + part_filled) * prices.inversion;
    }
    return time / layout.workers + std::uint64_t{cut.bits} * prices.chain;
  }

  // Where memory is short, the buckets get a third unless one window needs more, the queue a quarter, and the terms
  // the rest.
  [[nodiscard]] constexpr bucket_plan plan_with(const window_cut& cut, std::size_t count, std::size_t workers,
                                                std::size_t limit) const {
    const auto scratch_within = [&](std::size_t for_buckets, std::size_t for_pairs) {
      const std::size_t together = for_buckets / sizes.bucket / cut.stride();
      const std::size_t most_pairs = minimum(count, longest_queue) * ceil_div(dimension * length, 2 * cut.width(0));
      return bucket_scratch{
          maximum(minimum(together, ceil_div(cut.windows, workers)), 1) * cut.stride(),
          sizes.has_queue() ? maximum(minimum(for_pairs / sizes.pair, minimum(most_pairs, longest_queue)), 1) : 0,
          prices.pair_lanes, prices.fewest_in_lanes};
    };
    const auto terms_beside = [&](const bucket_scratch& each) -> std::size_t {
      if (each.buckets > limit / workers / sizes.bucket) return 0;
      return (limit - minimum(limit, workers * sizes.bytes_of(each) + 4 * cache_line)) / term_bytes;
    };
    bucket_layout layout{0, workers, scratch_within(cached_bytes, SIZE_MAX)};
    if (terms_beside(layout.each) < count) {
      layout.each = scratch_within(minimum(limit / workers / 3, cached_bytes), limit / workers / 4);
      if (terms_beside(layout.each) == 0) return {};
    }
    const std::size_t slices = ceil_div(count, minimum(terms_beside(layout.each), count));
    layout.slice = ceil_div(count, slices);
    layout.bytes = layout.slice * term_bytes + workers * sizes.bytes_of(layout.each) + 4 * cache_line;
    const scalar_survey full{std::uint64_t{layout.slice} * dimension * length, length};
    return {layout, ceil_div(cut.bits, cut.windows), slices * time_of(full, cut, layout)};
  }
};

// Engine is a `pippenger`. If `copies`, its points go through the scratch.
template <class Engine>
constexpr bucket_problem problem_of(const bucket_prices& prices, bool copies, std::size_t spacing = 0) {
  const std::size_t term_bytes = Engine::scalar_bytes + (copies ? sizeof(typename Engine::entry) : 0);
  return {prices, Engine::sizes, Engine::dimension, Engine::part_bits, term_bytes, spacing};
}

template <class C, std::size_t Bits, lanes Kind = lanes::none, bool Copies = false>
using buckets_on = pippenger<bucket_store<C, bucket_coords<C, Kind>, typename curve_of<C>::field, Copies>,
                             bucket_endomorphism<C>, Bits>;

}  // namespace msm::inline MSM_ABI::detail
