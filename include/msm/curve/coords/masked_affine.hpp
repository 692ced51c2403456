// Affine additions of secret points that share one inversion, on Weierstrass and Koblitz curves. Constant time.
//
// Every pair takes the same 5M + 2S, and masks choose among the cases:
//
//   different x               the chord's slope
//   equal points              the tangent's
//   opposite points           a run of 0 becomes 1, so that the shared product stays invertible; the sum is (0, 0)
//   either is the identity    any slope; the sum is the other
#pragma once

#include <msm/curve/coords/slopes.hpp>
#include <msm/support/arena.hpp>

namespace msm::inline MSM_ABI::detail {

template <class Curve, field F>
class masked_affine_adder {
  using law = affine_law<Curve, F>;
  using steps = slope_steps<F>;
  using condition = decltype(is_zero(F{}));

 public:
  using curve = Curve;
  using field = F;
  using total = affine_point<F>;
  using entry = total;

 private:
  struct addition {
    F rise, run, x;
    total* sum;
    condition needs_slope;
  };

 public:
  static constexpr std::size_t queued_bytes = sizeof(addition);

  masked_affine_adder(arena& bytes, std::size_t capacity)
      : queue_{bytes.take<addition>(capacity)}, capacity_{capacity} {}

  static total identity() { return {}; }
  static const total& from_affine(const total& p) { return p; }
  static const entry& entry_for(const total& p) { return p; }
  template <group Complete>
  static typename Complete::element to_complete(const total& p) {
    return Complete::from_affine(p);
  }

  MSM_INLINE static void negate_if(condition is_negative, entry& p) { law::negate_if(is_negative, p); }

  // sum += q. The sum is not to be touched again before `finish`.
  MSM_NOINLINE void add(total& sum, const entry& q) {
    addition& next = queue_[count_++];
    const condition takes_q = is_identity(sum);
    const condition keeps_sum = is_identity(q);
    next.x = q.x;
    law::find_chord(next.rise, next.run, sum, q);
    law::take_tangent_if(is_zero(next.run), next.rise, next.run, sum, q, unscaled);
    const condition cancels = is_zero(next.run);
    assign_if(cancels, next.run, stored_one);
    next.sum = &sum;
    next.needs_slope = ~(takes_q | keeps_sum | cancels);
    take_if(cancels, sum, stored_identity);
    take_if(takes_q, sum, q);
    with_fastest_products<F>([&](auto by) MSM_INLINE_LAMBDA { steps::up(by, next.rise, next.run, product_); });
    if (count_ == capacity_) finish();
  }

  MSM_NOINLINE void finish() {
    if (count_ == 0) return;
    const std::span all{queue_, std::exchange(count_, 0)};
    auto rest = inverse(std::exchange(product_, steps::product::one()));
    with_fastest_products<F>([&](auto by) MSM_INLINE_LAMBDA {
      // Each step is for another addition than the last, so that it need not wait.
      for (std::size_t i = all.size() + 2; i-- > 0;) {
        if (i >= 2) steps::down(by, all[i - 2].rise, all[i - 2].run, rest);
        if (i >= 1 && i <= all.size()) law::find_x(by, all[i - 1].x, *all[i - 1].sum, all[i - 1].x, all[i - 1].rise);
        if (i >= all.size()) continue;
        auto& [slope, y, x, sum, needs_slope] = all[i];
        law::find_y(by, y, *sum, x, slope);
        assign_if(needs_slope, sum->x, x);
        assign_if(needs_slope, sum->y, y);
      }
    });
  }

 private:
  static constexpr F stored_one = F::one();
  static constexpr total stored_identity{};

  // By coordinates: copying the whole point in vectors would stall behind the limbs that were just written.
  MSM_INLINE static void take_if(condition holds, total& target, const total& source) {
    assign_if(holds, target.x, source.x);
    assign_if(holds, target.y, source.y);
  }

  // On a Weierstrass curve only points of order 2 have y = 0 too, and no subgroup of odd order has one.
  MSM_INLINE static condition is_identity(const total& p) {
    if constexpr (law::is_binary) return Curve::is_identity(p);
    return is_zero(p.y);
  }

  typename steps::product product_ = steps::product::one();
  addition* queue_;
  std::size_t capacity_;
  std::size_t count_ = 0;
};

}  // namespace msm::inline MSM_ABI::detail
