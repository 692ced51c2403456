// GF(2^m) as polynomials modulo f = z^m + r(z), for a sparse r.
//
// Values are any polynomials that fit `words` limbs. With B = z^limb_bits, B^words ≡ r·z^(spare bits), so each limb
// above those folds into lower ones by a product with that constant.
#pragma once

#include <msm/base/mask.hpp>
#include <msm/field/kernel/carryless.hpp>

namespace msm::inline MSM_ABI::detail {

// The exponents of f, falling. The last that is used is 0.
struct sparse_polynomial {
  std::size_t count;
  std::size_t exponents[5];
};

// z^M + z^K1 + z^K2 + z^K3 + 1, or the trinomial if K2 is 0.
template <std::size_t M, std::size_t K1, std::size_t K2 = 0, std::size_t K3 = 0>
struct binary_form {
  static constexpr sparse_polynomial polynomial{K2 == 0 ? 3 : 5, {M, K1, K2, K3, 0}};
  static constexpr std::size_t degree = polynomial.exponents[0];
  static constexpr std::size_t words = limbs_for(degree);
  // An even count, so that sums and products all move whole vector registers.
  static constexpr std::size_t n = words + words % 2;
  using value = limbs<n>;

  template <class Kernel>
  MSM_INLINE static constexpr void mul(value& r, const value& a, const value& b) {
    typename Kernel::pair columns[2 * words] = {};
    MSM_UNROLL
    for (std::size_t i = 0; i < words; ++i) {
      MSM_UNROLL
      for (std::size_t j = 0; j < words; ++j)
        columns[i + j] ^= Kernel::product(Kernel::load(a.at[i]), Kernel::load(b.at[j]));
    }
    reduce<Kernel>(r, columns);
  }

  template <class Kernel>
  MSM_INLINE static constexpr void square(value& r, const value& a) {
    typename Kernel::pair columns[2 * words] = {};
    MSM_UNROLL
    for (std::size_t i = 0; i < words; ++i) columns[2 * i] = Kernel::square(Kernel::load(a.at[i]));
    reduce<Kernel>(r, columns);
  }

  // The remainder of degree below m.
  MSM_INLINE static constexpr value canonical(value a) {
    if constexpr (folds_by_limbs) {
      const limb excess = bits_from(a, degree);
      a.at[words - 1] &= ~limb{0} >> spare;
      MSM_UNROLL
      for (std::size_t k = 1; k < polynomial.count; ++k) flip_bits_at(a, polynomial.exponents[k], excess);
    }
    return a;
  }

 private:
  static constexpr std::size_t spare = words * limb_bits - degree;
  // Otherwise a folded limb would land on itself, and values are reduced fully, a bit at a time.
  static constexpr bool folds_by_limbs = degree - polynomial.exponents[1] > limb_bits;

  template <std::size_t N>
  MSM_INLINE static constexpr void flip_bits_at(limbs<N>& x, std::size_t position, limb bits) {
    x.at[position / limb_bits] ^= bits << position % limb_bits;
    if (position % limb_bits != 0 && position / limb_bits + 1 < N) {
      x.at[position / limb_bits + 1] ^= bits >> (limb_bits - position % limb_bits);
    }
  }

  static constexpr value fold = [] {
    value constant{};
    for (std::size_t k = 1; k < polynomial.count; ++k) flip_bits_at(constant, polynomial.exponents[k] + spare, 1);
    return constant;
  }();

  // Column i has the weight B^i, and reaches into the limb above.
  template <class Kernel>
  MSM_INLINE static constexpr void reduce(value& r, typename Kernel::pair* columns) {
    using pair = typename Kernel::pair;
    const auto limb_at = [&](std::size_t i)
                             MSM_INLINE_LAMBDA { return Kernel::overlap(i > 0 ? columns[i - 1] : pair{}, columns[i]); };
    if constexpr (folds_by_limbs) {
      MSM_UNROLL
      for (std::size_t done = 0; done < words; ++done) {
        const std::size_t i = words - 1 - done;
        const auto top = limb_at(words + i);
        MSM_UNROLL
        for (std::size_t k = 0; k < words - 1; ++k) {
          if (fold.at[k] != 0) columns[i + k] ^= Kernel::sparse_product(top, fold.at[k]);
        }
      }
      MSM_UNROLL
      for (std::size_t i = 0; i < n; i += 2)
        Kernel::store(r.at + i, limb_at(i), i + 1 < words ? limb_at(i + 1) : typename Kernel::word{});
    } else {
      limbs<2 * n> t{};
      for (std::size_t i = 0; i < 2 * words; i += 2) Kernel::store(t.at + i, limb_at(i), limb_at(i + 1));
      for (std::size_t i = degree - 1; i-- > 0;) {
        const limb bit = bit_at(t, degree + i);
        for (std::size_t k = 0; k < polynomial.count; ++k) flip_bits_at(t, polynomial.exponents[k] + i, bit);
      }
      r = slice<n>(t);
    }
  }
};

}  // namespace msm::inline MSM_ABI::detail
