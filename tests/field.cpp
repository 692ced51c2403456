// Every form and kernel against Boost.Multiprecision.
#include <boost/multiprecision/cpp_int.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/user_curves.hpp"

namespace {

using namespace msm::detail;
using big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

// One limb; the ends of each form's range; every count of limbs that the kernels split differently.
struct tiny { static constexpr std::string_view p = "43"; };
struct mersenne61 { static constexpr std::string_view p = "0x1fffffffffffffff"; };
struct full_word { static constexpr std::string_view p = "0xffffffffffffffc5"; };
struct goldilocks { static constexpr std::string_view p = "0xffffffff00000001"; };
struct mersenne89 { static constexpr std::string_view p = "0x1ffffffffffffffffffffff"; };
struct poly1305 { static constexpr std::string_view p = "0x3fffffffffffffffffffffffffffffffb"; };
struct curve41417 {
  static constexpr std::string_view p =
      "0x3fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffef";
};
struct below_512 {
  static constexpr std::string_view p =
      "0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
      "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdc7";
};

template <std::size_t N>
big to_big(const limbs<N>& x) {
  big number;
  for (std::size_t i = N; i-- > 0;) (number <<= limb_bits) |= x.at[i];
  return number;
}

template <std::size_t N>
limbs<N> from_big(const big& number) {
  limbs<N> x{};
  export_bits(number, std::begin(x.at), limb_bits, false);
  return x;
}

big modulo(const big& x, const big& p) { return (x % p + p) % p; }

// Held values up to the largest that the form allows, which may be far above p: the edges, then random ones.
template <class F>
std::vector<F> samples(std::size_t count) {
  using form = typename F::form;
  const big p = to_big(form::modulus);
  big end = p + 1;
  if constexpr (requires { form::range; }) end = to_big(form::range);
  if constexpr (form::largest_cheap_factor != 0) end = p << (form::n * limb_bits - msb(p) - 1);

  std::vector<F> all;
  const auto add = [&](const big& x) { all.push_back({from_big<form::n>(modulo(x, end))}); };
  for (const big& edge : {big{0}, p, p / 2, end / 2, big{1} << msb(p)}) {
    for (int offset = -2; offset <= 2; ++offset) add(edge + offset);
  }
  test::seeded_rng rng;
  while (all.size() < count) {
    typename F::value x;
    for (limb& word : x.at) word = static_cast<limb>(all.size() % 3 == 0 ? rng.word() : rng.dense_word());
    add(to_big(x));
  }
  return all;
}

// What the elements of a prime field stand for, worked out without the library.
class meaning {
 public:
  template <class Form>
  explicit meaning(Form /*form*/)
      : p_{to_big(Form::modulus)}, unit_{Form::scaled ? powm(big{1} << Form::n * limb_bits, p_ - 2, p_) : big{1}} {}

  [[nodiscard]] const big& p() const { return p_; }
  template <class F>
  big operator()(const F& x) const {
    return to_big(x.held) * unit_ % p_;
  }

  template <class F>
  void expect(const char* operation, const F& result, const big& expected) const {
    compare(operation, (*this)(result), to_big(to_integer(result)), modulo(expected, p_));
  }

 private:
  static void compare(const char* operation, const big& held, const big& converted, const big& expected) {
    if (held != expected || converted != expected) FAIL(operation << ": " << held << " or " << converted << " for " << expected);
  }

