// Koblitz curves: every recoder on the known answers, every pair of points on toy curves, and bad input.
#include "support/random.hpp"
#include "support/vectors.hpp"

namespace {

using namespace msm::recoder;
using namespace msm::curve;
using msm::multiplier;

using rotating_dbns = tau_dbns_with<12, msm::frobenius::normal_basis>;
using rotating_jdbns = tau_jdbns_with<3, msm::frobenius::normal_basis>;

struct toy_plus {
  using model = msm::model::koblitz;
  static constexpr std::array polynomial{7, 1, 0};
  static constexpr std::string_view a = "1", gx = "3", gy = "86", order = "71", cofactor = "2";
};

struct toy_minus {
  using model = msm::model::koblitz;
  static constexpr std::array polynomial{7, 1, 0};
  static constexpr std::string_view a = "0", gx = "38", gy = "5", order = "29", cofactor = "4";
};

// The affine law over GF(2⁷), with (0, 0) for the identity.
struct textbook {
  using xy = std::array<std::uint8_t, 2>;
  unsigned a;

  static unsigned times(unsigned x, unsigned y) {
    unsigned product = 0;
    for (; y != 0; y /= 2, x = x << 1 ^ (x >= 64 ? 0x83 : 0)) product ^= y % 2 * x;
    return product;
  }

  static unsigned over(unsigned x, unsigned y) {
    unsigned quotient = 0;
    while (times(quotient, y) != x) ++quotient;
    return quotient;
  }

  [[nodiscard]] bool has(xy p) const { return times(p[1], p[0] ^ p[1]) == (times(times(p[0], p[0]), p[0] ^ a) ^ 1); }

  [[nodiscard]] xy add(xy p, xy q) const {
    if (p == xy{} || q == xy{}) return p == xy{} ? q : p;
    if (p[0] == q[0] && q[1] == (p[0] ^ p[1])) return {};
    const unsigned slope = p == q ? p[0] ^ over(p[1], p[0]) : over(p[1] ^ q[1], p[0] ^ q[0]);
    const unsigned x = times(slope, slope) ^ slope ^ p[0] ^ q[0] ^ a;
    return {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(times(slope, p[0] ^ x) ^ x ^ p[1])};
  }

  // p times 0 .. count − 1.
  [[nodiscard]] std::vector<xy> multiples(xy p, std::size_t count) const {
    std::vector<xy> all(1);
    while (all.size() < count) all.push_back(add(all.back(), p));
    return all;
  }

  [[nodiscard]] std::vector<xy> points() const {
    std::vector<xy> all(1);
    for (unsigned i = 0; i < 128 * 128; ++i) {
      if (const xy p{static_cast<std::uint8_t>(i / 128), static_cast<std::uint8_t>(i % 128)}; has(p)) all.push_back(p);
    }
    return all;
  }
};

template <class C>
msm::point<C> point_at(textbook::xy p) {
  return msm::point<C>::from_xy(std::span{p}.first(1), std::span{p}.last(1), msm::skip_subgroup_check).value();
}

template <class... Recoders, class K, class C>
bool all_give(const msm::point<C>& expected, const std::array<K, 2>& scalars,
              const std::array<msm::point<C>, 2>& points) {
  return ((multiplier<C, 2, Recoders>{points}.mul_vartime(scalars) == expected) && ...);
}

}  // namespace

TEMPLATE_TEST_CASE("every recoder gives the known sums on a Koblitz curve", "", k163, k233) {
  const test::known_answers<TestType> known{"k" + std::to_string(TestType::polynomial[0])};
  constexpr std::size_t any = std::dynamic_extent;
  test::check_method<any, tau_naf<2>>(known);
  test::check_method<2, tau_naf<3>>(known);
  test::check_method<2, tau_naf<4>>(known);
  test::check_method<1, tau_naf<6>>(known);
  test::check_method<1, tau_naf<7>>(known);
  test::check_method<any, tau_naf<8>>(known);
  test::check_method<2, tau_jsf>(known);
  test::check_method<2, tau_taubar>(known);
  test::check_method<any, tau_dbns>(known);
  test::check_method<1, tau_dbns_with<0, msm::frobenius::stored_pass>>(known);  // long enough to need two passes
  test::check_method<3, rotating_dbns>(known);
  test::check_method<2, tau_jdbns>(known);
  test::check_method<2, rotating_jdbns>(known);
  test::check_method<2, jsf>(known);
  test::check_method<2, wnaf<4>>(known);
  test::check_method<2, compact_window<5>>(known);
}

