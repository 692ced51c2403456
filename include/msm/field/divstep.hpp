// Modular inversion by division steps (Bernstein and Yang, "Fast constant-time gcd computation and modular
// inversion"). From f = p and g = x, each step maps
//
//   (δ, f, g) → (1 − δ, g, (g − f)/2)          if δ > 0 and g is odd
//               (1 + δ, f, (g + (g mod 2)f)/2)  otherwise
//
// until g = 0 and f = ±1. A batch of steps reads only the low bits of f and g, and amounts to one matrix,
// which is then applied to the whole of (f, g), and modulo p to (d, e) with d·x ≡ f·k and e·x ≡ g·k.
#pragma once

#include <msm/field/arithmetic.hpp>

namespace msm::inline MSM_ABI::detail {

inline constexpr std::size_t divstep_batch = limb_bits == 64 ? 60 : 30;

// After s steps, 2^s·(f, g) has become (uf + vg, qf + rg). In each row the magnitudes sum to at most 2^s.
struct divstep_matrix {
  std::int64_t u, v, q, r;
};

// Steps ≤ 20 steps in constant time; zeta is −(δ + 1/2). Each row shares one word with its f or g: bits 0 to 19
// hold the number, and the fields at bits 20 and 42 the row, in fixed point, so that one shift halves all three.
template <int Steps>
MSM_INLINE constexpr divstep_matrix packed_divsteps(std::int64_t& zeta, std::uint64_t f, std::uint64_t g) {
  std::int64_t upper = (static_cast<std::int64_t>(f << 44) >> 44) + (std::int64_t{1} << (20 + Steps));
  std::int64_t lower = (static_cast<std::int64_t>(g << 44) >> 44) + (std::int64_t{1} << (42 + Steps));
  for (int step = 0; step < Steps; ++step) {
    const std::int64_t positive = opaque(zeta >> 63);
    const std::int64_t odd = opaque(-(lower & 1));
    const std::int64_t swap = positive & odd;
    const std::int64_t term = ((upper ^ positive) - positive) & odd;
    upper ^= (upper ^ lower) & swap;
    lower = (lower + term) >> 1;
    zeta = (zeta ^ swap) - 1;
  }
  // Half of each field's unit rounds away the signed fields below it.
  constexpr std::int64_t rounding = (std::int64_t{1} << 19) + (std::int64_t{1} << 41);
  const auto middle = [](std::int64_t row) { return ((row + (std::int64_t{1} << 19)) << 22) >> 42; };
  return {middle(upper), (upper + rounding) >> 42, middle(lower), (lower + rounding) >> 42};
}

constexpr divstep_matrix batch_of_divsteps(std::int64_t& zeta, std::uint64_t f, std::uint64_t g) {
  constexpr int steps = limb_bits == 64 ? 20 : 15;
  divstep_matrix all{1, 0, 0, 1};
  for (std::size_t done = 0; done < divstep_batch; done += steps) {
    const divstep_matrix m = packed_divsteps<steps>(zeta, f, g);
    const std::uint64_t next_f = static_cast<std::uint64_t>(m.u) * f + static_cast<std::uint64_t>(m.v) * g;
    g = (static_cast<std::uint64_t>(m.q) * f + static_cast<std::uint64_t>(m.r) * g) >> steps;
    f = next_f >> steps;
    all = {m.u * all.u + m.v * all.q, m.u * all.v + m.v * all.r, m.q * all.u + m.r * all.q, m.q * all.v + m.r * all.r};
  }
  return all;
}

// Here eta is −δ. Runs of halvings go in one shift, and up to six steps that cannot swap in one multiple of f.
constexpr divstep_matrix batch_of_divsteps_vartime(std::int64_t& eta, std::uint64_t f, std::uint64_t g) {
  divstep_matrix m{1, 0, 0, 1};
  for (int left = divstep_batch;;) {
    const int zeros = std::countr_zero(g | ~std::uint64_t{0} << left);
    g >>= zeros;
    m.u <<= zeros;
    m.v <<= zeros;
    eta -= zeros;
    left -= zeros;
    if (left == 0) return m;
    if (eta < 0) {
      eta = -eta;
      const std::uint64_t old_f = f;
      f = g;
      g = 0 - old_f;
      m = {m.q, m.r, -m.u, -m.v};
    }
    // f(f² − 2) ≡ −1/f (mod 64)
    const std::int64_t steps = eta < left ? eta + 1 : left;
    const std::uint64_t multiple = f * g * (f * f - 2) & (~std::uint64_t{0} >> (64 - steps)) & 63;
    g += f * multiple;
    m.q += m.u * static_cast<std::int64_t>(multiple);
    m.r += m.v * static_cast<std::int64_t>(multiple);
  }
}

template <auto P>
class divstep_inverter {
 public:
  using value = limbs<P.size>;

