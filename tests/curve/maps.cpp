// The derived maps against their definitions, with an inversion for each division and the affine group law.
#include "support/catch.hpp"
#include "support/tiny_curves.hpp"
#include "support/toy_hash.hpp"
#include "support/user_curves.hpp"

using namespace msm::detail;

namespace {

template <class F>
bool same(const F& a, const F& b) {
  return is_zero_vartime(a - b);
}

template <class F>
F over(const F& a, const F& b) {
  return a * inverse_vartime(b);
}

// y² = x³ + cx² + ax + b. The identity is no point.
template <class F>
struct textbook {
  using point = std::optional<affine_point<F>>;
  F c, a, b, z;

  [[nodiscard]] F g(const F& x) const { return ((x + c) * x + a) * x + b; }

  [[nodiscard]] point lift(const F& x, bool odd) const {
    const std::optional<F> y = sqrt_vartime(g(x));
    if (!y) return {};
    return {{x, is_odd(*y).reveal() == odd ? *y : -*y}};
  }

  [[nodiscard]] point map(const F& u) const {
    const F one = F::one();
    const bool odd = is_odd(u).reveal();
    const F t = z * square(u);
    if (!is_zero_vartime(c)) {
      const F x = same(t, -one) ? -c : over(-c, one + t);
      return lift(x, true) ? lift(x, true) : lift(-x - c, false);
    }
    if (!is_zero_vartime(a * b)) {
      const F x = is_zero_vartime(t * t + t) ? over(b, z * a) : over(-b, a) * (one + over(one, t * t + t));
      return lift(x, odd) ? lift(x, odd) : lift(t * x, odd);
    }
    const F h = multiple<3>(z * z) + multiple<4>(a);
    const F w = square(u) * g(z);
    const F root = sqrt_vartime(-g(z) * h).value_or(F::zero());
    const F scale = over(one, one - w * w);
    const F offset = u * (one - w) * scale * (is_odd(root).reveal() ? -root : root);
    if (const point first = lift(-half(z) - offset, odd)) return first;
    if (const point second = lift(-half(z) + offset, odd)) return second;
    return lift(z - over(multiple<4>(g(z)), h) * square(square(one + w) * scale), odd);
  }

