// Many affine additions with one inversion. Variable time.
//
// It is Montgomery's trick with each rise multiplied in on the way up: 4M for a slope, in pairs that are independent.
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

template <class Curve, class F>
void add_pairs_one_by_one(std::span<affine_pair<F>> pairs) {
  using law = affine_law<Curve, F>;
  with_fastest_products<F>([&](auto by) MSM_INLINE_LAMBDA {
    F product = F::one();
    for (auto& [p, q, run] : pairs) {
      by.mul(q.y, q.y, product);
      by.mul(product, product, run);
    }
    product = inverse_vartime(product);
    for (std::size_t i = pairs.size(); i-- > 0;) {
      by.mul(pairs[i].q.y, pairs[i].q.y, product);
      by.mul(product, product, pairs[i].run);
    }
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

  L product = L::one();
  L slope;
  const auto take_in = [&](std::size_t block) {
    L run;
    move_to(block * width);
    slope.load_raw(slopes);
    run.load_raw(runs);
    multiply(slope, slope, product);
    multiply(product, product, run);
  };
  const std::size_t blocks = ceil_div(pairs.size(), width);
  for (std::size_t block = 0; block < blocks; ++block) {
    take_in(block);
    slope.store_raw(slopes);
  }
  product = inverse(product);
  for (std::size_t block = blocks; block-- > 0;) {
    take_in(block);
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

// There is at least one pair, and the kind is none or one of Lanes.
template <class Curve, lane_set Lanes, class F>
void add_pairs(std::span<affine_pair<F>> pairs, lanes kind) {
  if (kind == lanes::none) return add_pairs_one_by_one<Curve>(pairs);
  with_lanes<Lanes>(kind, [&](auto chosen) {
    if constexpr (chosen != lanes::none) add_pairs_across_lanes<Curve, lane_element<chosen, F>>(pairs);
  });
}

}  // namespace msm::inline MSM_ABI::detail
