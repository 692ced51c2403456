// Many affine additions with one inversion, by Montgomery's trick. Variable time.
#pragma once

#include <msm/curve/coords/affine.hpp>
#include <msm/field/simd/lane_quadratic.hpp>

namespace msm::inline MSM_ABI::detail {

// The slope is q.y/run, where run is not 0. The sum comes back as (q.x, p.y).
template <class F>
struct affine_pair {
  affine_point<F> p, q;
  F run;
};

// The steps up the list and back down it, which turn each rise into a slope. The rise is multiplied in on the way up:
// 4M for a slope, in pairs that are independent.
template <field F>
struct slope_steps {
  using product = F;
  static constexpr bool changes_run = false;

  template <class By>
  MSM_INLINE static void up(By by, F& rise, const F& run, F& all) {
    by.mul(rise, rise, all);
    by.mul(all, all, run);
  }
  template <class By>
  MSM_INLINE static void down(By by, F& rise, const F& run, F& all) {
    up(by, rise, run, all);
  }
};

// Over GF(p²) the slope is rise·conjugate(run) over the norm, so the trick runs in GF(p): 1M, and 7 products there. In
// between, the run holds its norm and the product of the norms before it.
template <field F>
  requires has_parts<F>
struct slope_steps<F> {
  using product = decltype(norm(F{}));
  static constexpr bool changes_run = true;

  template <class By>
  MSM_INLINE static void up(By by, F& rise, F& run, product& all) {
    const product own = norm(run);
    by.mul(rise, rise, conjugate(run));
    run = from_parts<F>(own, all);
    multiply(all, all, own);
  }
  template <class By>
  MSM_INLINE static void down(By /*by*/, F& rise, const F& run, product& all) {
    const product scale = all * imaginary_part(run);
    multiply(all, all, real_part(run));
    rise = from_parts<F>(real_part(rise) * scale, imaginary_part(rise) * scale);
  }
};

template <class Curve, class F>
void add_pairs_one_by_one(std::span<affine_pair<F>> pairs) {
  using law = affine_law<Curve, F>;
  using steps = slope_steps<F>;
  with_fastest_products<F>([&](auto by) MSM_INLINE_LAMBDA {
    auto product = steps::product::one();
    for (auto& [p, q, run] : pairs) steps::up(by, q.y, run, product);
    product = inverse_vartime(product);
    for (std::size_t i = pairs.size(); i-- > 0;) steps::down(by, pairs[i].q.y, pairs[i].run, product);
    for (auto& [p, q, run] : pairs) law::find_x(by, p, q.x, q.y);
    for (auto& [p, q, run] : pairs) law::find_y(by, p, q.x, q.y);
  });
}

// Values go in and out of the lanes raw, which scales the coordinates by a constant. The slope stays as it is, so only
// its square needs the same factor.
template <across_lanes L>
struct raw_products : called_products<L> {
  static L sqr(const L& a) {
    if constexpr (L::needs_scaling) return square(a).times_raw_factor();
    return square(a);
  }
};

// Each lane has its own running product. Lanes past the end work on a spare pair.
template <class Curve, across_lanes L, class F>
MSM_NOINLINE void add_pairs_across_lanes(std::span<affine_pair<F>> pairs) {
  using law = affine_law<Curve, L>;
  using steps = slope_steps<L>;
  using pair = affine_pair<F>;
  constexpr std::size_t width = L::lane_count;
  pair spare = pairs[0];
  pair* current[width];
  const auto move_to = [&](std::size_t first) {
    for (std::size_t i = 0; i < width; ++i) current[i] = first + i < pairs.size() ? &pairs[first + i] : &spare;
  };
  const auto runs = [&](std::size_t lane) -> F& { return current[lane]->run; };
  const auto slopes = [&](std::size_t lane) -> F& { return current[lane]->q.y; };
  const auto first_xs = [&](std::size_t lane) -> F& { return current[lane]->p.x; };
  const auto xs = [&](std::size_t lane) -> F& { return current[lane]->q.x; };
  const auto ys = [&](std::size_t lane) -> F& { return current[lane]->p.y; };

  auto product = steps::product::one();
  L slope;
  L run;
  const auto take_in = [&](std::size_t block) {
    move_to(block * width);
    slope.load_raw(slopes);
    run.load_raw(runs);
  };
  const std::size_t blocks = ceil_div(pairs.size(), width);
  for (std::size_t block = 0; block < blocks; ++block) {
    take_in(block);
    steps::up(called_products<L>{}, slope, run, product);
    slope.store_raw(slopes);
    if constexpr (steps::changes_run) run.store_raw(runs);
  }
  product = inverse(product);
  for (std::size_t block = blocks; block-- > 0;) {
    take_in(block);
    steps::down(called_products<L>{}, slope, run, product);
    affine_point<L> p;
    L x;
    p.x.load_raw(first_xs);
    p.y.load_raw(ys);
    x.load_raw(xs);
    law::find_x(raw_products<L>{}, p, x, slope);
    law::find_y(raw_products<L>{}, p, x, slope);
    x.store_raw(xs);
    p.y.store_raw(ys);
  }
}

// There is at least one pair. The kind counts only if it is one of Lanes, as it never is on the counting field.
template <class Curve, lane_set Lanes, class F>
void add_pairs(std::span<affine_pair<F>> pairs, lanes kind) {
  with_lanes<Lanes>(kind, [&](auto chosen) {
    if constexpr (chosen == lanes::none) {
      add_pairs_one_by_one<Curve>(pairs);
    } else {
      add_pairs_across_lanes<Curve, lane_element<chosen, F>>(pairs);
    }
  });
}

}  // namespace msm::inline MSM_ABI::detail
