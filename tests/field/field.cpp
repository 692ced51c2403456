// Every form and kernel against Boost.Multiprecision.
#include <boost/multiprecision/cpp_int.hpp>

#include "support/catch.hpp"
#include "support/moduli.hpp"
#include "support/random.hpp"
#include "support/user_curves.hpp"

namespace {

using namespace msm::detail;
using big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

// Boost is slow to compile, so the work with it is kept out of the templates.
using words = std::vector<limb>;

template <std::size_t N>
words words_of(const limbs<N>& x) {
  return {std::begin(x.at), std::end(x.at)};
}

[[gnu::noinline]] big to_big(const words& x) {
  big number;
  for (std::size_t i = x.size(); i-- > 0;) (number <<= limb_bits) |= x[i];
  return number;
}

big modulo(const big& x, const big& p) { return (x % p + p) % p; }

// A field element as the library holds it, and as the library converts it.
struct seen {
  words held, converted;

  template <over_prime F>
  [[gnu::noinline]] seen(const F& x) : held{words_of(x.held)}, converted{words_of(to_integer(x))} {}
};

class oracle {
 public:
  template <class Form>
  explicit oracle(Form /*form*/) : oracle{words_of(Form::modulus), Form::scaled} {
    if constexpr (Form::traits.has_range) end_ = to_big(words_of(Form::range));
    if constexpr (Form::largest_cheap_factor != 0) shift_end_to_the_top();
  }

  [[nodiscard]] const big& p() const { return p_; }

  // Held values up to the largest that the form allows, which may be far above p: the edges, then random ones.
  template <class F>
  [[nodiscard]] std::vector<F> samples(std::size_t count) const {
    std::vector<F> all;
    for (const words& x : sample_words(count)) std::ranges::copy(x, all.emplace_back().held.at);
    return all;
  }

  [[gnu::noinline]] void check_unary(const seen& a, bool zero, limb factor, const std::vector<seen>& results) const {
    const big x = of(a);
    REQUIRE(zero == (x == 0));
    compare(results, {-x, x * x, x * factor, x, (x % 2 == 0 ? x : x + p_) / 2});
  }

  [[gnu::noinline]] void check_binary(const seen& a, const seen& b, const std::vector<seen>& results) const {
    const big x = of(a);
    const big y = of(b);
    compare(results, {x + y, x - y, x * y, (x + y) * (x - y), x * x - y * y, x * x - x * y});
  }

  [[gnu::noinline]] void check_inverses(const seen& a, const std::vector<seen>& results) const {
    for (const seen& inverted : results) REQUIRE((of(a) == 0 ? of(inverted) == 0 : of(a) * of(inverted) % p_ == 1));
  }

  [[nodiscard]] [[gnu::noinline]] bool is_square(const seen& a) const { return powm(of(a), p_ / 2, p_) <= 1; }

  // The parts of (a + bu)(c + du), of (a + bu)², and of the first less (c + du)²; and the norm of a + bu.
  [[gnu::noinline]] void check_quadratic(int beta, const std::vector<seen>& parts,
                                         const std::vector<seen>& results) const {
    const big a = of(parts[0]);
    const big b = of(parts[1]);
    const big c = of(parts[2]);
    const big d = of(parts[3]);
    compare(results, {a * c + beta * b * d, a * d + b * c, a * a + beta * b * b, 2 * a * b,
                      (a - c) * c + beta * (b - d) * d, a * d + b * c - 2 * c * d, a * a - beta * b * b});
  }

 private:
  [[gnu::noinline]] oracle(const words& modulus, bool scaled)
      : size_{modulus.size()},
        p_{to_big(modulus)},
        end_{p_ + 1},
        unit_{scaled ? powm(big{1} << size_ * limb_bits, p_ - 2, p_) : big{1}} {}

  [[gnu::noinline]] void shift_end_to_the_top() { end_ = p_ << (size_ * limb_bits - msb(p_) - 1); }

  [[nodiscard]] [[gnu::noinline]] big of(const seen& x) const { return to_big(x.held) * unit_ % p_; }

  void compare(const std::vector<seen>& results, const std::vector<big>& expected) const {
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const big wanted = modulo(expected[i], p_);
      if (of(results.at(i)) != wanted || to_big(results[i].converted) != wanted || to_big(results[i].held) >= end_) {
        FAIL("result " << i << " is held as " << to_big(results[i].held) << " and should be " << wanted);
      }
    }
  }

