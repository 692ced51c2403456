// The window engine: known answers, and every exception on small groups.
#include "support/exhaustive.hpp"
#include "support/long_sums.hpp"
#include "support/vectors.hpp"

namespace {

using namespace msm::recoder;
using namespace msm::curve;
using msm::multiplier;
namespace coords = msm::coords;

constexpr std::size_t any = std::dynamic_extent;

// Calls check(k, k·G) for every k below `end`.
template <class C, class Check>
void for_each_multiple(std::uint64_t end, Check check) {
  msm::projective<C> expected;
  for (std::uint64_t k = 0; k < end; ++k, expected += msm::point<C>::generator()) {
    if (!check(k, expected)) FAIL("k = " << k);
  }
  REQUIRE(expected == msm::mul(end, msm::point<C>::generator()));
}

}  // namespace

TEST_CASE("fixed windows give the known sums on P-256") {
  const test::known_answers<p256> known{"p256"};
  test::check_method<any, fixed_window<1>>(known);
  test::check_method<1, fixed_window<4>>(known);
  test::check_method<any, fixed_window<8>>(known);
  test::check_method<2, fixed_window<3>, coords::projective>(known);
  test::check_method<2, fixed_window<3>, coords::jacobian, msm::lookup::direct>(known);
  test::check_automatic(known);
}

TEST_CASE("fixed windows give the known sums on edwards25519") {
  const test::known_answers<edwards25519> known{"edwards25519"};
  test::check_method<any, fixed_window<1>>(known);
  test::check_method<any, fixed_window<6>>(known);
  test::check_method<2, fixed_window<3>, coords::inverted>(known);
  test::check_automatic(known);
}

TEST_CASE("masked additions are right for every input") {
  const tiny::cayley_table<tiny::order13> group;
  tiny::check_every_input_of<1, 4, fixed_window<2>, coords::masked_jacobian>(group);
  tiny::check_every_input_of<1, 7, fixed_window<2>, coords::masked_jacobian>(group);
  tiny::check_every_input_of<2, 4, fixed_window<2>, coords::masked_jacobian>(group);
  tiny::check_every_input_of<3, 2, fixed_window<1>, coords::masked_jacobian>(group);
  tiny::check_every_input_of<2, 5, fixed_window<1>, coords::masked_jacobian>(tiny::cayley_table<tiny::order7>{});
}

// Both orders are just above a power of 2, where the bound on unexceptional additions is tightest.
TEMPLATE_TEST_CASE_SIG("additions that skip the masks are right for every scalar", "", ((std::size_t W), W), 1, 2, 5) {
  using C = tiny::order1069;
  const multiplier<C, 1, fixed_window<W>> method{msm::point<C>::generator()};
  for_each_multiple<C>(1 << 14, [&](std::uint64_t k, const auto& expected) {
    return method.mul({msm::integer<14>{k}}) == expected && method.mul({k}) == expected;
  });
}

TEST_CASE("split windows are right for every scalar") {
  using C = tiny::order263083;
  const auto g = msm::point<C>::generator();
  STATIC_REQUIRE(msm::detail::is_worth_splitting<msm::detail::endomorphism_on<C>>(20));
  const multiplier<C, 1, glv<fixed_window<1>>> narrow{g};
  const multiplier<C, 1, glv<fixed_window<4>>> wide{g};
  const multiplier<C, 1, glv<wnaf<3>>> open{g};
  const multiplier<C, 1, glv<dmul>> ladder{g};
  for_each_multiple<C>(270000, [&](std::uint64_t k, const auto& expected) {
    const std::array scalar{msm::integer<20>{k}};
    return narrow.mul(scalar) == expected && wide.mul(scalar) == expected && open.mul_vartime(scalar) == expected &&
           ladder.mul(scalar) == expected;
  });
}

TEST_CASE("tables of every size are right for every scalar") {
  using C = tiny::order1069;
  for (const std::size_t entries : {1U, 2U, 3U, 5U, 8U, 12U, 16U, 40U, 400U}) {
    CAPTURE(entries);
    const msm::fixed_bases<C> table{{msm::point<C>::generator()}, msm::fixed_bases<C>::least_bytes(entries)};
    for_each_multiple<C>(1 << 13, [&](std::uint64_t k, const auto& expected) {
      return table.mul({k}) == expected && table.mul({msm::integer<13>{k}}) == expected &&
             table.mul_vartime({msm::integer<13>{k}}) == expected &&
             (k >= 32 || table.mul({msm::integer<5>{k}}) == expected);
    });
  }
}

// With 128 entries in a row, a piece has at most 128 points.
TEMPLATE_TEST_CASE("a dynamic multiplier is right across its pieces", "",
                   (multiplier<secp256k1, any, glv<fixed_window<8>>>),
                   (multiplier<edwards25519, any, fixed_window<8>>)) {
  using C = typename msm::detail::method_of<TestType>::curve_type;
  test::seeded_rng rng;
  test::long_sum<C> in{260, rng};
  in.points[129] = {};
  in.logarithms[129] = 0;
  const TestType method{in.points};
  CHECK(method.mul(in.scalars) == in.expected());
  std::vector<std::uint16_t> words(in.points.size());
  for (std::uint16_t& word : words) word = static_cast<std::uint16_t>(rng.word());
  CHECK(method.mul(words) == in.expected(words));
}

TEST_CASE("windows say what they hold, and whether they take secrets") {
  STATIC_REQUIRE(multiplier<p256, 3, fixed_window<5>>::stored_points == 48);
  STATIC_REQUIRE(multiplier<fourq, 2, glv<signed_columns>>::stored_points == 16);
  STATIC_REQUIRE(multiplier<secp256k1, 2, glv<wnaf<5>>>::stored_points == 32);
  STATIC_REQUIRE(multiplier<p256, any>::is_constant_time);
  STATIC_REQUIRE(multiplier<secp256k1, 2, glv<dmul>, coords::xz>::is_constant_time);
  STATIC_REQUIRE_FALSE(multiplier<secp256k1, 1, glv<jsf>>::is_constant_time);
  STATIC_REQUIRE_FALSE(multiplier<p256, 1, fixed_window<4>, coords::jacobian>::is_constant_time);
  STATIC_REQUIRE_FALSE(multiplier<p256, 1, msm::automatic, msm::automatic, msm::lookup::direct>::is_constant_time);

  // 26 windows on each of two parts, and no inversion.
  const msm::cost counts =
      msm::cost_of<multiplier<secp256k1, 1, glv<fixed_window<5>>>>({0}, {msm::point<secp256k1>::generator()});
  CHECK((counts.chain.additions == 51 && counts.chain.doublings == 125));
  CHECK((counts.table.additions == 15 && counts.table.doublings == 1 && counts.table.inversions == 0));
}
