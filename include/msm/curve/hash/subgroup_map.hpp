// From field elements to a point of the subgroup: the sum of their images, with the cofactor cleared.
//
// The map is the one that RFC 9380 recommends in section 6.1: Elligator 2 on an Edwards curve, and the simplified map
// on a Weierstrass curve or on the isogenous one of its suite. Where neither applies, it is Shallue and van de
// Woestijne's.
#pragma once

#include <msm/curve/hash/cofactor.hpp>
#include <msm/curve/hash/elligator2.hpp>
#include <msm/curve/hash/isogeny.hpp>
#include <msm/curve/hash/sswu.hpp>
#include <msm/curve/hash/svdw.hpp>

namespace msm::inline MSM_ABI::detail {

template <group G>
class weierstrass_images {
  using curve = typename G::curve;
  using F = typename G::field;

 public:
  template <class Suite>
  explicit weierstrass_images(Suite suite) : map_{make_map(suite)} {}

  typename G::element operator()(const F& u) const {
    const auto [x, y] = map_(u);
    return {x.numerator, y * x.denominator, x.denominator};
  }

 private:
  using map = std::conditional_t<is_zero(curve::a* curve::b).reveal(), svdw_map<F>, sswu_map<F>>;
  static constexpr cubic<F> g{curve::a, curve::b};

  template <class Suite>
  static map make_map(Suite /*suite*/) {
    if constexpr (std::same_as<map, svdw_map<F>>) {
      return map{g};
    } else if constexpr (Suite::traits.states_z) {
      return {g, stored_constant<element_from<F>(Suite::z)>};
    } else {
      return {g, find_sswu_z_vartime(g, curve::field_size)};
    }
  }

  map map_;
};

// ax² + y² = 1 + dx²y² is kt² = s³ + js² + s, for j = 2(a + d)/(a − d) and k = 4/(a − d), by (x, y) = (s/t, (s − 1)/(s
// + 1)). Where that is not defined, the image is the identity (appendix D.1).
template <group G>
class edwards_images {
  using curve = typename G::curve;
  using F = typename G::field;
  static constexpr bool j_is_zero = is_zero(curve::a + curve::d).reveal();

 public:
  template <class Suite>
  explicit edwards_images(Suite /*suite*/)
      : k_{multiple<4>(inverse_vartime(curve::a - curve::d))}, map_{make_map(k_, Suite::traits)} {
    if constexpr (Suite::traits.has_unit_montgomery_curve)
      x_scale_ = with_parity(k_ * inverse_root_vartime(k_), mask{});
  }

  typename G::element operator()(const F& u) const {
    auto [s, t] = map_(u);
    if constexpr (j_is_zero) {
      s.numerator = s.numerator * k_;
      t = t * k_;
    }
    typename G::element p;
    p.set(x_scale_ * s.numerator, t * s.denominator, s.numerator - s.denominator, s.numerator + s.denominator);
    copy_if(is_zero(p.z), p, G::identity());
    return p;
  }

 private:
  using map = std::conditional_t<j_is_zero, svdw_map<F>, elligator2_map<F>>;

  static map make_map(const F& k, suite_traits traits) {
    if constexpr (j_is_zero) {
      // The curve of (s/k, t/k) is then in Weierstrass form.
      return map{{square(inverse_vartime(k)), F::zero()}};
    } else {
      return {half(k * (curve::a + curve::d)), traits.has_unit_montgomery_curve ? F::one() : k};
    }
  }

  F k_;
  map map_;
  F x_scale_ = F::one();
};

// For one or two elements. A sum fails only if the points differ by one of order 2, or 4 on an Edwards curve. The
// cofactor kills that difference, so twice the first point will do.
template <group G, class Images>
typename G::element sum_of_images(const Images& images, std::span<const typename G::field> elements) {
  typename G::element first = images(elements[0]);
  if (elements.size() == 1) return first;
  typename G::element sum;
  G::add(sum, first, images(elements[1]));
  if constexpr (bit_at(G::curve::cofactor, 0) == 0) {
    G::dbl(first, first);
    copy_if(is_zero(sum.x) & is_zero(sum.y) & is_zero(sum.z), sum, first);
  }
  return sum;
}

// As much of a curve as its group law needs. It has as many points as Curve.
template <class Curve, class Suite>
struct isogenous_curve {
  using field = typename Curve::field;
  static constexpr curve_kind kind = curve_kind::weierstrass;
  static constexpr auto cofactor = Curve::cofactor;
  static constexpr field a = element_from<field>(Suite::a);
  static constexpr field b = element_from<field>(Suite::b);
  static constexpr field scale = element_from<field>(Suite::scale);
  static constexpr auto kernel = [] {
    std::array<field, std::size(Suite::kernel)> coefficients{};
    for (std::size_t i = 0; i < coefficients.size(); ++i) coefficients[i] = element_from<field>(Suite::kernel[i]);
    return coefficients;
  }();

  static mask is_identity(const affine_point<field>& p) { return is_zero(p.x) & is_zero(p.y); }
};

template <group G, class Suite = suite_of<typename G::curve>>
class subgroup_map {
  using curve = typename G::curve;
  using F = typename G::field;

 public:
  MSM_NOINLINE typename G::element operator()(std::span<const F> elements) const {
    return into_subgroup<G, Suite>(sum_of_images<G>(images_, elements));
  }

 private:
  std::conditional_t<is_edwards<curve>, edwards_images<G>, weierstrass_images<G>> images_{Suite{}};
};

// An isogeny keeps sums, so it is applied once, to the sum.
template <group G, class Suite>
  requires(Suite::traits.has_isogeny)
class subgroup_map<G, Suite> {
  using F = typename G::field;
  using source = isogenous_curve<typename G::curve, Suite>;
  using source_group = projective_group<source, F>;

 public:
  MSM_NOINLINE typename G::element operator()(std::span<const F> elements) const {
    const auto [x, y, z] = sum_of_images<source_group>(images_, elements);
    const typename jacobian_law<source, F>::element sum{x * z, y * square(z), z};
    return into_subgroup<G, Suite>(from_jacobian<G>(apply_isogeny<source>(sum)));
  }

 private:
  weierstrass_images<source_group> images_{Suite{}};
};

}  // namespace msm::inline MSM_ABI::detail
