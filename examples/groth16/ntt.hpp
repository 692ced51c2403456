// The number-theoretic transform, in constant time: its steps depend on the length alone.
#pragma once

#include <cstdint>
#include <span>

#include "parallel_for.hpp"

namespace groth16 {

// A root of unity whose order is this power of two, or 0 if there is none. A key's points belong to the roots that
// snarkjs takes: powers of the least non-residue, which is 5 on both curves.
template <class Scalar>
Scalar root_of_unity(std::uint64_t order) {
  // Where it divides r − 1, the quotient in the field is that of the integers.
  const Scalar root = Scalar{5}.pow(Scalar{-1} * Scalar{order}.inverse_vartime());
  return order == 1 || root.pow(order / 2) == -1 ? root : Scalar{};
}

// first, first·ratio, first·ratio², …
template <class Scalar>
std::vector<Scalar> geometric_series(const Scalar& first, const Scalar& ratio, std::size_t count) {
  std::vector<Scalar> terms(count, first);
  for (std::size_t i = 1; i < count; ++i) terms[i] = terms[i - 1] * ratio;
  return terms;
}

// With g of order 2n and ω = g², takes a polynomial of degree below n from its values at ω^i to those at g·ω^i.
template <class Scalar>
class coset_transform {
 public:
  coset_transform(const Scalar& g, std::size_t n, unsigned threads)
      : roots_{geometric_series<Scalar>(1, g * g, n / 2)},
        inverse_roots_{geometric_series<Scalar>(1, (g * g).inverse_vartime(), n / 2)},
        shifts_{geometric_series(Scalar{n}.inverse_vartime(), g, n)},
        threads_{threads} {
    for (std::size_t i = 0; i < n; ++i) {
      std::size_t reversed = 0;
      for (std::size_t bit = 1; bit < n; bit *= 2) reversed = 2 * reversed + ((i & bit) != 0 ? 1 : 0);
      if (i < reversed) std::swap(shifts_[i], shifts_[reversed]);
    }
  }

  // Gentleman–Sande butterflies give n times the coefficients, in bit-reversed order. Coefficient i is multiplied by
  // g^i/n, and Cooley–Tukey butterflies take that order back to values.
  void operator()(std::span<Scalar> values) const {
    const std::size_t n = values.size();
    for (std::size_t half = n / 2; half > 0; half /= 2) {
      layer(values, half, inverse_roots_, [](Scalar& x, Scalar& y, const Scalar& root) {
        const Scalar difference = x - y;
        x += y;
        y = difference * root;
      });
    }
    parallel_for(n, threads_, [&](std::size_t i) { values[i] *= shifts_[i]; });
    for (std::size_t half = 1; half < n; half *= 2) {
      layer(values, half, roots_, [](Scalar& x, Scalar& y, const Scalar& root) {
        const Scalar product = y * root;
        y = x - product;
        x += product;
      });
    }
  }

 private:
  // Pairs the two halves of each block of 2·half values.
  template <class Butterfly>
  void layer(std::span<Scalar> values, std::size_t half, const std::vector<Scalar>& roots, Butterfly butterfly) const {
    const std::size_t stride = roots.size() / half;
    parallel_for(roots.size(), threads_, [&](std::size_t pair) {
      const std::size_t offset = pair & (half - 1);
      const std::size_t low = 2 * pair - offset;
      butterfly(values[low], values[low + half], roots[offset * stride]);
    });
  }

  std::vector<Scalar> roots_, inverse_roots_, shifts_;
  unsigned threads_;
};

}  // namespace groth16
