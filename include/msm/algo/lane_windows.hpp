// The window engine on independent sums, one in each vector lane. Constant time.
#pragma once

#include <msm/algo/fixed_windows.hpp>

namespace msm::inline MSM_ABI::detail {

template <across_lanes L>
struct lane_scan {
  template <class Entry>
  static void copy(Entry& found, const Entry* row, std::size_t count, lane_indices positions) {
    for (std::size_t c = 0; L & each : coordinates_of<L>(found)) {
      L::kernel::scan(each.held, coordinates_of<L>(*row)[c++].held, sizeof(Entry), count, positions);
    }
  }
};

// G is over a lane field, and each sum has up to Capacity terms.
template <accumulator G, class Recoder, std::size_t Capacity, class Maps>
struct lane_windows {
  using L = typename G::field;
  using point = affine_point<typename L::single>;
  using engine = fixed_windows<G, Recoder, Capacity, lane_scan<L>, Maps>;

  template <std::size_t Bits>
  struct terms {
    integer<Bits> scalars[L::lane_count][Capacity];
    point points[L::lane_count][Capacity];
  };

  // The first `count` terms of each lane. They are changed.
  template <std::size_t Bits>
  MSM_NOINLINE static auto sum(terms<Bits>& all, std::size_t count) {
    using parts_of_one = decltype(engine::template parts_of<Bits>({}));
    using part = std::remove_cvref_t<decltype(std::declval<parts_of_one>()[0])>;
    constexpr std::size_t ways = is_worth_splitting<Maps>(Bits) ? Maps::ways : 1;
    buffer<std::array<part, L::lane_count>, Capacity * ways> parts(count * ways);
    for (std::size_t lane = 0; lane < L::lane_count; ++lane) {
      for (std::size_t i = 0; i < lesser(count, Capacity); ++i) {
        all.scalars[lane][i] = zero_if(engine::replace_identity(all.points[lane][i]), all.scalars[lane][i]);
      }
      parts_of_one own = engine::template parts_of<Bits>({all.scalars[lane], count});
      const wipe_on_exit guard{own.data(), own.size()};
      for (std::size_t i = 0; i < own.size(); ++i) parts[i][lane] = own[i];
    }
    buffer<typename G::affine, Capacity> points(count);
    const wipe_on_exit points_guard{points.data(), points.size()};
    for (std::size_t i = 0; i < points.size(); ++i) {
      join_lanes<L>(points[i], [&](std::size_t lane) -> const point& { return all.points[lane][i]; });
    }
    engine tables{{points.data(), points.size()}};
    const wipe_on_exit tables_guard{tables};
    return G::to_home(tables.template run<Bits>(parts));
  }
};

}  // namespace msm::inline MSM_ABI::detail
