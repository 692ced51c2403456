// The Groth16 example's transform against Horner's rule, up to a length that threads share.
#include <cstdio>

#include "groth16/curves.hpp"
#include "groth16/ntt.hpp"

using scalar = groth16::bn254::scalar;

scalar value_at(const std::vector<scalar>& coefficients, const scalar& x) {
  scalar value;
  for (const scalar& coefficient : coefficients) value = value * x + coefficient;
  return value;
}

// The polynomial is 1 + 3X + … + (3X)^(n−1), which is (3^n − 1)/(3X − 1) wherever X^n = 1.
bool is_right(std::size_t n, unsigned threads) {
  const auto g = groth16::root_of_unity<scalar>(2 * n);
  std::vector<scalar> values = groth16::geometric_series<scalar>(3, g * g, n);
  for (scalar& value : values) value -= 1;
  msm::invert_each(values);
  const scalar numerator = scalar{3}.pow(n) - 1;
  for (scalar& value : values) value *= numerator;

  groth16::coset_transform<scalar>{g, n, threads}(values);
  std::vector<scalar> coefficients = groth16::geometric_series<scalar>(1, 3, n);
  std::ranges::reverse(coefficients);
  for (std::size_t i = 0; i < n; i += n / 16 + 1) {
    if (values[i] != value_at(coefficients, g.pow(2 * i + 1))) return false;
  }
  return true;
}

int main() {
  for (std::size_t n = 1; n <= 16384; n *= 2) {
    if (is_right(n, 3)) continue;
    std::printf("wrong for %zu values\n", n);
    return 1;
  }
  // 2^28 is the highest power of two that divides r − 1.
  return groth16::root_of_unity<scalar>(1U << 28) != 0 && groth16::root_of_unity<scalar>(1U << 29) == 0 ? 0 : 1;
}
