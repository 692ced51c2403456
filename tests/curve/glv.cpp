// Endomorphisms: the maps, the split of scalars, the adaptor, and subgroup checks.
#include <msm/boost.hpp>
#include <set>

#include "support/random.hpp"
#include "support/tiny_curves.hpp"
#include "support/user_curves.hpp"
#include "support/vectors.hpp"

namespace {

using namespace msm::recoder;
using namespace msm::curve;
using big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
using msm::multiplier;
using msm::detail::endomorphism_on;

template <std::size_t N>
big signed_value(const msm::detail::limbs<N>& x) {
  big value;
  import_bits(value, x.at, x.at + N, msm::detail::limb_bits, false);
  return is_negative(x).reveal() ? value - (big{1} << N * msm::detail::limb_bits) : value;
}

// What the images of a point are as multiples of it. FourQ's were found as the roots of −80 and 32 that agree.
template <class C>
std::vector<big> eigenvalues() {
  if constexpr (endomorphism_on<C>::dimension == 2) {
    return {1, signed_value(msm::detail::slice<endomorphism_on<C>::lambda.size + 1>(endomorphism_on<C>::lambda))};
  } else if constexpr (endomorphism_on<C>::acts_in_place) {
    // On the twist of a pairing, ψ acts as p.
    const big p{std::string{C::p}};
    return {1, p, p * p, p * p * p};
  } else {
    const big phi{"0x6d9069dc876c883c18f03c13d737624874f0b5e4daa9bcdf0e63ce8997864"};
    const big psi{"0x18c475353519268c4c2510ab53b51ecb3688ca09ef0e885dc7f2b7cdfd2a88"};
    return {1, phi, psi, phi * psi};
  }
}

struct lattice_oracle {
  big order;
  std::vector<big> lambdas;
  std::vector<std::vector<big>> basis;

  [[nodiscard]] big scalar_of(const std::vector<big>& parts) const {
    big sum;
    for (std::size_t j = 0; j < parts.size(); ++j) sum += parts[j] * lambdas[j];
    return (sum % order + order) % order;
  }

  // Scalars around Σ c[i]·basis[i]/2 for every c in −2 .. 2: the faces and corners of each way of rounding. The offsets
  // are a few units, and then up to 1/256 of the cell, which is as far as the rounding can be off.
  [[nodiscard]] std::vector<big> boundary_scalars(const big& centre) const {
    test::seeded_rng rng;
    const std::size_t ways = basis.size();
    std::vector<big> all{0, 1, order - 1, order / 2};
    for (std::size_t choice = 0; choice < (ways == 2 ? 25U * 200 : 625U * 12); ++choice) {
      std::vector<big> target(ways, choice % 3 == 0 ? centre : 0);
      for (std::size_t i = 0, rest = choice; i < ways; ++i, rest /= 5) {
        const int nudge = choice % 2 == 0 ? 0 : static_cast<int>(rng.word() % 33) - 16;
        for (std::size_t j = 0; j < ways; ++j) {
          target[j] += basis[i][j] * (2048 * (static_cast<int>(rest % 5) - 2) + nudge) / 4096;
        }
      }
      for (big& each : target) each += static_cast<int>(rng.word() % 5) - 2;
      all.push_back(scalar_of(target));
    }
    return all;
  }

  // The greatest magnitude among the parts.
  [[nodiscard]] big check(const big& k, const std::vector<big>& parts, std::size_t bits) const {
    big most;
    for (const big& part : parts) most = std::max(most, abs(part));
    if (scalar_of(parts) != k % order || most >> bits != 0) FAIL("k = " << k);
    return most;
  }
};

template <class Parts>
std::vector<big> values_of(const Parts& parts) {
  std::vector<big> values;
  values.reserve(parts.size());
  for (const auto& part : parts) values.push_back(signed_value(part));
  return values;
}

// A point of the whole curve, from a random compressed encoding.
template <class C>
msm::point<C> any_point(test::seeded_rng& rng) {
  const auto model = msm::point<C>::generator().to_bytes();
  for (std::vector<std::uint8_t> bytes{model.begin(), model.end()};;) {
    rng(std::span{bytes}.subspan(2, 8));
    if (const auto p = msm::point<C>::from_bytes(bytes, msm::skip_subgroup_check)) return *p;
  }
}

// By d-MUL, which neither reduces nor splits.
template <class C>
msm::projective<C> times(const big& k, const msm::point<C>& p) {
  return multiplier<C, 1, dmul>{p}.mul({msm::from_cpp_int<400>(k)});
}

template <class C>
bool is_accepted(const msm::projective<C>& p) {
  return msm::point<C>::from_bytes(p.affine().to_bytes()).has_value();
}

}  // namespace

TEST_CASE("the maps are found from a curve's numbers") {
  struct own_fourq : fourq {};
  STATIC_REQUIRE(endomorphism_on<own_fourq>::dimension == 4);
  STATIC_REQUIRE(endomorphism_on<pallas>::dimension == 2);
  STATIC_REQUIRE(endomorphism_on<tiny::order7>::dimension == 2);
  STATIC_REQUIRE(endomorphism_on<p256>::dimension == 1);
  STATIC_REQUIRE(endomorphism_on<user::supersingular576>::dimension == 1);
}