  big p_, unit_;
};

template <class F>
void check_arithmetic() {
  const meaning of{typename F::form{}};
  const std::vector<F> all = samples<F>(120);
  for (const F& a : all) {
    const big x = of(a);
    of.expect("negation", -a, -x);
    of.expect("square", square(a), x * x);
    of.expect("small multiple", multiple<21>(a), x * 21);
    of.expect("larger multiple", multiple<121666>(a), x * 121666);
    of.expect("round trip", from_integer<F>(from_big<F::form::n>(x)), x);
    REQUIRE(is_zero(a).reveal() == (x == 0));
    for (const F& b : all) {
      const big y = of(b);
      of.expect("sum", a + b, x + y);
      of.expect("difference", a - b, x - y);
      of.expect("product", a * b, x * y);
      // Results must be in range as well as in the right class, or this goes wrong.
      of.expect("chain", (a * b - (a + b)) * ((a - b) + square(b)), (x * y - x - y) * (x - y + y * y));
    }
  }
}

template <class F>
void check_inverses_and_roots() {
  const meaning of{typename F::form{}};
  const std::vector<F> all = samples<F>(1000);
  std::vector<F> batch(all.size());
  invert_each(
      all.size(), [&](std::size_t i) { return all[i]; }, [&](std::size_t i) -> F& { return batch[i]; },
      [&](std::size_t i, const F& inverted) { batch[i] = inverted; });
  for (std::size_t i = 0; i < all.size(); ++i) {
    const big x = of(all[i]);
    const big inverted = of(inverse(all[i]));
    REQUIRE((x == 0 ? inverted == 0 : inverted * x % of.p() == 1));
    of.expect("vartime inverse", inverse_vartime(all[i]), inverted);
    of.expect("batch inverse", batch[i], inverted);
    if (i >= 60) continue;
    const auto root = sqrt_vartime(all[i]);
    REQUIRE(root.has_value() == (powm(x, of.p() / 2, of.p()) <= 1));
    if (root) of.expect("square root", square(*root), x);
  }
}

}  // namespace

using namespace msm::curve;
using namespace user;

TEMPLATE_TEST_CASE("prime fields agree with Boost", "", tiny, mersenne61, full_word, goldilocks, mersenne89, fourq,
                   secp128r2, poly1305, p192, p224, bn254_g1, edwards25519, secp256k1, p256, brainpool_p256r1,
                   brainpool_p320r1, bls12_381_g1, p384, curve41417, edwards448, below_512, p521, supersingular576) {
  using F = prime_field<declared_modulus<TestType>::modulus>;
  REQUIRE(to_big(F::form::modulus) == big{std::string{TestType::p}});
  check_arithmetic<F>();
  check_inverses_and_roots<F>();
}

TEMPLATE_TEST_CASE("quadratic fields agree with Boost", "", tiny, fourq, p256) {
  using base = prime_field<declared_modulus<TestType>::modulus>;
  const meaning of{typename base::form{}};
  const std::vector<base> parts = samples<base>(60);
  test::seeded_rng rng;
  for (const base& a : parts) {
    for (const base& b : parts) {
      const base c = parts[rng.word() % parts.size()];
      const base d = parts[rng.word() % parts.size()];
      const auto x = from_parts(a, b);
      const auto product = x * from_parts(c, d);
      of.expect("real product", real_part(product), of(a) * of(c) - of(b) * of(d));
      of.expect("imaginary product", imaginary_part(product), of(a) * of(d) + of(b) * of(c));
      of.expect("real square", real_part(square(x)), of(a) * of(a) - of(b) * of(b));
      of.expect("imaginary square", imaginary_part(square(x)), 2 * of(a) * of(b));
      REQUIRE(is_equal(x * inverse(x), is_zero(x).reveal() ? x : x.one()).reveal());
      REQUIRE(is_equal(inverse(x), inverse_vartime(x)).reveal());
      if (rng.word() % 8 != 0) continue;
      // An element is a square exactly if its norm is.
      const auto root = sqrt_vartime(x);
      REQUIRE(root.has_value() == (powm(of(a) * of(a) + of(b) * of(b), of.p() / 2, of.p()) <= 1));
      if (root) REQUIRE(is_equal(square(*root), x).reveal());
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
    REQUIRE(of(scalar::from_digest(bytes)) == (forward >> (8 * size - lesser(8 * size, scalar::bits))) % n);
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
