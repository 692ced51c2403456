// What all models derive from a declaration: the modulus, the order and the cofactor.
//
// A number that is refused gives way to a harmless one, so that the compiler reports only the cause.
#pragma once

#include <msm/curve/concepts.hpp>
#include <msm/curve/literal.hpp>

namespace msm::inline MSM_ABI::detail {

template <class C>
struct declared_order {
 private:
  static constexpr literal n = read_literal(C::order);
  static constexpr literal h = read_literal(C::cofactor);
  static constexpr bool order_is_valid =
      n.well_formed && !n.negative && !n.too_large && n.bits() >= 2 && bit_at(n.magnitude, 0) == 1;
  static constexpr bool cofactor_is_valid = h.well_formed && !h.negative && !h.too_large && h.bits() >= 1;
  static_assert(order_is_valid, "msm: the curve's order must be an odd prime, written in decimal or as 0x...");
  static_assert(cofactor_is_valid,
                "msm: the curve's cofactor must be a positive number, written in decimal or as 0x...");

 public:
  static constexpr std::size_t order_bits = order_is_valid ? n.bits() : 2;
  static constexpr auto order = slice<limbs_for(order_bits)>(order_is_valid ? n.magnitude : long_number{3});
  static constexpr auto cofactor = slice<cofactor_is_valid ? limbs_for(h.bits()) : 1>(h.magnitude);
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

// The last checks on a declaration. Each message shows only if those before it do not.
template <bool ModulusIsValid, bool Readable, bool Singular, bool GeneratorOnCurve>
constexpr bool check_equation() {
  static_assert(Readable,
                "msm: a coefficient or a coordinate of the generator is not a number: write it in decimal or as 0x...");
  static_assert(!ModulusIsValid || !Readable || !Singular,
                "msm: the curve is singular: it needs 4a^3 + 27b^2 != 0 (Weierstrass) or a*d*(a - d) != 0 (Edwards)");
  static_assert(!ModulusIsValid || !Readable || Singular || GeneratorOnCurve,
                "msm: the generator (gx, gy) is not on the curve");
  return true;
}

}  // namespace msm::inline MSM_ABI::detail
