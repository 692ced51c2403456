// The field GF(p²) = GF(p)[u]: its parts, and inverses through the norm.
#pragma once

#include <msm/field/form/quadratic.hpp>
#include <msm/field/prime.hpp>

namespace msm::inline MSM_ABI::detail {

// u² = NonResidue, which must have no square root modulo P.
template <auto P, int NonResidue = -1>
using quadratic_field = field_element<quadratic_form<typename prime_field<P>::form, NonResidue>>;

template <over_extension F>
using subfield = field_element<typename F::form::base>;

template <over_extension F>
MSM_INLINE constexpr subfield<F> real_part(const F& x) {
  return {F::form::re(x.held)};
}

template <over_extension F>
MSM_INLINE constexpr subfield<F> imaginary_part(const F& x) {
  return {F::form::im(x.held)};
}

template <over_extension F>
MSM_INLINE constexpr F from_parts(const subfield<F>& real, const subfield<F>& im) {
  return {F::form::join(real.held, im.held)};
}

template <across_lanes L>
MSM_INLINE constexpr L from_parts(const typename L::part& real, const typename L::part& im) {
  return {real, im};
}

// An element of GF(p), for x below p.
template <over_extension F>
constexpr F from_integer(const typename subfield<F>::value& x) {
  return from_parts<F>(from_integer<subfield<F>>(x), {});
}

// u² for a field whose elements have real and imaginary parts, on one kernel or across lanes. Otherwise 0.
template <class F>
inline constexpr int non_residue_of = 0;
template <over_extension F>
inline constexpr int non_residue_of<F> = F::form::non_residue;

template <class F>
concept has_parts = non_residue_of<F> != 0;

// A field with operators, as quadratic_law reads it.
template <field F>
struct field_parts {
  using value = F;
  using wide = F;

  MSM_INLINE static constexpr F add(const F& a, const F& b) { return a + b; }
  MSM_INLINE static constexpr F sub(const F& a, const F& b) { return a - b; }
};

// x + u²·y, for elements of GF(p).
template <int NonResidue, field F>
MSM_INLINE constexpr F plus_non_residue_times(const F& x, const F& y) {
  return quadratic_law<field_parts<F>, NonResidue>::plus_non_residue_times(x, y);
}

// The Frobenius map, x ↦ x^p.
template <has_parts F>
MSM_INLINE constexpr F conjugate(const F& x) {
  return from_parts<F>(real_part(x), -imaginary_part(x));
}

// x times its conjugate.
template <has_parts F>
constexpr auto norm(const F& x) {
  return plus_non_residue_times<-non_residue_of<F>>(square(real_part(x)), square(imaginary_part(x)));
}

template <has_parts F>
constexpr F conjugate_times(const F& x, const auto& factor) {
  return from_parts<F>(real_part(x) * factor, -imaginary_part(x) * factor);
}

// 1/x, or 0 for x = 0.
template <over_extension F>
constexpr F inverse(const F& x) {
  return conjugate_times(x, inverse(norm(x)));
}

template <over_extension F>
constexpr F inverse_vartime(const F& x) {
  return conjugate_times(x, inverse_vartime(norm(x)));
}

}  // namespace msm::inline MSM_ABI::detail