  [[nodiscard]] point add(const point& p, const point& q) const {
    if (!p || !q) return p ? p : q;
    if (same(p->x, q->x) && same(p->y, -q->y)) return {};
    const F slope = same(p->x, q->x) ? over((multiple<3>(p->x) + twice(c)) * p->x + a, twice(p->y))
                                     : over(q->y - p->y, q->x - p->x);
    const F x = square(slope) - c - p->x - q->x;
    return {{x, slope * (p->x - x) - p->y}};
  }
};

// On an Edwards curve the work is done on its Montgomery curve, divided by k.
template <class C, class F = typename curve_of<C>::field>
bool follows_definition(const F& z, const std::vector<F>& elements) {
  using curve = curve_of<C>;
  textbook<F> law{{}, {}, {}, z};
  F k = F::one();
  if constexpr (is_edwards<curve>) {
    k = over(multiple<4>(k), curve::a - curve::d);
    law.c = half(curve::a + curve::d);
    law.a = over(F::one(), square(k));
  } else {
    law.a = curve::a;
    law.b = curve::b;
  }
  typename textbook<F>::point sum;
  for (const F& u : elements) sum = law.add(sum, law.map(u));
  typename textbook<F>::point cleared;
  for (std::size_t i = bit_length_vartime(curve::cofactor); i-- > 0;) {
    cleared = law.add(cleared, cleared);
    if (bit_at(curve::cofactor, i) == 1) cleared = law.add(cleared, sum);
  }
  affine_point<F> expected = cleared.value_or(curve::identity);
  if (is_edwards<curve> && cleared) {
    expected = {over(cleared->x, cleared->y), over(k * cleared->x - F::one(), k * cleared->x + F::one())};
  }
  const msm::point<C> found = to_point<C>(map_onto<C>()(elements));
  return same(access::held(found).x, expected.x) && same(access::held(found).y, expected.y);
}

template <class F>
std::vector<F> all_elements() {
  std::vector<F> all;
  if constexpr (over_extension<F>) {
    for (const auto& re : all_elements<subfield<F>>()) {
      for (const auto& im : all_elements<subfield<F>>()) all.push_back(from_parts<F>(re, im));
    }
  } else {
    for (limb i = 0; i < F::form::modulus.at[0]; ++i) all.push_back(from_integer<F>({i}));
  }
  return all;
}

// Each z was found apart from the library, by trying the RFC's conditions in Python.
template <class C, class Literal = std::string_view>
std::size_t wrong_of_all_pairs(const std::type_identity_t<Literal>& z_text) {
  using F = typename curve_of<C>::field;
  const F z = element_from<F>(z_text);
  const std::vector<F> all = all_elements<F>();
  std::size_t wrong = 0;
  for (const F& u : all) {
    wrong += !follows_definition<C>(z, {u});
    for (const F& v : all) wrong += !follows_definition<C>(z, {u, v});
  }
  return wrong;
}

// Where a map divides by 0, u² is −1/z or ±1/g(z).
template <class C, class Literal = std::string_view>
std::size_t wrong_of_samples(const std::type_identity_t<Literal>& z_text) {
  using curve = curve_of<C>;
  using F = typename curve::field;
  const F z = element_from<F>(z_text);
  std::vector<F> samples{F::zero(), F::one(), -F::one(), curve::generator.x, curve::generator.y};
  std::vector<F> divisors{-z};
  if constexpr (is_weierstrass<curve>) divisors = {-z, curve::y_squared(z), -curve::y_squared(z)};
  for (const F& divisor : divisors) {
    if (const auto u = sqrt_vartime(F::one(), divisor)) samples.push_back(*u);
  }
  std::size_t wrong = 0;
  for (const F& u : samples) {
    wrong += !follows_definition<C>(z, {u});
    for (const F& v : {u, -u, square(u) + z}) wrong += !follows_definition<C>(z, {u, v});
  }
  return wrong;
}

// Elligator 2 does not apply, since a = −d.
struct even_edwards {
  using model = msm::model::edwards;
  static constexpr std::string_view p = "43", a = "1", d = "-1", gx = "18", gy = "24", order = "11", cofactor = "4";
};

struct quadratic_weierstrass {
  using model = msm::model::weierstrass_fp2;
  static constexpr std::string_view p = "13", non_residue = "-2", order = "181", cofactor = "1";
  static constexpr literal_pair a{"1", "1"}, b{"2", "3"}, gx{"0", "0"}, gy{"10", "6"};
};

struct quadratic_twist : quadratic_weierstrass {
  static constexpr std::string_view order = "193";
  static constexpr literal_pair a{"0", "0"}, b{"2", "5"}, gx{"4", "0"}, gy{"9", "1"};
};

}  // namespace

TEST_CASE("every pair of elements of a tiny field is mapped as RFC 9380 defines") {
  CHECK(wrong_of_all_pairs<tiny::order7>("11") == 0);
  CHECK(wrong_of_all_pairs<tiny::full_two_torsion>("11") == 0);
  CHECK(wrong_of_all_pairs<tiny::through_origin>("2") == 0);
  CHECK(wrong_of_all_pairs<tiny::complete_edwards>("2") == 0);
  CHECK(wrong_of_all_pairs<tiny::incomplete_edwards>("-1") == 0);
  CHECK(wrong_of_all_pairs<even_edwards>("2") == 0);
  CHECK(wrong_of_all_pairs<tiny::quadratic_edwards, literal_pair>({"2", "1"}) == 0);
  CHECK(wrong_of_all_pairs<quadratic_weierstrass, literal_pair>({"2", "1"}) == 0);
  CHECK(wrong_of_all_pairs<quadratic_twist, literal_pair>({"-1", "0"}) == 0);
}

TEST_CASE("exceptional and ordinary elements of large fields are mapped as RFC 9380 defines") {
  using namespace msm::curve;
  CHECK(wrong_of_samples<brainpool_p256r1>("-2") == 0);
  CHECK(wrong_of_samples<user::p224>("31") == 0);
  CHECK(wrong_of_samples<bls12_377_g1>("1") == 0);
  CHECK(wrong_of_samples<bandersnatch>("5") == 0);
  CHECK(wrong_of_samples<fourq, literal_pair>({"2", "1"}) == 0);
}

TEST_CASE("a curve too small to have a map says so") {
  CHECK_THROWS_WITH(msm::hash_to_curve<tiny::order13>(test::toy_hash{}, "message", "domain"),
                    "msm: RFC 9380 has no map to this curve: no candidate for its constant Z meets the conditions");
}
