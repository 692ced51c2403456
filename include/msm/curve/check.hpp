// The checks on a declared curve that cost too much for compile time.
#pragma once

#include <msm/curve/subgroup.hpp>
#include <msm/curve/traits.hpp>
#include <msm/field/primality.hpp>

namespace msm::inline MSM_ABI {

// True if the curve passed; otherwise message() names the first fault.
class [[nodiscard]] curve_report {
 public:
  constexpr curve_report() = default;
  constexpr explicit curve_report(const char* fault) : fault_{fault} {}

  constexpr operator bool() const { return fault_ == nullptr; }
  [[nodiscard]] constexpr const char* message() const {
    return fault_ == nullptr ? "the curve passes every check" : fault_;
  }

 private:
  const char* fault_ = nullptr;
};

namespace detail {

// Hasse: a curve over a field of q elements has q + 1 − t points, with t² ≤ 4q.
template <class Curve>
constexpr bool is_possible_point_count() {
  if constexpr (quotient_group<Curve>) return is_possible_point_count<typename Curve::cover>();
  constexpr auto count = wide_product(Curve::order, Curve::cofactor);
  constexpr std::size_t n = greater(count.size, Curve::field_size.size) + 1;
  const limbs<n> centre = slice<n>(Curve::field_size) + limbs<n>{1};
  const limbs<n> t = compare_vartime(centre, slice<n>(count)) < 0 ? slice<n>(count) - centre : centre - slice<n>(count);
  return compare_vartime(wide_product(t, t), shift_left(slice<2 * n>(Curve::field_size), 2)) <= 0;
}

}  // namespace detail

// Tests that the numbers describe a group of prime order. It does not judge whether that group is secure.
template <class C>
curve_report check_curve() {
  using curve = detail::curve_of<C>;
  constexpr bool count_is_possible = detail::is_possible_point_count<curve>();
  if constexpr (detail::koblitz_form<curve>) {
    if (!detail::is_irreducible_vartime<typename curve::field>())
      return curve_report{"the polynomial is not irreducible"};
  } else {
    if (!detail::is_probable_prime_vartime<curve::modulus>()) return curve_report{"p is not prime"};
  }
  if (!detail::is_probable_prime_vartime<curve::order>()) return curve_report{"the order is not prime"};
  if (curve::is_identity(curve::generator).reveal()) return curve_report{"the generator is the identity"};
  if (!detail::is_killed_by_order_vartime<detail::home_group<C>>(curve::generator)) {
    return curve_report{"the generator does not have the declared order"};
  }
  if (!count_is_possible)
    return curve_report{"the cofactor is wrong: no curve over this field has order * cofactor points"};
  return {};
}

}  // namespace msm::inline MSM_ABI
