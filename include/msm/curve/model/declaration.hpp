// What all models derive from a declaration: the modulus, the order and the cofactor.
//
// A number that is refused gives way to a harmless one, so that the compiler reports only the cause.
#pragma once

#include <msm/bigint/jacobi.hpp>
#include <msm/curve/concepts.hpp>
#include <msm/curve/literal.hpp>

namespace msm::inline MSM_ABI::detail {

template <class C>
struct declared_order {
 private:
  static constexpr literal n = read_literal(C::order);
  static constexpr literal h = read_literal(C::cofactor);
  static constexpr bool order_is_valid = n.well_formed && !n.negative && n.bits() <= largest_field_bits + 64 &&
                                         n.bits() >= 2 && bit_at(n.magnitude, 0) == 1;
  static constexpr bool cofactor_is_valid = h.well_formed && !h.negative && !h.too_large && h.bits() >= 1;
  static_assert(order_is_valid,
                "msm: the curve's order must be an odd prime of at most 640 bits, written in decimal or as 0x...");
  static_assert(cofactor_is_valid,
                "msm: the curve's cofactor must be a positive number, written in decimal or as 0x...");

 public:
  static constexpr bool count_is_readable = order_is_valid && cofactor_is_valid;
  static constexpr std::size_t order_bits = order_is_valid ? n.bits() : 2;
  static constexpr auto order = slice<limbs_for(order_bits)>(order_is_valid ? n.magnitude : long_number{3});
  static constexpr auto cofactor =
      slice<cofactor_is_valid ? limbs_for(h.bits()) : 1>(cofactor_is_valid ? h.magnitude : long_number{1});
  static constexpr bool has_cofactor = h.bits() > 1;
};

template <class C>
struct declared_modulus {
 private:
  static constexpr literal p = read_literal(C::p);
  static constexpr bool is_odd = !p.negative && p.bits() >= 3 && bit_at(p.magnitude, 0) == 1;
  static constexpr bool fits = p.bits() <= largest_field_bits;
  static_assert(p.well_formed, "msm: the curve's p is not a number: write it in decimal or as 0x...");
  static_assert(!p.well_formed || is_odd, "msm: the curve's p must be a prime greater than 3");
  static_assert(!is_odd || fits, "msm: the curve's p has more than 576 bits");

 public:
  static constexpr bool modulus_is_valid = is_odd && fits;
  static constexpr std::size_t modulus_bits = modulus_is_valid ? p.bits() : 3;
  static constexpr auto modulus = slice<limbs_for(modulus_bits)>(modulus_is_valid ? p.magnitude : long_number{7});
};

// It may be written as any number of its class modulo p.
template <class C>
class declared_non_residue {
  using F = prime_field<declared_modulus<C>::modulus>;
  static constexpr limb largest = 1023;
  static constexpr bool is_number = declared_modulus<C>::modulus_is_valid && is_readable(C::non_residue);
  static constexpr F beta = element_from<F>(C::non_residue);
  static constexpr bool is_negative = compare_vartime(to_integer(-beta), to_integer(beta)) < 0;
  static constexpr auto magnitude = to_integer(is_negative ? -beta : beta);
  static constexpr bool is_small = is_number && compare_vartime(magnitude, decltype(magnitude){largest}) <= 0;

  // The symbol of ±k depends only on p modulo 4k.
  static constexpr bool has_no_root = [] {
    if (!is_small || magnitude.at[0] == 0) return false;
    const auto p = slice<1>(divide_vartime(F::form::modulus, shift_left(magnitude, 2)).remainder);
    return jacobi_vartime(slice<1>(magnitude), p) == (is_negative && p.at[0] % 4 == 3 ? 1 : -1);
  }();

  static_assert(!declared_modulus<C>::modulus_is_valid || is_small,
                "msm: the curve's non_residue must be a number from -1023 to 1023, modulo p");
  static_assert(!is_small || has_no_root, "msm: the curve's non_residue is a square modulo p, so it gives no field");

 public:
  static constexpr bool is_valid = has_no_root;
  static constexpr int value = !is_valid ? -1 : (is_negative ? -1 : 1) * static_cast<int>(magnitude.at[0]);
};

template <class C, class F>
inline constexpr bool non_residue_is_valid = true;
template <class C, over_extension F>
inline constexpr bool non_residue_is_valid<C, F> = declared_non_residue<C>::is_valid;

template <class F>
inline constexpr auto size_of_field = F::form::modulus;
template <over_extension F>
inline constexpr auto size_of_field<F> = wide_product(F::form::base::modulus, F::form::base::modulus);

// Hasse: a curve over a field of q elements has q + 1 − t points, with t² ≤ 4q.
template <class Curve>
constexpr bool obeys_hasse_bound() {
  constexpr auto count = wide_product(Curve::order, Curve::cofactor);
  constexpr std::size_t n = maximum(count.size, Curve::field_size.size) + 1;
  const limbs<n> centre = slice<n>(Curve::field_size) + limbs<n>{1};
  const limbs<n> t = compare_vartime(centre, slice<n>(count)) < 0 ? slice<n>(count) - centre : centre - slice<n>(count);
  return compare_vartime(wide_product(t, t), shift_left(slice<2 * n>(Curve::field_size), 2)) <= 0;
}

// The last checks on a declaration. Each message shows only if those before it do not.
template <class Curve, bool ModulusIsValid, bool Readable, bool Singular, bool GeneratorOnCurve>
constexpr bool check_equation() {
  static_assert(Readable,
                "msm: a coefficient or a coordinate of the generator is not a number: write it in decimal or as 0x...");
  static_assert(!ModulusIsValid || !Readable || !Singular,
                "msm: the curve is singular: it needs 4a^3 + 27b^2 != 0 (Weierstrass) or a*d*(a - d) != 0 (Edwards)");
  static_assert(!ModulusIsValid || !Readable || Singular || GeneratorOnCurve,
                "msm: the generator (gx, gy) is not on the curve");
  if constexpr (ModulusIsValid && Readable && !Singular && GeneratorOnCurve && Curve::count_is_readable) {
    constexpr bool is_possible = obeys_hasse_bound<Curve>();
    static_assert(is_possible,
                  "msm: the order or the cofactor is wrong: no curve over this field has order * cofactor points "
                  "(Hasse's bound)");
    static_assert(!is_possible || !is_edwards<Curve> || Curve::cofactor.at[0] % 4 == 0,
                  "msm: the cofactor is wrong: that of an Edwards curve is a multiple of 4");
    if constexpr (is_possible && is_weierstrass<Curve> && over_extension<typename Curve::field>) {
      // Then the curve may have a second subgroup of that order, as a supersingular one has.
      constexpr std::size_t n = maximum(Curve::order.size, Curve::cofactor.size);
      static_assert(
          bit_length_vartime(divide_vartime(slice<n>(Curve::cofactor), slice<n>(Curve::order)).remainder) != 0,
          "msm: the order divides the cofactor, so it does not tell which points are in the subgroup");
    }
  }
  return true;
}

}  // namespace msm::inline MSM_ABI::detail
