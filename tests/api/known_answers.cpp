// Every known answer for one curve. The build compiles this once for each curve and kernel.
#include "support/lanes.hpp"
#include "support/long_sums.hpp"
#include "support/user_curves.hpp"
#include "support/vectors.hpp"

namespace {

using namespace msm::curve;
using namespace user;
using C = MSM_CURVE;
using point = msm::point<C>;
using scalar = msm::scalar<C>;

const test::known_answers<C>& known() {
  static const test::known_answers<C> answers{MSM_CURVE_NAME};
  return answers;
}

// Koblitz curves have only the regular variant of d-MUL.
constexpr bool has_xz = msm::coords::xz::suits<msm::detail::curve_of<C>>;
using differential_coords = std::conditional_t<has_xz, msm::coords::xz, msm::automatic>;

template <std::size_t... D>
void check_both_variants() {
  (test::check_method<D, msm::recoder::dmul>(known()), ...);
  (test::check_method<D, msm::recoder::dmul, differential_coords>(known()), ...);
}

void check_known_sums(msm::lanes kind) {
  if (!msm::use_lanes(kind)) {
    test::report_skip("the processor or the build has no such lanes");
    return;
  }
  for (const auto& sum : known().sums) {
    CAPTURE(sum.name, sum.points.size());
    CHECK(msm::mul(sum.scalars, sum.points).affine().to_hex() == sum.expected);
    CHECK(msm::mul_vartime(sum.scalars, sum.points).affine().to_hex() == sum.expected);
  }
}

}  // namespace

TEST_CASE(MSM_CURVE_NAME ": mul and mul_vartime give the known sums") { check_known_sums(msm::lanes::none); }

#if defined(__x86_64__) && MSM_LIMB_BITS == 64 && !defined(MSM_PORTABLE) && !defined(MSM_NO_LANES)
TEST_CASE(MSM_CURVE_NAME ": the known sums hold with AVX2 lanes") { check_known_sums(msm::lanes::avx2); }
TEST_CASE(MSM_CURVE_NAME ": the known sums hold with IFMA lanes") { check_known_sums(msm::lanes::ifma); }
#endif

TEST_CASE(MSM_CURVE_NAME ": buckets give the sum that the logarithms do") {
  test::seeded_rng rng;
  test::long_sum<C> in{240, rng};
  for (std::size_t i = 1; i < 40; ++i) {
    in.scalars[i] = in.scalars[0];
    in.copy_point(i, 0, i % 3 == 0);
  }
  REQUIRE(msm::scratch_bytes<C>(in.points.size()) > 0);
  const auto expected = in.expected();
  test::for_each_kind_of_lanes([&] { CHECK(msm::mul_vartime(in.scalars, in.points) == expected); });
}

TEST_CASE(MSM_CURVE_NAME ": the known sums, repeated and shuffled into one long secret sum, give their total") {
  std::vector<std::pair<scalar, point>> terms;
  msm::projective<C> expected;
  for (const auto& sum : known().sums) {
    for (int repeat = 0; repeat < 2; ++repeat) {
      for (std::size_t i = 0; i < sum.points.size(); ++i) terms.emplace_back(sum.scalars[i], sum.points[i]);
      expected += point::from_hex(sum.expected, msm::skip_subgroup_check).value();
    }
  }
  test::seeded_rng rng;
  test::for_each_kind_of_lanes([&] {
    std::vector<scalar> scalars;
    std::vector<point> points;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      // The first terms stay in their order, so that related ones share a set.
      if (i > terms.size() / 2)
        std::swap(terms[i], terms[i + static_cast<std::size_t>(rng.word() % (terms.size() - i))]);
      scalars.push_back(terms[i].first);
      points.push_back(terms[i].second);
    }
    REQUIRE(msm::secret_scratch_bytes<C>(terms.size()) > 0);
    CHECK(msm::mul(scalars, points) == expected);
  });
}

TEST_CASE(MSM_CURVE_NAME ": bad encodings are refused with their cause") {
  for (const auto& [error, encoding] : known().rejects) {
    CAPTURE(error, encoding);
    CHECK(point::from_hex(encoding).error() == test::error_named(error));
  }
}

TEST_CASE(MSM_CURVE_NAME ": points and scalars survive every form of encoding") {
  test::seeded_rng rng;
  for (const point& p : {point::identity(), point::generator(), -point::generator(), test::random_point<C>(rng)}) {
    CHECK(point::from_bytes(p.to_bytes()).value() == p);
    CHECK(point::from_bytes(p.to_bytes(msm::form::uncompressed)).value() == p);
    CHECK(point::from_xy(p.x(), p.y()).value() == p);
  }
  for (const scalar& k : {scalar{}, scalar{-1}, scalar::random(rng)}) {
    CHECK(scalar::from_bytes(k.to_bytes()).value() == k);
    CHECK(scalar::from_hex(k.to_hex()).value() == k);
  }
}

TEST_CASE(MSM_CURVE_NAME ": check_curve passes") { CHECK(msm::check_curve<C>()); }

// The engines are the same on every kernel, and take most of the time to compile.
#ifdef MSM_PORTABLE
TEST_CASE(MSM_CURVE_NAME ": both variants of d-MUL give the known sums") { check_both_variants<2>(); }
#else
TEST_CASE(MSM_CURVE_NAME ": fixed bases and the generator's tables give the known sums") {
  test::for_each_kind_of_lanes([] {
    for (const auto& [name, expected, scalars, points] : known().sums) {
      CAPTURE(name, points.size());
      const msm::fixed_bases<C> table{points, msm::fixed_bases<C>::least_bytes(points.size()) * 40};
      CHECK(table.mul(scalars).affine().to_hex() == expected);
      CHECK(table.mul_vartime(scalars).affine().to_hex() == expected);
      if (points.empty()) continue;
      const auto first = msm::mul_generator(scalars.front());
      CHECK(first == msm::mul(scalars.front(), point::generator()));
      CHECK(msm::mul_generator_vartime(scalars.front(), scalars.back(), points.back()) ==
            first + msm::mul(scalars.back(), points.back()));
    }
  });
}

TEST_CASE(MSM_CURVE_NAME ": both variants of d-MUL give the known sums") { check_both_variants<1, 2, 3, 4>(); }

TEST_CASE(MSM_CURVE_NAME ": tripling gives the known sums") { test::check_method<2, msm::recoder::jbt>(known()); }

TEST_CASE(MSM_CURVE_NAME ": every k from -64 to 64 agrees with repeated addition") {
  const point g = point::generator();
  const msm::multiplier<C, 1, msm::recoder::dmul, differential_coords> differential{g};
  msm::projective<C> expected;
  for (int k = 0; k <= 64; ++k, expected += g) {
    CAPTURE(k);
    CHECK(msm::mul(k, g) == expected);
    CHECK(msm::mul(-k, g) == -expected);
    CHECK(msm::mul_vartime(k, g) == expected);
    CHECK(msm::mul_vartime(-k, g) == -expected);
    CHECK(msm::mul_generator(scalar{k}) == expected);
    CHECK(msm::mul_generator(scalar{-k}) == -expected);
    CHECK(differential.mul({k}) == expected);
    CHECK(differential.mul({-k}) == -expected);
  }
}
#endif
