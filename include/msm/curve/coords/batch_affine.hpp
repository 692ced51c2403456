// Many affine additions of public points with one inversion. Variable time.
//
// The points are read where they lie, and the sums are written where the caller wants them, so nothing else is copied.
#pragma once

#include <msm/curve/coords/slopes.hpp>
#include <msm/support/arena.hpp>

namespace msm::inline MSM_ABI::detail {

// The address of a point, with two flags in its low bits: that it is negated, and one for the caller. Or else null.
template <class F>
class signed_address {
 public:
  signed_address() = default;
  MSM_INLINE signed_address(const affine_point<F>* p, bool is_negative, bool is_marked = false)
      : flagged_{reinterpret_cast<const std::byte*>(p) + (std::size_t{is_negative} + 2 * std::size_t{is_marked})} {}

  [[nodiscard]] MSM_INLINE bool exists() const { return flagged_ != nullptr; }
  [[nodiscard]] MSM_INLINE bool is_negative() const { return (bits() & 1) != 0; }
  [[nodiscard]] MSM_INLINE bool is_marked() const { return (bits() & 2) != 0; }
  [[nodiscard]] MSM_INLINE const affine_point<F>* point() const {
    return reinterpret_cast<const affine_point<F>*>(flagged_ - (bits() & 3));
  }
  // 1 if the signs differ.
  [[nodiscard]] MSM_INLINE limb sign_against(signed_address other) const { return (bits() ^ other.bits()) & 1; }

  MSM_INLINE void expect() const {
    prefetch(*reinterpret_cast<const std::byte(*)[sizeof(affine_point<F>) - 3]>(flagged_));
  }

 private:
  static_assert(alignof(affine_point<F>) >= 4);
  [[nodiscard]] MSM_INLINE std::uintptr_t bits() const { return reinterpret_cast<std::uintptr_t>(flagged_); }

