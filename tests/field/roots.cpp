// A root proves its own verdict: its square is u/v, or it is u/v times a known non-square.
#include <algorithm>
#include <msm/curve/model/declaration.hpp>
#include <msm/field/sqrt.hpp>

#include "support/catch.hpp"
#include "support/moduli.hpp"
#include "support/user_curves.hpp"

using namespace msm::detail;

namespace {

template <limb P>
using small_field = prime_field<limbs<1>{P}>;

template <class F>
bool same(const F& a, const F& b) {
  return is_equal(a, b).reveal();
}

template <class F>
F find_non_square() {
  F z = F::one();
  while (same(power_vartime(z, shift_right(F::form::modulus, 1)), F::one())) z += F::one();
  return z;
}

template <class F>
bool has_right_roots(const ratio_roots<F>& roots, const F& z, const F& u, const F& v) {
  const auto [root, was_square] = roots(u, v);
  const bool exists = was_square.reveal();
  const auto of_ratio = sqrt_vartime(u, v);
  const auto of_product = sqrt_vartime(u * v);
  return same(square(root) * v, exists ? u : z * u) && (exists || !is_zero_vartime(u)) &&
         is_square(u * v).reveal() == exists &&
         (exists ? of_ratio && of_product && same(square(*of_ratio) * v, u) && same(square(*of_product), u * v)
                 : !of_ratio && !of_product);
}

// These two serve in place of the table where memory is small.
template <class F>
bool is_corrected_by_bits(const F& error) {
  F secret = F::one();
  F open = F::one();
  correct_by_bits(secret, error, two_adic<F>::zeta());
  correct_by_bits_vartime(open, error);
  if (two_adic<F>::log_order_vartime(error) == two_adic<F>::s) return same(square(secret) * error, two_adic<F>::zeta());
  return same(square(secret) * error, F::one()) && same(square(open) * error, F::one());
}

// next(u) gives the numerator after u, which starts as 0.
template <class F, class Next>
void check_roots(std::size_t count, Next next) {
  const F z = find_non_square<F>();
  const ratio_roots<F> roots{z};
  std::size_t wrong = 0;
  F u = F::zero();
  for (std::size_t i = 0; i < count; ++i, u = next(u)) {
    wrong += !has_right_roots(roots, z, u, F::one()) || !has_right_roots(roots, z, u, square(u) - z);
    wrong += !is_zero_vartime(u) && !is_corrected_by_bits(power_vartime(u, two_adic<F>::q));
  }
  CHECK(wrong == 0);
  CHECK(!sqrt_vartime(F::one(), F::zero()));
}

template <class F>
void check_every_root_in_extension() {
  using base = subfield<F>;
  std::vector<F> all;
  for (limb re = 0; re < base::form::modulus.at[0]; ++re) {
    for (limb im = 0; im < base::form::modulus.at[0]; ++im) {
      all.push_back(from_parts<F>(from_integer<base>({re}), from_integer<base>({im})));
    }
  }
  const F z = *std::ranges::find_if(
      all, [&](const F& x) { return std::ranges::none_of(all, [&](const F& y) { return same(square(y), x); }); });
  const ratio_roots<F> roots{z};
  std::size_t wrong = 0;
  for (const F& u : all) {
    for (const F& v : all) wrong += !is_zero_vartime(v) && !has_right_roots(roots, z, u, v);
  }
  CHECK(wrong == 0);
  CHECK(!sqrt_vartime(F::one(), F::zero()));
}

template <auto... Exponents>
bool chains_give_powers() {
  const auto x = from_integer<prime_field<declared_modulus<user::goldilocks>::modulus>>({7});
  return (same(power_by_chain<Exponents>(x), power_vartime(x, Exponents)) && ...);
}

}  // namespace

// p − 1 has 1, 2, 3, 7 and 13 factors of 2. The last two fill the table's first row only in part.
TEMPLATE_TEST_CASE("every element of a small field has the right root", "", small_field<43>, small_field<37>,
                   small_field<41>, small_field<641>, small_field<40961>) {
  check_roots<TestType>(TestType::form::modulus.at[0], [](const TestType& u) { return u + TestType::one(); });
}

TEMPLATE_TEST_CASE("large fields have the right roots", "", user::goldilocks, user::p224, msm::curve::edwards25519,
                   msm::curve::secp256k1, msm::curve::bn254_g1, msm::curve::bls12_381_g1) {
  using F = prime_field<declared_modulus<TestType>::modulus>;
  check_roots<F>(40, [](const F& u) { return square(square(u)) * u + twice(F::one()); });
  // The error is then ζ^(q·2^i), so its logarithm has every count of low zeros.
  check_roots<F>(two_adic<F>::s + 2, [](const F& u) { return is_zero_vartime(u) ? two_adic<F>::zeta() : square(u); });
}

TEST_CASE("every ratio in a small GF(p^2) has the right root") {
  check_every_root_in_extension<quadratic_field<limbs<1>{11}>>();
  check_every_root_in_extension<quadratic_field<limbs<1>{7}, 3>>();
  check_every_root_in_extension<quadratic_field<limbs<1>{13}, -2>>();
  check_every_root_in_extension<quadratic_field<limbs<1>{17}, -5>>();
}

TEST_CASE("a constant exponent's chain gives the power") {
  CHECK((chains_give_powers<limbs<2>{0, 1}, limbs<2>{~limb{0}, ~limb{0}}, limbs<2>{0x7fff0ff0, ~limb{0} / 8},
                            limbs<2>{0x9e3779b8, 0xb97f4a7d}>()));
  // Windows alone would take over 300 products for this one.
  constexpr auto exponent = shift_right(declared_modulus<msm::curve::edwards25519>::modulus, 3);
  CHECK(chain_for<exponent>.products < 270);
}
