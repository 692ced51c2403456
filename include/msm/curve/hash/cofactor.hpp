// From any point of a curve into its subgroup, in constant time. Pairing-friendly curves have a shorter way than the
// cofactor, by their parameter z.
#pragma once

#include <msm/curve/hash/suites.hpp>
#include <msm/curve/subgroup.hpp>

namespace msm::inline MSM_ABI::detail {

// Any Jacobian point with Z = 0 becomes the identity.
template <group G, class Jacobian>
typename G::element from_jacobian(const Jacobian& p) {
  typename G::element r{p.x * p.z, p.y, square(p.z) * p.z};
  assign_if(is_zero(p.z), r.y, G::field::one());
  return r;
}

// k·p on a curve with a = 0, for a public k > 0 below the subgroup's order, by doubling and adding.
//
// The additions are not complete. One fails only if a number below the order kills p, so that p has no part in the
// subgroup. Z is then 0 and stays 0, and the result is the identity.
template <group G>
MSM_NOINLINE typename G::element times_parameter(const typename G::element& p, std::uint64_t k) {
  using F = typename G::field;
  using law = jacobian_law<typename G::curve, F>;
  // p is affine on an isomorphic curve, which has the same formulas.
  const affine_point<F> base{p.x * p.z, p.y * square(p.z)};
  typename law::element sum{base.x, base.y, F::one()};
  for (std::uint64_t bit = std::bit_floor(k) / 2; bit != 0; bit /= 2) {
    law::dbl(sum, sum);
    if ((k & bit) != 0) law::add_along(called_products<F>{}, sum, sum, law::chord_to(called_products<F>{}, sum, base));
  }
  multiply(sum.z, sum.z, p.z);
  return from_jacobian<G>(sum);
}

// A sum of multiples of the images of p under ψ. Its part in the subgroup is p's, times a number that is not 0 there.
// So if a product by z fails, the answer is the identity.
template <group G, class Suite>
typename G::element cleared_by_psi(const typename G::element& p) {
  using element = typename G::element;
  const auto psi = [](element q, std::size_t power) {
    twist_endomorphism<typename G::curve>::apply(q, power);
    return q;
  };
  const element multiple = times_parameter<G>(p, Suite::parameter);
  mask failed = is_zero(multiple.z);
  element sum;
  if constexpr (Suite::traits.clears_by == clearing::bls12_g2) {
    // (z − 1)(z + ψ) − 1 + 2ψ², for a negative z (Budroni and Pintore).
    G::add(sum, multiple, G::negate(psi(p, 1)));
    const element product = times_parameter<G>(sum, Suite::parameter + 1);
    failed = failed | is_zero(product.z);
    G::dbl(sum, psi(p, 2));
    G::add(sum, sum, G::negate(p));
    G::add(sum, sum, product);
  } else {
    // z + 3zψ + zψ² + ψ³ (Fuentes-Castañeda, Knapp and Rodríguez-Henríquez).
    G::dbl(sum, multiple);
    G::add(sum, sum, multiple);
    G::add(sum, psi(sum, 1), multiple);
    G::add(sum, sum, psi(multiple, 2));
    G::add(sum, sum, psi(p, 3));
  }
  copy_if(failed, sum, G::identity());
  return sum;
}

template <group G, class Suite>
typename G::element into_subgroup(const typename G::element& p) {
  if constexpr (Suite::traits.clears_by == clearing::cofactor) {
    return times_cofactor<G>(p);
  } else if constexpr (Suite::traits.clears_by == clearing::bls12_g1) {
    // 1 − z, for a negative z (Wahby and Boneh).
    return times_parameter<G>(p, Suite::parameter + 1);
  } else {
    return cleared_by_psi<G, Suite>(p);
  }
}

}  // namespace msm::inline MSM_ABI::detail
