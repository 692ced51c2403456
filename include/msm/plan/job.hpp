// What a call wants, as it is told to the planner.
#pragma once

#include <msm/plan/buckets.hpp>
#include <msm/plan/columns.hpp>
#include <msm/plan/combs.hpp>

namespace msm::inline MSM_ABI::detail {

// What has been precomputed for the points.
enum class table_kind : std::uint8_t { none, comb, odd_multiples };

// What the types of a call tell: there are at most Extent terms, with scalars of Bits bits. It decides which engines
// are compiled. MayBeLong is false if the call can have no scratch, or is too short for it by its form.
template <class C, std::size_t Bits, std::size_t Extent, bool IsSecret, bool MayBeLong = true,
          table_kind Table = table_kind::none>
struct job_type {
  using curve_type = C;
  static constexpr std::size_t bits = Bits;
  static constexpr std::size_t extent = Extent;
  static constexpr bool is_secret = IsSecret;
  static constexpr table_kind table = Table;

  // On a curve of a few bits a comb holds projective points, which no other engine reads.
  static constexpr bool has_points =
      Table != table_kind::comb || std::same_as<typename comb_on<C>::entry, typename bucket_store<C>::group::stored>;
  static constexpr bool may_use_buckets = !IsSecret && MayBeLong && Extent >= fewest_for_buckets && has_points;
  // They fill all the lanes, so on an Edwards curve they beat the other engines on some hundreds of public terms too.
  static constexpr bool may_use_columns = (IsSecret || (is_edwards<curve_of<C>> && !column_lanes<C>.is_empty())) &&
                                          MayBeLong && Extent >= fewest_for_columns && Bits <= most_column_bits &&
                                          has_points && memory.takes_scratch;
  static constexpr bool may_use_fresh_points = Table == table_kind::none || (memory.may_ignore_tables && has_points);
};

// Beside its comb, a base may have its multiples by the first `rows` powers of 2^spacing, for the buckets.
struct table_shape {
  comb_shape comb;
  std::size_t rows = 0, spacing = 0;

  [[nodiscard]] constexpr std::size_t per_base() const { return comb.per_base() + rows; }
};

// What is known only at run time.
struct job {
  std::size_t count = 0;
  std::size_t workers = 1;
  std::size_t scratch_limit = SIZE_MAX;
  // Whether that scratch is on the stack, which has room only for buckets.
  bool keeps_to_stack = false;
  // Whether the points are in another form than buckets read.
  bool converts_points = false;
  table_shape table{};
  // Terms on fresh points that the call adds to those on a comb.
  std::size_t more_terms = 0;
  // Of the work that random scalars would be. Public ones may be seen to be short or sparse, which speeds every engine
  // but column sums.
  std::size_t percent_of_digits = 100;
};

}  // namespace msm::inline MSM_ABI::detail