  [[nodiscard]] [[gnu::noinline]] std::vector<words> sample_words(std::size_t count) const {
    std::vector<words> all;
    const auto add = [&](const big& x) {
      export_bits(modulo(x, end_), std::back_inserter(all.emplace_back()), limb_bits, false);
    };
    for (const big& edge : {big{0}, p_, p_ / 2, end_ / 2, big{1} << msb(p_)}) {
      for (int offset = -2; offset <= 2; ++offset) add(edge + offset);
    }
    test::seeded_rng rng;
    for (words x(size_); all.size() < count; add(to_big(x))) {
      for (limb& word : x) word = static_cast<limb>(all.size() % 3 == 0 ? rng.word() : rng.dense_word());
    }
    return all;
  }

  std::size_t size_;
  big p_, end_, unit_;
};

template <class F>
void check_arithmetic(const oracle& boost) {
  // Each inlined sum takes long to compile, so there are few.
  constexpr limb factor = F::form::largest_cheap_factor != 0 ? 121666 : 3;
  const std::vector<F> all = boost.samples<F>(120);
  for (const F& a : all) {
    boost.check_unary(a, is_zero(a).reveal(), factor,
                      {-a, square(a), multiple<factor>(a), from_integer<F>(to_integer(a)), half(a)});
    REQUIRE(is_zero_vartime(a) == is_zero(a).reveal());
    for (const F& b : all) {
      const F sum = a + b;
      const F difference = a - b;
      F fused[2];
      called_products<F>::difference(fused[0], a, a, b);
      called_products<F>::difference(fused[1], a, a, a, b);
      boost.check_binary(a, b, {sum, difference, a * b, sum * difference, fused[0], fused[1]});
    }
  }
}

template <class F>
void check_inverses_and_roots(const oracle& boost) {
  const std::vector<F> all = boost.samples<F>(1000);
  std::vector<F> batch(all.size());
  invert_each(
      all.size(), [&](std::size_t i) { return all[i]; }, [&](std::size_t i) -> F& { return batch[i]; },
      [&](std::size_t i, const F& inverted) { batch[i] = inverted; });
  for (std::size_t i = 0; i < all.size(); ++i) {
    boost.check_inverses(all[i], {inverse(all[i]), inverse_vartime(all[i]), batch[i]});
  }
  for (const F& a : std::span{all}.first(60)) {
    const auto root = sqrt_vartime(a);
    REQUIRE((root ? is_equal(square(*root), a).reveal() : !boost.is_square(a)));
  }
}

}  // namespace

using namespace msm::curve;
using namespace user;

TEMPLATE_TEST_CASE("prime fields agree with Boost", "", tiny_prime, mersenne61, full_word, goldilocks, mersenne89,
                   fourq, secp128r2, poly1305, p192, p224, bn254_g1, edwards25519, secp256k1, p256, brainpool_p256r1,
                   brainpool_p320r1, bls12_381_g1, p384, curve41417, edwards448, below_512, p521, supersingular576) {
  using F = prime_field<declared_modulus<TestType>::modulus>;
  const oracle boost{typename F::form{}};
  REQUIRE(boost.p() == big{std::string{TestType::p}});
  check_arithmetic<F>(boost);
  check_inverses_and_roots<F>(boost);
}

// Inputs almost never give several such matrices in a row, and only they reach the ends of the range.
TEST_CASE("a division stays in range under the largest matrices") {
  constexpr auto modulus = declared_modulus<p256>::modulus;
  constexpr signed_limb unit = signed_limb{1} << divstep_batch;
  using state = divstep_state<256 / divstep_batch + 1>;
  const big p = to_big(words_of(modulus));
  const big per_unit = powm(big{unit}, p - 2, p);
  state::digits digits;
  state::split(digits, modulus);
  // With f = g = p and rows that sum to the unit, only d and e change.
  for (const signed_limb u : {signed_limb{1}, unit / 3, unit - 1}) {
    state division{digits, shift_right(modulus, 1), modulus};
    big d = 0;
    big e = p / 2;
    for (int round = 0; round < 50; ++round) {
      division.apply({u, unit - u, u - 1, unit - u + 1}, digits, negated_inverse(modulus.at[0]));
      const big next_d = (u * d + (unit - u) * e) * per_unit % p;
      e = ((u - 1) * d + (unit - u + 1) * e) * per_unit % p;
      d = next_d;
      REQUIRE(to_big(words_of(state{division}.result<modulus.size>(digits))) == d);
    }
  }
}

