// Jacobian coordinates for public points: the formulas of jacobian_law.hpp, with a branch for each exception.
#pragma once

#include <msm/curve/coords/jacobian_table.hpp>
#include <msm/curve/coords/projective.hpp>
#include <msm/field/batch_inverse.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

template <class Curve, field F>
class jacobian_group : public jacobian_points<Curve, F> {
  using base = jacobian_points<Curve, F>;
  using law = jacobian_law<Curve, F>;
  using home = projective_group<Curve, F>;

 public:
  using affine = affine_point<F>;
  using element = typename law::element;

  static bool is_identity(const affine& p) { return is_zero_vartime(p.y) && is_zero_vartime(p.x); }
  static element from_affine(const affine& p) {
    return is_identity(p) ? base::identity() : element{p.x, p.y, F::one()};
  }
  static element load(const affine& p) { return from_affine(p); }
  static const element& load(const element& p) { return p; }

  static typename home::element to_home(const element& p) {
    if (is_zero_vartime(p.z)) return home::identity();
    return {p.x * p.z, p.y, square(p.z) * p.z};
  }

  // 8M + 3S.
  MSM_NOINLINE static void add(element& r, const element& p, const affine& q) {
    if (is_identity(q)) [[unlikely]] {
      r = p;
    } else if (is_zero_vartime(p.z)) [[unlikely]] {
      r = from_affine(q);
    } else {
      with_fastest_products<F>([&](auto by) MSM_INLINE_LAMBDA {
        F zz;
        add_along(by, r, p, law::chord_to(by, p, q, zz));
      });
    }
  }

  // 12M + 4S.
  MSM_NOINLINE static void add(element& r, const element& p, const element& q) {
    if (is_zero_vartime(p.z) || is_zero_vartime(q.z)) {
      r = is_zero_vartime(p.z) ? q : p;
    } else {
      const affine first = law::rescale(p, q.z);
      const affine second = law::rescale(q, p.z);
      add_along(called_products<F>{}, r, {first.x, first.y, p.z * q.z}, {second.x - first.x, second.y - first.y});
    }
  }

  template <std::size_t Count, std::size_t Capacity>
  static F odd_multiples(affine* table, std::span<const affine> points) {
    return base::template odd_multiples_by<Count, Capacity>(
        table, points, [](auto... arguments) { invert_each_vartime(arguments...); },
        [](const F& x) { return inverse_vartime(x); },
        [&](std::size_t i, const F& scale, const F& shared) {
          const bool failed = is_zero_vartime(scale);
          if (failed) small_order_multiples(table + i * Count, points[i], Count, shared);
          return failed;
        });
  }

 private:
  // Opposite points need no care: their run is 0, and so is the new Z.
  template <class By>
  MSM_INLINE static void add_along(By by, element& r, const element& p, const typename law::chord& c) {
    if (is_zero_vartime(c.run) && is_zero_vartime(c.rise)) [[unlikely]]
      return law::dbl(r, p);
    law::add_along(by, r, p, c);
  }

  [[gnu::cold]] MSM_NOINLINE static void small_order_multiples(affine* row, const affine& p, std::size_t count,
                                                               const F& z) {
    element multiple = from_affine(p);
    for (std::size_t j = 0; j < count; ++j) {
      row[j] = is_zero_vartime(multiple.z) ? affine{} : law::rescale(multiple, z * inverse_vartime(multiple.z));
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