  // k/x mod p, or 0 for x = 0; both are below p. From δ = 1/2, ⌈(9437·bits + 1)/4096⌉ steps are always enough.
  static constexpr value divide(const value& k, const value& x) {
    divstep_inverter state{k, x};
    std::int64_t zeta = -1;
    for (std::size_t steps = 0; steps < bits * 9437 / 4096 + 2; steps += divstep_batch) {
      state.apply(batch_of_divsteps(zeta, static_cast<std::uint64_t>(state.f_.at[0]),
                                    static_cast<std::uint64_t>(state.g_.at[0])));
    }
    return state.result();
  }

  static constexpr value divide_vartime(const value& k, const value& x) {
    divstep_inverter state{k, x};
    for (std::int64_t eta = -1; !is_zero_vartime(state.g_);) {
      state.apply(batch_of_divsteps_vartime(eta, static_cast<std::uint64_t>(state.f_.at[0]),
                                            static_cast<std::uint64_t>(state.g_.at[0])));
    }
    return state.result();
  }

 private:
  static constexpr std::size_t bits = bit_length_vartime(P);
  static constexpr std::size_t count = bits / divstep_batch + 1;
  static constexpr limb digit_mask = (limb{1} << divstep_batch) - 1;

  // Digits in base 2^divstep_batch; only the last one is signed.
  struct digits {
    signed_limb at[count];
  };

  static constexpr digits to_digits(const value& x) {
    digits d{};
    MSM_UNROLL
    for (std::size_t i = 0; i < count; ++i)
      d.at[i] = static_cast<signed_limb>(bits_from(x, i * divstep_batch) & digit_mask);
    return d;
  }

  static constexpr bool is_zero_vartime(const digits& x) {
    signed_limb any = 0;
    for (const signed_limb digit : x.at) any |= digit;
    return any == 0;
  }

  static constexpr digits modulus = to_digits(P);

  MSM_INLINE static constexpr signed_limb sign_of(const digits& x) {
    return opaque(x.at[count - 1] >> (limb_bits - 1));
  }

  // (a·x + b·y + multiple·p)/2^divstep_batch, where the division is exact.
  MSM_INLINE static constexpr digits combine(signed_limb a, const digits& x, signed_limb b, const digits& y,
                                             signed_limb multiple) {
    digits result;
    signed_double_limb sum = 0;
    MSM_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      sum += signed_double_limb{a} * x.at[i] + signed_double_limb{b} * y.at[i] +
             signed_double_limb{multiple} * modulus.at[i];
      if (i > 0) result.at[i - 1] = static_cast<signed_limb>(static_cast<limb>(sum) & digit_mask);
      sum >>= divstep_batch;
    }
    result.at[count - 1] = static_cast<signed_limb>(sum);
    return result;
  }

  // (a·d + b·e)/2^divstep_batch mod p. Adding p to a negative d or e brings it into (−p, p); the multiple of p
  // that then makes the division exact is taken from (−2^divstep_batch, 0], so the result stays in (−2p, p).
  [[nodiscard]] MSM_INLINE constexpr digits combine_residues(signed_limb a, signed_limb b) const {
    const signed_limb lift = (a & sign_of(d_)) + (b & sign_of(e_));
    const limb low =
        static_cast<limb>(a) * static_cast<limb>(d_.at[0]) + static_cast<limb>(b) * static_cast<limb>(e_.at[0]);
    const limb excess = (static_cast<limb>(lift) - negated_inverse(P.at[0]) * low) & digit_mask;
    return combine(a, d_, b, e_, lift - static_cast<signed_limb>(excess));
  }

  constexpr divstep_inverter(const value& k, const value& x) : g_{to_digits(x)}, e_{to_digits(k)} {}

  MSM_NOINLINE constexpr void apply(const divstep_matrix& m) {
    const auto u = static_cast<signed_limb>(m.u);
    const auto v = static_cast<signed_limb>(m.v);
    const auto q = static_cast<signed_limb>(m.q);
    const auto r = static_cast<signed_limb>(m.r);
    const digits f = combine(u, f_, v, g_, 0);
    g_ = combine(q, f_, r, g_, 0);
    f_ = f;
    const digits d = combine_residues(u, v);
    e_ = combine_residues(q, r);
    d_ = d;
  }

  // ±x + p if x is negative, else ±x, with the carries settled.
  static constexpr digits lifted(digits x, signed_limb negate) {
    const signed_limb negative = sign_of(x);
    signed_limb carry = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const signed_limb digit = (((x.at[i] + (modulus.at[i] & negative)) ^ negate) - negate) + carry;
      carry = digit >> divstep_batch;
      x.at[i] = i + 1 < count ? static_cast<signed_limb>(static_cast<limb>(digit) & digit_mask) : digit;
    }
    return x;
  }

  // d·f, moved from (−2p, p) into [0, p).
  [[nodiscard]] constexpr value result() const {
    const digits d = lifted(lifted(d_, sign_of(f_)), 0);
    value x{};
    MSM_UNROLL
    for (std::size_t i = 0; i < count; ++i) merge_bits_at(x, i * divstep_batch, static_cast<limb>(d.at[i]));
    return x;
  }

  digits f_ = modulus;
  digits g_;
  digits d_{};
  digits e_;
};

}  // namespace msm::inline MSM_ABI::detail
