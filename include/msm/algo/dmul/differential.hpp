// Σ k[i]·P[i] for D public points by the differential variant of d-MUL: the ladder on one coordinate, in constant time.
//
// Each bit costs one doubling and D differential additions. An addition scans for the coordinate of its operands'
// difference in a precomputed table of (3^D − 1)/2 entries, and the whole sum is recovered at the end. For D = 1 it is
// Montgomery's ladder. docs/papers/dmul.md has the paper.
#pragma once

#include <msm/algo/dmul/regular.hpp>
#include <msm/algo/recoder/difference_table.hpp>
#include <msm/field/batch_inverse.hpp>
#include <msm/support/callback.hpp>
#include <new>

namespace msm::inline MSM_ABI::detail {

// Lane j + 1 scans the differences of j + 1 terms, so the table is turned on its side. Wide is the law across lanes.
template <class Wide, class Row, std::size_t D, class Lookup, class Code, class F>
void climb_differential_across_lanes(ladder<Row, D, Lookup>& rows, const Code& code, const F* table,
                                     difference_tracker<D>& tracker) {
  using layout = difference_layout<D>;
  using L = typename Wide::coordinate;
  using row = typename Wide::row;
  L turned[layout::most_of_one_step];
  lane_indices keys[layout::most_of_one_step];
  for (std::size_t slot = 0; slot < layout::most_of_one_step; ++slot) {
    // A lane with fewer entries repeats its last, and a scan that finds it twice gets the same bits.
    const auto position = [&](std::size_t lane) {
      return lane == 0 || lane > D ? 0 : minimum(layout::starts[lane - 1] + slot, layout::starts[lane] - 1);
    };
    join_lanes<L>(turned[slot], [&](std::size_t lane) -> const F& { return table[position(lane)]; });
    for (std::size_t lane = 1; lane <= D; ++lane) keys[slot].set(lane, layout::key_at(position(lane)));
  }
  lane_indices wanted;
  const auto note = [&](std::size_t j, mask step) MSM_INLINE_LAMBDA { wanted.set(j + 1, tracker.next_key(j, step)); };
  climb_across_lanes<L, row>(rows, code, note, [&](row& r, const row& p, const row& q) {
    L difference;
    scan_lanes<L>(difference, turned, std::size(keys), std::exchange(wanted, {}), keys);
    if constexpr (Wide::abilities.doubles_beside_adding) {
      Wide::add_beside_dbl(r, p, q, difference);
    } else {
      constexpr lane_mask is_doubling{1};
      row doubled;
      Wide::dbl(doubled, p);
      Wide::add(r, p, q, difference);
      copy_point_if<L>(is_doubling, r, doubled);
    }
  });
}

// Runs the ladder on a table in the order of difference_layout<D>.
template <differential_law L, lane_set Lanes, std::size_t D, class Lookup, class Code>
MSM_OWN_FRAME void climb_differential(ladder<typename L::row, D, Lookup>& rows, const Code& code,
                                      const typename L::coordinate* table) {
  using layout = difference_layout<D>;
  using row = typename L::row;
  difference_tracker<D> tracker{code};
  typename L::coordinate room;
  const auto entry = [&](std::size_t j, std::uint32_t key) MSM_INLINE_LAMBDA -> const auto& {
    return Lookup::template fetch<layout>(room, table, layout::starts[j], layout::starts[j + 1], key);
  };

  rows[0] = L::identity();
  for (std::size_t j = 0; j < D; ++j) rows[j + 1] = L::from_coordinate(entry(j, tracker.first_key(j + 1)));
  const bool has_climbed = climbs_across_lanes<L, D, Lanes>(
      [&]<class Wide>(std::type_identity<Wide>) { climb_differential_across_lanes<Wide>(rows, code, table, tracker); });
  if (has_climbed) return;
  const auto add = [&](row& r, const row& p, const row& q, std::size_t j, mask step)
                       MSM_INLINE_LAMBDA { L::add(r, p, q, entry(j, tracker.next_key(j, step))); };
  if constexpr (memory.has_deep_frames && L::abilities.fuses_step) {
    rows.climb(code, add, nullptr, [&](row& p, row& q, mask step) MSM_INLINE_LAMBDA {
      L::add_and_dbl(p, q, entry(0, tracker.next_key(0, step)), step);
    });
  } else {
    rows.climb(code, add, as_object<L::dbl>);
  }
}

template <line L, std::size_t D, class Lookup, lane_set Lanes, lane_set RegularLanes>
class differential_dmul {
  using layout = difference_layout<D>;
  using coordinate = typename L::coordinate;

