// Curves over GF(p²): the map ψ, the subgroup check, and every kind of method.
#include "support/exhaustive.hpp"
#include "support/long_sums.hpp"
#include "support/user_curves.hpp"
#include "support/vectors.hpp"

namespace {

using namespace msm::curve;
using namespace msm::recoder;
using namespace tiny;
using msm::detail::endomorphism_on;
using oracle::number;
namespace coords = msm::coords;

// A point of the whole curve, from a random x.
template <class C>
oracle::xy any_point(test::seeded_rng& rng) {
  using arkworks = msm::encoding::arkworks;
  const auto model = msm::point<C>::generator().template to_bytes<arkworks>();
  for (std::vector<std::uint8_t> bytes{model.begin(), model.end()};;) {
    rng(std::span{bytes}.first(16));
    if (const auto p = msm::point<C>::template from_bytes<arkworks>(bytes, msm::skip_subgroup_check))
      return oracle::as_xy(*p);
  }
}

// Both the public check and the secret one.
template <class C>
void check_membership(const oracle::xy& q, bool expected) {
  const msm::point<C> p = oracle::as_point<C>(q);
  REQUIRE(p.is_in_subgroup() == expected);
  const auto decoded = msm::point<C>::from_xy(p.x(), p.y());
  REQUIRE((expected ? decoded.has_value() : decoded.error() == msm::errc::not_in_subgroup));
}

template <class C>
void check_parts_of_small_order(std::initializer_list<const char*> primes) {
  const oracle::curve& law = oracle::law<C>();
  test::seeded_rng rng;
  check_membership<C>(law.times(oracle::parsed(C::cofactor), any_point<C>(rng)), true);
  for (const char* text : primes) {
    CAPTURE(text);
    const number prime{text};
    number rest = law.order * oracle::parsed(C::cofactor);
    REQUIRE(rest % prime == 0);
    while (rest % prime == 0) rest /= prime;
    const oracle::xy small = law.times(rest, any_point<C>(rng));
    REQUIRE(small != law.identity());
    REQUIRE(law.times(prime, small) == law.identity());
    check_membership<C>(small, false);
    check_membership<C>(law.add(small, law.generator), false);
  }
}

}  // namespace

TEST_CASE("a curve over GF(p^2) splits as far as its numbers allow") {
  STATIC_REQUIRE(endomorphism_on<user::bls12_377_g2>::dimension == 4);
  STATIC_REQUIRE(endomorphism_on<even_twist13>::dimension == 4);
  STATIC_REQUIRE(endomorphism_on<cubic_twist13>::dimension == 2);
  STATIC_REQUIRE(endomorphism_on<quadratic17>::dimension == 1);
}

TEMPLATE_TEST_CASE("a named twist states the root that would be derived", "", bls12_381_g2, bn254_g2) {
  using curve = msm::detail::curve_of<TestType>;
  const auto sixth = divide_vartime(curve::modulus, decltype(curve::modulus){6}).quotient;
  CHECK(is_equal(msm::detail::twist_root<curve> * power_vartime(curve::b, sixth), curve::field::one()).reveal());
}

TEMPLATE_TEST_CASE("the powers of psi act as the powers of p", "", bls12_381_g2, bn254_g2, bn_twist13, bls_twist13) {
  const oracle::curve& law = oracle::law<TestType>();
  oracle::xy expected = law.generator;
  for (std::size_t power = 1; power < 4; ++power) {
    expected = law.times(law.modulus, expected);
    auto image = msm::point<TestType>::generator();
    endomorphism_on<TestType>::apply(msm::detail::access::held_for_writing(image), power);
    CHECK(oracle::as_xy(image) == expected);
  }
}

TEST_CASE("the subgroup check on G2 refuses a part of each prime order in the cofactor") {
  check_parts_of_small_order<bls12_381_g2>({"13", "23", "2713", "11953", "262069"});
  check_parts_of_small_order<bn254_g2>(
      {"10069", "5864401", "1875725156269", "197620364512881247228717050342013327560683201906968909"});
}

TEMPLATE_TEST_CASE("on a tiny twist the subgroup check is right for every point", "", quadratic17, bn_twist13,
                   bls_twist13, even_twist13, cubic_twist13) {
  REQUIRE(msm::check_curve<TestType>());
  const oracle::curve& law = oracle::law<TestType>();
  const point_set all = whole_curve<TestType>();
  REQUIRE(all.size() == law.order * oracle::parsed(TestType::cofactor));
  for (const oracle::xy& q : all) check_membership<TestType>(q, law.times(law.order, q) == law.identity());
}

// Scalars of 13 bits are long enough to be split.
TEMPLATE_TEST_CASE("on a tiny twist sums are right for every input", "", quadratic17, bls_twist13) {
  const cayley_table<TestType> group;
  const auto both_calls = [](const auto& points) {
    return [points](const auto& scalars) {
      const auto sum = msm::mul(scalars, points);
      if (msm::mul_vartime(scalars, points) != sum) FAIL("the two calls differ");
      return sum;
    };
  };
  check_every_input<1, 13>(group, both_calls);
  check_every_input<2, 4>(group, both_calls);
  check_every_input_of<2, 4, dmul>(group);
  check_every_input_of<2, 4, dmul, coords::xz>(group);
  if constexpr (endomorphism_on<TestType>::dimension == 4) {
    check_every_input_of<1, 13, glv<buckets<2>>>(group);
    check_every_input_of<2, 4, glv<dmul>>(group);
  }
}

TEST_CASE("every kind of recoder and coordinates runs on G2") {
  const test::known_answers<bn254_g2> known{"bn254_g2"};
  test::check_method<1, glv<dmul>, coords::xz>(known);
  test::check_method<1, glv<binary>>(known);
  test::check_method<2, glv<fixed_window<3>>, coords::projective>(known);
  test::check_method<std::dynamic_extent, glv<buckets<>>, coords::xyzz>(known);
  // This one takes two points, and so splits in two.
  test::check_method<1, glv<jbt>>(known);
  test::check_automatic(known);
}
