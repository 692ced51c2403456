// The checks on a declared curve that cost too much for compile time.
#pragma once

#include <msm/curve/frames.hpp>
#include <msm/curve/subgroup.hpp>
#include <msm/curve/traits.hpp>
#include <msm/field/primality.hpp>

namespace msm::inline MSM_ABI {

// True if the curve passed; otherwise message() names the first fault.
class [[nodiscard]] curve_report {
 public:
  constexpr curve_report() = default;
  constexpr explicit curve_report(const char* fault) : fault_{fault} {}

  constexpr operator bool() const { return fault_ == nullptr; }
  [[nodiscard]] constexpr const char* message() const {
    return fault_ == nullptr ? "the curve passes every check" : fault_;
  }

 private:
  const char* fault_ = nullptr;
};

namespace detail {

// A Koblitz curve has 2^m + 1 − t[m] points, where t[0] = 2, t[1] = μ and t[k + 1] = μ·t[k] − 2·t[k − 1].
template <is_koblitz Curve>
bool has_declared_cofactor_vartime() {
  using number = limbs<limbs_for(Curve::degree + 2)>;
  number before{2};
  number t = widen<number::size>(Curve::mu);
  for (std::size_t k = 1; k < Curve::degree; ++k)
    before = std::exchange(t, (Curve::mu == 1 ? t : -t) - before - before);
  const number count = slice<number::size>(Curve::field_size) + number{1} - t;
  return compare_vartime(count, slice<number::size>(wide_product(Curve::order, Curve::cofactor))) == 0;
}

// On other curves, the cofactor must take each of some points into the subgroup.
template <group G>
bool clears_cofactor_vartime() {
  using curve = typename G::curve;
  using F = typename curve::field;
  typename curve::affine p = curve::generator;
  for (int tries = 0; tries < 32; ++tries) {
    F& known = is_weierstrass<curve> ? p.x : p.y;
    known += F::one();
    std::optional<F> root;
    if constexpr (is_weierstrass<curve>) {
      root = sqrt_vartime(curve::y_squared(known));
    } else {
      const fraction<F> xx = curve::x_squared(known);
      root = sqrt_vartime(xx.numerator, xx.denominator);
    }
    if (!root) continue;
    (is_weierstrass<curve> ? p.y : p.x) = *root;
    const auto cleared = times_cofactor<G>(G::from_affine(p));
    if (!is_same_point<G>(times_constant<G>(cleared, curve::order), G::identity()).reveal()) return false;
  }
  return true;
}

// The first fault, or null. Each prime gets this many rounds of Miller–Rabin.
template <class C>
const char* first_fault_vartime(int rounds) {
  using curve = curve_of<C>;
  if constexpr (is_koblitz<curve>) {
    if (!is_irreducible_vartime<typename curve::field>()) return "the polynomial is not irreducible";
  } else {
    if (!is_probable_prime_vartime<curve::modulus>(rounds)) return "p is not prime";
  }
  if (!is_probable_prime_vartime<curve::order>(rounds)) return "the order is not prime";
  if (curve::is_identity(curve::generator).reveal()) return "the generator is the identity";
  if (!is_killed_by_order<complete_group<C>>(curve::generator).reveal()) {
    return "the generator does not have the declared order";
  }
  // Hasse's bound leaves only one cofactor, unless the order is below 4√q.
  if constexpr (2 * curve::order_bits < bit_length_vartime(curve::field_size) + 6) {
    if constexpr (is_koblitz<curve>) {
      if (!has_declared_cofactor_vartime<curve>()) return "the cofactor is wrong";
    } else {
      if (!clears_cofactor_vartime<complete_group<C>>()) return "the cofactor is wrong";
    }
  }
  return nullptr;
}

// A named curve skips the checks. `trusted` must name C itself, so a derived struct with other numbers does not.
template <class C>
concept trusted_curve = std::same_as<typename C::trusted, C>;

template <class C>
inline constinit bool has_passed_checks = false;

// Threads that arrive together may each run this. It takes no lock, which bare metal may lack.
template <class C>
[[gnu::cold]] MSM_NOINLINE void check_at_first_use() {
  // This check is for typing mistakes, not crafted pseudoprimes, so a few rounds are enough.
  if (const char* fault = first_fault_vartime<C>(4)) {
    constexpr std::string_view context = "msm: the curve is wrongly declared: ";
    char text[96]{};
    context.copy(text, context.size());
    std::string_view{fault}.copy(text + context.size(), sizeof text - context.size() - 1);
    fail(text);
  }
  __atomic_store_n(&has_passed_checks<C>, true, __ATOMIC_RELAXED);
}

// Every call that computes on a curve starts here.
template <class C>
MSM_INLINE constexpr void require_sound() {
  if constexpr (!trusted_curve<C>) {
    if (!std::is_constant_evaluated() && !__atomic_load_n(&has_passed_checks<C>, __ATOMIC_RELAXED)) [[unlikely]] {
      check_at_first_use<C>();
    }
  }
}

// A call on the curve C whose operands may be secret.
template <class C, std::size_t StackBytes, class Job>
MSM_INLINE constexpr auto secret_call(Job job) {
  require_sound<C>();
  return on_cleared_stack<StackBytes>(job);
}

}  // namespace detail

// Tests that the numbers describe a group of prime order. It does not judge whether that group is secure.
template <class C>
curve_report check_curve() {
  return curve_report{detail::first_fault_vartime<C>(64)};
}

}  // namespace msm::inline MSM_ABI