 public:
  using group = typename L::group;
  using element = typename group::element;
  static constexpr std::size_t extent = D;
  static constexpr std::size_t stored_points = layout::size;
  static constexpr engine_abilities abilities{.is_regular = true};

  template <std::size_t Bits>
  static constexpr std::size_t summing_bytes() {
    return regular_dmul<group, D, Lookup, lane_set{}>::template summing_bytes<Bits>() +
           maximum(bytes_across_lanes<L, D, Lanes>(12 + layout::most_of_one_step),
                   bytes_across_lanes<group, D, RegularLanes>(12));
  }

  // The points are public. If a difference is one that the line cannot add with (the points are equal, opposite,
  // otherwise related, or the identity), the regular variant does the work.
  MSM_OWN_FRAME explicit differential_dmul(std::span<const typename group::affine> points) : regular_{points} {
    fraction<coordinate> fractions[layout::size];
    find_fractions(fractions, points.data());
    for (const auto& x : fractions) usable_ = usable_ && L::is_usable_vartime(x);
    if (usable_) divide_out(fractions);
  }

  template <std::size_t Bits>
  [[nodiscard]] element sum(std::span<const integer<Bits>, D> scalars) const {
    return usable_ ? differential_sum(scalars) : regular_.sum(scalars);
  }

 private:
  template <std::size_t Bits>
  [[nodiscard]] MSM_OWN_FRAME element differential_sum(std::span<const integer<Bits>, D> scalars) const {
    const dmul_code<D, Bits> code{scalars};
    ladder<typename L::row, D, Lookup> rows;
    climb_differential<L, Lanes>(rows, code, table_.data());
    return L::recover(rows[0], rows[1], regular_.point(0), table_[0]);
  }

  MSM_OWN_FRAME static void find_fractions(fraction<coordinate>* fractions, const typename group::affine* points) {
    element bases[D];
    for (std::size_t i = 0; i < D; ++i) new (&bases[i]) element(group::from_affine(points[i]));
    for (std::size_t i = 0; i < D; ++i) extend(fractions, bases, bases[i], 1U << i, i + 1);
  }

  MSM_OWN_FRAME void divide_out(const fraction<coordinate>* fractions) {
    invert_nonzero(
        layout::size, [&](std::size_t i) -> const coordinate& { return fractions[i].denominator; },
        [&](std::size_t i) -> coordinate& { return table_[i]; }, [](const coordinate& x) { return inverse_vartime(x); },
        [&](std::size_t i, const coordinate& scale) { multiply(table_[i], fractions[i].numerator, scale); });
  }

  // Records `entry`, and every entry that adds or subtracts points from column `next` on. Nothing is built on the
  // entries that use the last point, two thirds of all, so those get only their coordinate.
  // NOLINTNEXTLINE(misc-no-recursion): the depth is below D
  static void extend(fraction<coordinate>* fractions, const element* bases, const element& entry, unsigned key,
                     std::size_t next) {
    fractions[layout::position_of(key)] = L::coordinate_of(entry);
    for (std::size_t i = next; i < D; ++i) {
      const unsigned plus = key | 1U << i;
      const unsigned minus = plus | 1U << (D + i);
      if (i == D - 1) {
        L::coordinates_of_sum_and_difference(fractions[layout::position_of(plus)],
                                             fractions[layout::position_of(minus)], entry, bases[i]);
      } else if constexpr (D > 2) {
        element longer;
        group::add(longer, entry, bases[i]);
        extend(fractions, bases, longer, plus, i + 1);
        group::add(longer, entry, group::negate(bases[i]));
        extend(fractions, bases, longer, minus, i + 1);
      }
    }
  }

  regular_dmul<group, D, Lookup, RegularLanes> regular_;
  std::array<coordinate, layout::size> table_{};
  bool usable_ = true;
};

}  // namespace msm::inline MSM_ABI::detail
