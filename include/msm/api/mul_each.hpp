// Many independent sums of D terms, one in each vector lane, with their inversions shared.
#pragma once

#include <msm/api/mul.hpp>
#include <msm/plan/rows.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

template <class Row>
inline constexpr bool is_row = false;
template <class T, std::size_t D>
inline constexpr bool is_row<std::array<T, D>> = true;

template <class Rows>
concept row_list = contiguous<const Rows> && is_row<item_of<const Rows>>;

// Sums one row in each lane, or the first `count` if there are fewer.
template <class Plan, class C, class K, class P, std::size_t D>
void sum_rows_across_lanes(const std::array<K, D>* scalars, const std::array<P, D>* points, std::size_t count,
                           projective<C>* sums) {
  using windows = typename Plan::windows;
  using L = typename windows::L;
  constexpr std::size_t capacity = Plan::capacity;
  struct {
    typename windows::template terms<integer_for<C, K>::bits> terms;
    projective<C> sums[L::lane_count];
  } chunk;
  for (std::size_t first = 0; first < D; first += capacity) {
    const std::size_t size = minimum(capacity, D - first);
    for (std::size_t lane = 0; lane < L::lane_count; ++lane) {
      const std::size_t row = minimum(lane, count - 1);
      const auto held = affine_points<capacity>(points[row].data() + first, size);
      for (std::size_t i = 0; i < held.size(); ++i) {
        chunk.terms.scalars[lane][i] = as_integer<C>(scalars[row][first + i]);
        chunk.terms.points[lane][i] = held[i];
      }
    }
    split_lanes<L>(windows::sum(chunk.terms, size), count,
                   [&](std::size_t lane) -> auto& { return access::held_for_writing(chunk.sums[lane]); });
    for (std::size_t row = 0; row < count; ++row) {
      first == 0 ? static_cast<void>(sums[row] = chunk.sums[row]) : add_into(sums[row], chunk.sums[row]);
    }
  }
}

template <class C, class K, class P, std::size_t D>
void sum_rows(const plan& chosen, const std::array<K, D>* scalars, const std::array<P, D>* points, std::size_t count,
              point<C>* out) {
  projective<C> sums[rows_per_inversion<C, D>];
  std::size_t done = 0;
  if constexpr (D > 0) {
    with_lanes<row_lanes<C>>(
        chosen.engine == algorithm::lane_windows ? chosen.vector_lanes : lanes::none, [&](auto kind) {
          if constexpr (kind != lanes::none) {
            for (std::size_t size = 0; count - done >= chosen.fewest_in_lanes; done += size) {
              size = minimum(simd<kind>::width, count - done);
              using rows = lane_row_plan<C, kind, integer_for<C, K>::bits, D>;
              on_cleared_stack<rows::stack_bytes>(
                  [&] { sum_rows_across_lanes<rows>(scalars + done, points + done, size, sums + done); });
            }
          }
        });
  }
  for (; done < count; ++done) sums[done] = sum_of<C, D, true>(scalars[done].data(), points[done].data(), D);
  normalise(sums, out, count);
}

}  // namespace detail

// out[i] is the sum of row i, where a row is a std::array of D scalars or points. Constant time in the scalars and the
// points. Throws msm::error if the three lists differ in length. The one option is `threads`.
template <detail::row_list ScalarRows, detail::row_list PointRows, detail::contiguous Out,
          detail::makes_crew... Threads, class C = detail::curve_of_list<detail::item_of<const PointRows>>>
  requires detail::scalar_list<detail::item_of<const ScalarRows>, C> && std::convertible_to<Out&, std::span<point<C>>>
// NOLINTNEXTLINE(*-missing-std-forward): a span may be a temporary
void mul_each(const ScalarRows& scalar_rows, const PointRows& point_rows, Out&& out, const Threads&... threads) {
  using namespace detail;
  static_assert(std::tuple_size_v<item_of<const ScalarRows>> == std::tuple_size_v<item_of<const PointRows>>,
                "msm: mul_each takes rows of as many scalars as points");
  constexpr std::size_t terms = std::tuple_size_v<item_of<const PointRows>>;
  constexpr std::size_t rows = rows_per_inversion<C, terms>;
  const std::span<point<C>> sums{out};
  const std::size_t count = sums.size();
  require(std::span{scalar_rows}.size() == count && std::span{point_rows}.size() == count,
          "msm::mul_each: the lists of scalar rows, point rows and sums have different lengths");
  require_sound<C>();
  const auto job = [&](const sum_settings& settings, teamwork& team) {
    using K = item_of<const item_of<const ScalarRows>>;
    const plan chosen =
        choose_for_rows<C, integer_for<C, K>::bits, terms>({count, settings.workers}, processor::in_use());
    const auto sum_run = [&](const teamwork::run& own) {
      for (std::size_t i = own.from; i < own.to; i += rows) {
        on_cleared_stack<stack_for_normalising<C> + (rows + 2) * sizeof(projective<C>)>([&] {
          sum_rows<C>(chosen, std::span{scalar_rows}.data() + i, std::span{point_rows}.data() + i,
                      minimum(rows, own.to - i), sums.data() + i);
        });
      }
    };
    team.share(count, chosen.workers, rows, sum_run, chosen.unit);
    return count;
  };
  run_with_options(count, job, threads...);
}

}  // namespace msm::inline MSM_ABI
