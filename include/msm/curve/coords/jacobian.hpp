// Jacobian coordinates for public points: the formulas of jacobian_law.hpp, with a branch for each exception.
#pragma once

#include <msm/base/buffer.hpp>
#include <msm/curve/coords/jacobian_law.hpp>
#include <msm/curve/coords/projective.hpp>
#include <msm/field/batch_inverse.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

template <class Curve, field F>
class jacobian_group {
  using law = jacobian_law<Curve, F>;
  using home = projective_group<Curve, F>;

 public:
  using curve = Curve;
  using field = F;
  using affine = affine_point<F>;
  using element = typename law::element;
  using stored = affine;
  using cached = affine;
  // The least published counts, which are the JBT paper's for any a.
  static constexpr step_costs costs = law::a::is_nothing      ? step_costs{102, 60, 120}
                                      : law::a::negative == 3 ? step_costs{102, 70, 126}
                                                              : step_costs{102, 84, 140};

  static constexpr element identity() { return {F::one(), F::one(), F::zero()}; }
  static element from_affine(const affine& p) { return is_identity(p) ? identity() : element{p.x, p.y, F::one()}; }

  static typename home::element to_home(const element& p) {
    if (is_zero_vartime(p.z)) return home::identity();
    return {p.x * p.z, p.y, square(p.z) * p.z};
  }

  static const affine& store(const affine& p) { return p; }
  // The inverse of Z = 0 is given as 0, which makes (0, 0).
  static affine store(const element& p, const F& z_inverse) { return law::rescale(p, z_inverse); }
  static element load(const affine& p) { return from_affine(p); }
  static affine negate(const affine& p) { return Curve::negate(p); }

  static void dbl(element& r, const element& p) { law::dbl(r, p); }
  static void tpl(element& r, const element& p) { law::tpl(r, p); }

  // 8M + 3S.
  MSM_NOINLINE static void add(element& r, const element& p, const affine& q) {
    if (is_identity(q)) {
      r = p;
    } else if (is_zero_vartime(p.z)) {
      r = from_affine(q);
    } else {
      add_along(r, p, law::chord_to(p, q));
    }
  }

  // 12M + 4S.
  MSM_NOINLINE static void add(element& r, const element& p, const element& q) {
    if (is_zero_vartime(p.z) || is_zero_vartime(q.z)) {
      r = is_zero_vartime(p.z) ? q : p;
    } else {
      const affine first = law::rescale(p, q.z);
      const affine second = law::rescale(q, p.z);
      add_along(r, {first.x, first.y, p.z * q.z}, {second.x - first.x, second.y - first.y});
    }
  }

  // table[i·Count + j] = (2j + 1)·points[i], for 9M + 3S each and one inversion in all.
  //
  // Adding 2P to the last multiple leaves both on a new Z, ready for the next addition. The ratios between those
  // Zs then lead from the inverse of the last one back to all the others.
  template <std::size_t Count, std::size_t Capacity>
  static void odd_multiples(affine* table, std::span<const affine> points) {
    const std::size_t point_count = points.size();
    if constexpr (Count == 1) {
      for (const affine& p : points) *table++ = p;
      return;
    }
    buffer<F, times_extent(Capacity, Count)> ratios(point_count * Count);
    buffer<F, Capacity> last_z(point_count);
    buffer<F, Capacity> scratch(point_count);
    for (std::size_t i = 0; i < point_count; ++i)
      last_z[i] = climb<Count>(table + i * Count, &ratios[i * Count], points[i]);
    invert_each_vartime(
        point_count, [&](std::size_t i) -> const F& { return last_z[i]; },
        [&](std::size_t i) -> F& { return scratch[i]; },
        [&](std::size_t i, F scale) {
          affine* row = table + i * Count;
          if (is_zero_vartime(scale)) return small_order_multiples(row, points[i], Count);
          for (std::size_t j = Count - 1; j > 0; --j) {
            row[j] = law::rescale(row[j], scale);
            if (j > 1) scale = scale * ratios[i * Count + j];
          }
          row[0] = points[i];
        });
  }

 private:
  static bool is_identity(const affine& p) { return is_zero_vartime(p.y) && is_zero_vartime(p.x); }

  // Opposite points need no care: their run is 0, and so is the new Z.
  MSM_INLINE static void add_along(element& r, const element& p, const typename law::chord& c) {
    if (is_zero_vartime(c.run) && is_zero_vartime(c.rise)) return dbl(r, p);
    affine same;
    r.z = p.z * c.run;
    law::add_along(r, p.x, p.y, c, same);
  }

  // Returns the last Z, which is 0 if any step met an exception.
  template <std::size_t Count>
  static F climb(affine* row, F* ratios, const affine& p) {
    element step;
    law::dbl(step, {p.x, p.y, F::one()}, row[0]);
    affine stride{step.x, step.y};
    for (std::size_t j = 1; j < Count; ++j) {
      const typename law::chord c{row[j - 1].x - stride.x, row[j - 1].y - stride.y};
      law::add_along(row[j], stride.x, stride.y, c, stride);
      ratios[j] = c.run;
      step.z = step.z * c.run;
    }
    return step.z;
  }

  [[gnu::cold]] MSM_NOINLINE static void small_order_multiples(affine* row, const affine& p, std::size_t count) {
    element multiple = from_affine(p);
    for (std::size_t j = 0; j < count; ++j) {
      row[j] = is_zero_vartime(multiple.z) ? affine{} : store(multiple, inverse_vartime(multiple.z));
      add(multiple, multiple, p);
      add(multiple, multiple, p);
    }
  }
};

}  // namespace detail

namespace coords {

// For Weierstrass curves. Variable time.
struct jacobian {
  static constexpr bool is_constant_time = false;
  template <class Curve>
  static constexpr bool suits = detail::weierstrass_form<Curve>;
  template <class Curve, class F = typename Curve::field>
  using group = detail::jacobian_group<Curve, F>;
  template <class Curve, class F = typename Curve::field>
  using accumulator = group<Curve, F>;
};

}  // namespace coords
}  // namespace msm::inline MSM_ABI