TEMPLATE_TEST_CASE("scalars split rightly at the lattice's boundaries", "", secp256k1, bls12_381_g1, bn254_g1, pallas,
                   user::secp160k1, fourq, bls12_381_g2, bn254_g2) {
  using C = TestType;
  using lattice = msm::detail::lattice<endomorphism_on<C>>;
  constexpr std::size_t bits = msm::scalar<C>::bits;
  lattice_oracle oracle{big{std::string{C::order}}, eigenvalues<C>(), {}};
  big widest;
  for (const auto& row : endomorphism_on<C>::basis) oracle.basis.push_back(values_of(row));
  for (std::size_t j = 0; j < oracle.basis.size(); ++j) {
    big sum;
    for (const auto& row : oracle.basis) sum += abs(row[j]);
    widest = std::max(widest, sum);
    REQUIRE(oracle.scalar_of(oracle.basis[j]) == 0);
  }

  big longest[3];
  std::vector<big> record_holders;
  for (const big& k : oracle.boundary_scalars(widest / 2 + widest / 256)) {
    const auto integer = msm::from_cpp_int<bits>(k);
    const auto odd = values_of(lattice::odd(integer));
    const auto non_negative = values_of(lattice::non_negative(integer));
    const big found[] = {oracle.check(k, values_of(lattice::shortest(integer)), lattice::shortest_bits),
                         oracle.check(k, odd, lattice::part_bits), oracle.check(k, non_negative, lattice::part_bits)};
    if (std::ranges::any_of(odd, [](const big& x) { return x % 2 == 0; }) || std::ranges::min(non_negative) < 0)
      FAIL(k);
    for (std::size_t i = 0; i < 3; ++i) {
      if (found[i] > longest[i]) record_holders.push_back(k);
      longest[i] = std::max(longest[i], found[i]);
    }
    const big longer = k + (oracle.order << 40) - oracle.order;
    std::ignore =
        oracle.check(longer, values_of(lattice::odd(msm::from_cpp_int<bits + 40>(longer))), lattice::part_bits);
  }
  // The longest parts that there are have been seen, to within 2%.
  CHECK(100 * longest[0] > 49 * widest);
  CHECK(100 * longest[1] > 98 * widest);
  CHECK(100 * longest[2] > 98 * widest);

  test::seeded_rng rng;
  const auto p = test::random_point<C>(rng);
  for (const big& k : record_holders) {
    const msm::scalar<C> scalar{msm::from_cpp_int<bits>(k)};
    REQUIRE(msm::mul(scalar, p) == times(k, p));
    REQUIRE(msm::mul_vartime(scalar, p) == times(k, p));
  }
}

TEST_CASE("every kind of recoder runs inside glv on secp256k1") {
  const test::known_answers<secp256k1> known{"secp256k1"};
  test::check_method<3, glv<dmul>>(known);
  test::check_method<2, glv<dmul>, msm::coords::xz>(known);
  test::check_method<1, glv<jbt>>(known);
  test::check_method<2, glv<naf>>(known);
  test::check_method<2, glv<fixed_window<3>>, msm::coords::projective>(known);
  test::check_method<std::dynamic_extent, glv<wnaf<2>>>(known);
  test::check_automatic(known);
}

TEST_CASE("every kind of recoder runs inside glv on FourQ") {
  const test::known_answers<fourq> known{"fourq"};
  test::check_method<2, glv<dmul>>(known);
  test::check_method<1, glv<dmul>, msm::coords::xz>(known);
  test::check_method<1, glv<binary>>(known);
  test::check_method<2, glv<fixed_window<3>>>(known);
  test::check_method<2, glv<wnaf<3>>, msm::coords::inverted>(known);
  test::check_automatic(known);
}

TEMPLATE_TEST_CASE("a split chain is recoded once and evaluated later", "", glv<jsf>, glv<wnaf<4>>) {
  using method = multiplier<secp256k1, 1, TestType>;
  test::seeded_rng rng;
  const auto k = msm::scalar<secp256k1>::random(rng);
  const auto p = test::random_point<secp256k1>(rng);
  CHECK(method{p}.evaluate(method::recode({k})) == msm::mul(k, p));
}

TEST_CASE("FourQ's subgroup check refuses every point with a part of small order") {
  test::seeded_rng rng;
  const big order{std::string{fourq::order}};
  const auto inside = test::random_point<fourq>(rng);
  std::set<std::string> seen;
  for (int tries = 0; tries < 20000 && seen.size() < 392; ++tries) {
    const auto small = times(order, any_point<fourq>(rng));
    if (!seen.insert(small.affine().to_hex()).second) continue;
    REQUIRE(is_accepted(small) == small.is_identity());
    REQUIRE(is_accepted(small + inside) == small.is_identity());
  }
  CHECK(seen.size() == 392);
}

TEST_CASE("BLS12-381's subgroup check refuses a part of each prime order in the cofactor") {
  using C = bls12_381_g1;
  test::seeded_rng rng;
  const big all = big{std::string{C::order}} * big{std::string{C::cofactor}};
  const auto inside = test::random_point<C>(rng);
  for (const int prime : {3, 11, 10177, 859267, 52437899}) {
    int refused = 0;
    for (int tries = 0; tries < 20; ++tries) {
      const auto small = times(all / prime / (prime == 3 ? 1 : prime), any_point<C>(rng));
      REQUIRE(times(prime, small.affine()).is_identity());
      REQUIRE(is_accepted(small) == small.is_identity());
      REQUIRE(is_accepted(small + inside) == small.is_identity());
      refused += small.is_identity() ? 0 : 1;
    }
    CHECK(refused > 0);
  }
}