// That takes in P = ±Q, P = ±τQ, the identity, and the points of small order.
TEMPLATE_TEST_CASE("sums are right for every pair of points on a toy Koblitz curve", "", toy_plus, toy_minus) {
  using C = TestType;
  REQUIRE(msm::check_curve<C>());
  const textbook law{C::a == "1" ? 1U : 0U};
  const auto all = law.points();
  REQUIRE(all.size() == (law.a == 1 ? 142 : 116));
  test::seeded_rng rng;
  for (const auto& p : all) {
    const auto of_p = law.multiples(p, 256);
    for (const auto& q : all) {
      const std::array points{point_at<C>(p), point_at<C>(q)};
      const std::array k{msm::integer<8>::random(rng), msm::integer<8>{rng.word() % 32}};
      const auto expected = point_at<C>(law.add(of_p[k[0].words()[0]], law.multiples(q, k[1].words()[0] + 1).back()));
      if ((points[0] + points[1]).affine() != point_at<C>(law.add(p, q)) || msm::mul(k, points) != expected ||
          !all_give<dmul, tau_naf<5>, tau_jsf, tau_taubar, tau_dbns, tau_jdbns, rotating_jdbns, jbt>(expected, k,
                                                                                                     points)) {
        FAIL(points[0].to_hex() << " and " << points[1].to_hex() << " times " << k[0].to_hex() << " and "
                                << k[1].to_hex());
      }
    }
  }
}

TEMPLATE_TEST_CASE("decoding accepts a toy Koblitz curve's subgroup and nothing else", "", toy_plus, toy_minus) {
  using point = msm::point<TestType>;
  const textbook law{TestType::a == "1" ? 1U : 0U};
  const std::size_t order = std::stoul(std::string{TestType::order});
  std::size_t on_curve = 1;
  for (unsigned i = 0; i < 512; ++i) {
    const std::array bytes{static_cast<std::uint8_t>(2 + i / 256), static_cast<std::uint8_t>(i)};
    CAPTURE(i);
    if (const auto p = point::from_bytes(bytes, msm::skip_subgroup_check)) {
      ++on_curve;
      const textbook::xy xy{p->x()[0], p->y()[0]};
      REQUIRE((law.has(xy) && std::ranges::equal(p->to_bytes(), bytes)));
      const bool is_inside = law.multiples(xy, order + 1).back() == textbook::xy{};
      REQUIRE(point::from_bytes(bytes) == (is_inside ? p : msm::errc::not_in_subgroup));
    } else {
      REQUIRE(p.error() == (bytes[1] >= 128 || i == 256 ? msm::errc::not_canonical : msm::errc::not_on_curve));
    }
  }
  CHECK(on_curve == law.points().size());
}

TEST_CASE("cost_of counts the Frobenius map and its conjugate") {
  test::seeded_rng rng;
  const std::array points{test::random_point<k163>(rng), test::random_point<k163>(rng)};
  const std::array k{msm::scalar<k163>::random(rng), msm::scalar<k163>::random(rng)};
  using method = multiplier<k163, 2, tau_taubar>;
  const auto chain = method::recode(k);
  CHECK(method{points}.evaluate(chain) == msm::mul(k, points));
  const std::size_t additions = chain.terms().size() - 1;
  const auto [digit, a, b] = chain.terms().front();
  CHECK(msm::cost_of<method>(k, points).chain ==
        msm::operation_counts{additions, 0, 0, a, b, 8 * additions + 2UL * b, 5 * additions + 3UL * a + b, 0, 0});
  CHECK(msm::cost_of<multiplier<k163, 2, tau_naf<5>>>(k, points).table.additions == 14);
  CHECK(msm::cost_of<multiplier<k163, 2, rotating_dbns>>(k, points).chain.frobenius == 0);
  CHECK(msm::cost_of<multiplier<k163, 2, tau_dbns>>(k, points).chain.frobenius > 280);
}
