// The prime-order subgroup, on complete homogeneous coordinates.
#pragma once

#include <msm/curve/concepts.hpp>
#include <msm/field/element.hpp>
#include <msm/field/power.hpp>

namespace msm::inline MSM_ABI::detail {

// The all-zero result of a failed sum equals nothing, not even the identity.
template <group G>
mask is_same_point(const typename G::element& p, const typename G::element& q) {
  const mask failed = (is_zero(p.y) & is_zero(p.z)) | (is_zero(q.y) & is_zero(q.z));
  return is_equal(p.x * q.z, q.x * p.z) & is_equal(p.y * q.z, q.y * p.z) & ~failed;
}

// k·p for a constant k of the curve, taken as the integer it is. The time depends on k alone.
template <group G, std::size_t N>
typename G::element times_constant(const typename G::element& p, const limbs<N>& k) {
  return sliding_power_vartime(p, k, G::identity(), G::add, G::dbl);
}

// A sum can fail only for a point outside the subgroup, and the answer is then `false` too.
template <group G>
bool is_killed_by_order_vartime(const typename G::affine& p) {
  return is_same_point<G>(times_constant<G>(G::from_affine(p), G::curve::order), G::identity()).reveal();
}

template <group G>
bool is_in_subgroup_vartime(const typename G::affine& p) {
  if constexpr (G::curve::has_cofactor) {
    return is_killed_by_order_vartime<G>(p);
  } else {
    return true;
  }
}

// Doublings never fail, and once they have made the order odd, neither do sums.
template <group G>
typename G::element times_cofactor(typename G::element p) {
  constexpr std::size_t twos = trailing_zeros_vartime(G::curve::cofactor);
  for (std::size_t left = twos; left > 0; --left) G::dbl(p, p);
  constexpr auto odd_part = shift_right(G::curve::cofactor, twos);
  if constexpr (bit_length_vartime(odd_part) > 1) p = times_constant<G>(p, odd_part);
  return p;
}

}  // namespace msm::inline MSM_ABI::detail