namespace {

template <class C, int NonResidue>
using quadratic = quadratic_field<declared_modulus<C>::modulus, NonResidue>;

// Montgomery's form with no spare bit, with two and with three; the other two forms; and each sign of u².
using quadratic_fields =
    std::tuple<quadratic<tiny_prime, -1>, quadratic<fourq, -1>, quadratic<p256, -1>, quadratic<p256, 3>,
               quadratic<bn254_g1, -1>, quadratic<bn254_g1, 3>, quadratic<bls12_381_g1, -1>,
               quadratic<msm::curve::bls12_377_g1, -5>, quadratic<fourq, 3>, quadratic<secp256k1, 3>>;

}  // namespace

TEMPLATE_LIST_TEST_CASE("quadratic fields agree with Boost", "", quadratic_fields) {
  using F = TestType;
  using base = subfield<F>;
  const oracle boost{typename base::form{}};
  REQUIRE(!boost.is_square(plus_non_residue_times<non_residue_of<F>>(base::zero(), base::one())));
  const std::vector<base> parts = boost.samples<base>(40);
  test::seeded_rng rng;
  for (const base& a : parts) {
    for (const base& b : parts) {
      // Equal operands meet each edge with itself.
      const bool is_equal_pair = rng.word() % 4 == 0;
      const base c = is_equal_pair ? a : parts[rng.word() % parts.size()];
      const base d = is_equal_pair ? b : parts[rng.word() % parts.size()];
      const F x = from_parts<F>(a, b);
      const F y = from_parts<F>(c, d);
      const F xy = x * y;
      const F xx = square(x);
      F gap;
      called_products<F>::difference(gap, x, y, y);
      boost.check_quadratic(non_residue_of<F>, {a, b, c, d},
                            {real_part(xy), imaginary_part(xy), real_part(xx), imaginary_part(xx), real_part(gap),
                             imaginary_part(gap), norm(x)});
      REQUIRE(is_equal(x * inverse(x), is_zero(x).reveal() ? x : x.one()).reveal());
      REQUIRE(is_equal(inverse(x), inverse_vartime(x)).reveal());
    }
  }
}

TEMPLATE_TEST_CASE("scalars agree with Boost", "", stand_in_curve, secp160k1, fourq, secp256k1, bls12_381_g1, p521) {
  using scalar = msm::scalar<TestType>;
  const big n{std::string{TestType::order}};
  const auto of = [](const scalar& k) { return big{"0x" + k.to_hex()}; };
  test::seeded_rng rng;
  scalar previous{-1};
  for (std::size_t size = 0; size < 200; ++size) {
    std::vector<std::uint8_t> bytes(size);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(size % 2 == 0 ? rng.word() : rng.dense_word());
    big forward;
    big backward;
    for (std::size_t i = 0; i < size; ++i) {
      forward = forward * 256 + bytes[i];
      backward = backward * 256 + bytes[size - 1 - i];
    }
    const scalar k = scalar::reduce(bytes, std::endian::big);
    REQUIRE(of(k) == forward % n);
    REQUIRE(of(scalar::reduce(bytes, std::endian::little)) == backward % n);
    REQUIRE(of(scalar::from_digest(bytes)) == (forward >> (8 * size - minimum(8 * size, scalar::bits))) % n);
    REQUIRE(of(k + previous) == (of(k) + of(previous)) % n);
    REQUIRE(of(k - previous) == modulo(of(k) - of(previous), n));
    REQUIRE(of(k * previous) == of(k) * of(previous) % n);
    REQUIRE(of(-k) == modulo(-of(k), n));
    REQUIRE(of(k.inverse()) == powm(of(k), n - 2, n));
    REQUIRE(k.inverse_vartime() == k.inverse());
    previous = k;
  }
  REQUIRE(of(scalar{INT64_MIN}) == modulo(big{INT64_MIN}, n));
  REQUIRE(of(scalar{UINT64_MAX}) == big{UINT64_MAX} % n);
  REQUIRE(of(scalar{std::int8_t{-128}}) == modulo(big{-128}, n));
}