  const std::byte* flagged_;
};

// Neither point is the identity. What is written to `sum` is p + q if p is not negated, and otherwise its opposite. It
// may take the place of either point, but of no other pair's.
template <class F>
struct affine_pair {
  signed_address<F> p, q;
  affine_point<F>* sum;
  // The caller's own.
  std::uint32_t target;
  // Set if the sum is the identity. What is written then means nothing.
  std::uint32_t cancels;
};

// Past its end, a list of pairs has room for this many more: the rest of a last vector of eight, and two more vectors,
// which is the furthest that any loop looks ahead.
inline constexpr std::size_t spare_pairs = 3 * 8 - 1;

template <class F>
struct slope {
  F rise, run;
};

// The room that add_pairs needs for each pair. Across lanes it takes whole vectors.
template <class F, lanes Kind>
inline constexpr std::size_t slope_bytes = sizeof(slope<lane_element<Kind, F>>) / simd<Kind>::width;
template <class F>
inline constexpr std::size_t slope_bytes<F, lanes::none> = sizeof(slope<F>);

template <class F>
MSM_INLINE void expect_points(const affine_pair<F>& pair) {
  pair.p.expect();
  pair.q.expect();
}

// For the pairs with equal x. Gives those that cancel, whose run becomes 1.
template <class Curve, field F, class Condition, class Scale>
MSM_NOINLINE Condition find_tangents(Condition is_same_x, slope<F>& line, const affine_point<F>& p, affine_point<F>& q,
                                     Condition negates_q, Scale scale) {
  affine_law<Curve, F>::negate_if(negates_q, q);
  affine_law<Curve, F>::take_tangent_if(is_same_x, line.rise, line.run, p, q, scale);
  const Condition cancels = is_zero(line.run);
  assign_if(cancels, line.run, F::one());
  return cancels;
}

template <class Curve, class F>
MSM_NOINLINE void add_pairs_one_by_one(std::span<affine_pair<F>> pairs, arena room) {
  using law = affine_law<Curve, F>;
  using steps = slope_steps<F>;
  const std::size_t count = pairs.size();
  auto* const lines = room.take<slope<F>>(count);
  // The pairs whose signs differ go first, so that the branch on that is predicted.
  std::size_t differences = 0;
  for (affine_pair<F>& pair : pairs) {
    const limb subtracts = pair.p.sign_against(pair.q);
    std::swap(pair, pairs[differences]);
    differences += subtracts;
  }
  with_fastest_products<F>([&](auto by) MSM_INLINE_LAMBDA {
    auto product = steps::product::one();
    // Each chord is found one turn before its products, which then need not wait for it.
    for (std::size_t i = 0; i <= count; ++i) {
      if (i < count) {
        affine_pair<F>& pair = pairs[i];
        expect_points(pairs.data()[i + 8]);
        i < differences ? law::find_chord_to_opposite(lines[i].rise, lines[i].run, *pair.p.point(), *pair.q.point())
                        : law::find_chord(lines[i].rise, lines[i].run, *pair.p.point(), *pair.q.point());
        if (is_zero_vartime(lines[i].run)) [[unlikely]] {
          affine_point<F> q = *pair.q.point();
          const mask subtracts = mask::from_bit(i < differences);
          pair.cancels = find_tangents<Curve>(~mask{}, lines[i], *pair.p.point(), q, subtracts, unscaled).reveal();
        }
      }
      if (i > 0) steps::up(by, lines[i - 1].rise, lines[i - 1].run, product);
    }
    product = inverse_vartime(product);
    for (std::size_t i = count; i-- > 0;) steps::down(by, lines[i].rise, lines[i].run, product);
    // So is each x, which waits in the run's place.
    for (std::size_t i = 0; i <= count; ++i) {
      if (i < count) {
        expect_points(pairs.data()[i + 3]);
        law::find_x(by, lines[i].run, *pairs[i].p.point(), pairs[i].q.point()->x, lines[i].rise);
      }
      if (i == 0) continue;
      const auto& [slope, x] = lines[i - 1];
      law::find_y(by, pairs[i - 1].sum->y, *pairs[i - 1].p.point(), x, slope);
      by.copy(pairs[i - 1].sum->x, x);
    }
  });
}

// Values go in and out of the lanes raw, which scales the coordinates by a constant. The slope stays as it is, so only
// its square needs the same factor.
template <across_lanes L>
struct raw_products : called_products<L> {
  static void scale([[maybe_unused]] L& a) {
    if constexpr (L::needs_scaling) a = a.times_raw_factor();
  }
  static L sqr(const L& a) {
    if constexpr (L::needs_scaling) return square(a).times_raw_factor();
    return square(a);
  }
};

// Each lane has its own running product. Lanes past the end repeat the last pair.
template <class Curve, across_lanes L, class F>
MSM_NOINLINE void add_pairs_across_lanes(std::span<affine_pair<F>> pairs, arena room) {
  using law = affine_law<Curve, L>;
  using steps = slope_steps<L>;
  constexpr std::size_t width = L::lane_count;
  const std::size_t vectors = ceil_div(pairs.size(), width);
  auto* const lines = room.take<slope<L>>(vectors);
  affine_point<L> p;
  affine_point<L> q;
  auto product = steps::product::one();
  for (std::size_t v = 0; v < vectors; ++v) {
    affine_pair<F>* const own = pairs.data() + v * width;
    gather_raw<L>(p, [&](std::size_t lane) MSM_INLINE_LAMBDA { return own[lane].p.point(); });
    gather_raw<L>(q, [&](std::size_t lane) MSM_INLINE_LAMBDA { return own[lane].q.point(); });
    lane_mask subtracts;
    MSM_UNROLL
    for (std::size_t lane = 0; lane < width; ++lane) subtracts.bits |= own[lane].p.sign_against(own[lane].q) << lane;
    subtract(lines[v].run, q.x, p.x);
    signed_difference(lines[v].rise, subtracts, q.y, p.y);
    if (const lane_mask is_same_x = is_zero(lines[v].run); is_same_x.bits != 0) [[unlikely]] {
      const lane_mask cancels = find_tangents<Curve>(is_same_x, lines[v], p, q, subtracts, raw_products<L>::scale);
      for (std::size_t lane = 0; lane < width; ++lane) own[lane].cancels = cancels.bits >> lane & 1;
    }
    MSM_UNROLL
    for (std::size_t lane = 0; lane < width; ++lane) expect_points(own[2 * width + lane]);
    steps::up(called_products<L>{}, lines[v].rise, lines[v].run, product);
  }
  product = inverse_vartime(product);
  for (std::size_t v = vectors; v-- > 0;) {
    const affine_pair<F>* const own = pairs.data() + v * width;
    MSM_UNROLL
    for (std::size_t lane = 0; lane < width; ++lane) expect_points(own[lane]);
    steps::down(called_products<L>{}, lines[v].rise, lines[v].run, product);
    gather_raw<L>(p, [&](std::size_t lane) MSM_INLINE_LAMBDA { return own[lane].p.point(); });
    gather_raw<L>(q.x, [&](std::size_t lane) MSM_INLINE_LAMBDA { return &own[lane].q.point()->x; });
    law::find_x(raw_products<L>{}, q.x, p, q.x, lines[v].rise);
    law::find_y(raw_products<L>{}, q.y, p, q.x, lines[v].rise);
    scatter_raw<L>(q, [&](std::size_t lane) MSM_INLINE_LAMBDA { return own[lane].sum; });
  }
}

// There is at least one pair, and none has `cancels` set. Their order may change. The kind counts only if it is one of
// Lanes, as it never is on the counting field.
template <class Curve, lane_set Lanes, class F>
void add_pairs(std::span<affine_pair<F>> pairs, arena room, lanes kind) {
  for (affine_pair<F>& spare : std::span{pairs.data() + pairs.size(), spare_pairs}) spare = pairs.back();
  with_lanes<Lanes>(kind, [&](auto chosen) {
    if constexpr (chosen == lanes::none) {
      add_pairs_one_by_one<Curve>(pairs, room);
    } else {
      add_pairs_across_lanes<Curve, lane_element<chosen, F>>(pairs, room);
    }
  });
}

}  // namespace msm::inline MSM_ABI::detail
