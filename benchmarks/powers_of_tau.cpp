// Prints a prepared .ptau file on BN254, from which `snarkjs groth16 setup` makes a key of up to 2^POWER rows.
//
//   powers_of_tau POWER >file.ptau
//
// It is for timing only: this program knows τ. That lets it find each Lagrange point with one multiplication, where a
// ceremony needs transforms on points.
#include <cstdio>
#include <cstdlib>

#include "../examples/groth16/curves.hpp"
#include "../examples/groth16/ntt.hpp"
#include "../examples/system_random.hpp"

using g1 = groth16::bn254::g1;
using g2 = groth16::bn254::g2;
using scalar = groth16::bn254::scalar;

void put(std::span<const std::uint8_t> bytes) { std::fwrite(bytes.data(), 1, bytes.size(), stdout); }
void put_u32(std::size_t value) { put(msm::integer<32>{value}.to_bytes(std::endian::little)); }

void begin_section(std::size_t number, std::size_t bytes) {
  put_u32(number);
  put(msm::integer<64>{bytes}.to_bytes(std::endian::little));
}

template <class Group>
void put_multiples(std::size_t section, const scalar& factor, std::span<const scalar> scalars) {
  begin_section(section, scalars.size() * 2 * msm::point<Group>::coordinate_bytes);
  for (const scalar& k : scalars) {
    const msm::point<Group> point = msm::mul_generator(msm::scalar<Group>{factor * k}).affine();
    put(point.template to_bytes<msm::encoding::montgomery_limbs>());
  }
}

// L_i(τ) = (τ^n − 1)/n · 1/(τ/ω^i − 1), for each domain of n = 1, 2, 4, …, largest roots ω^i.
std::vector<scalar> lagrange_values(const scalar& tau, std::size_t largest) {
  std::vector<scalar> all;
  for (std::size_t n = 1; n <= largest; n *= 2) {
    std::vector<scalar> values = groth16::geometric_series(tau, groth16::root_of_unity<scalar>(n).inverse(), n);
    for (scalar& value : values) value -= 1;
    msm::invert_each(values);
    const scalar factor = (tau.pow(n) - 1) * scalar{n}.inverse();
    for (const scalar& value : values) all.push_back(factor * value);
  }
  return all;
}

int main(int argc, char** argv) {
  const std::size_t power = argc == 2 ? std::strtoul(argv[1], nullptr, 10) : 0;
  if (power < 1 || power > 27) {
    std::fputs("usage: powers_of_tau POWER, from 1 to 27\n", stderr);
    return 1;
  }
  const std::size_t n = std::size_t{1} << power;
  const scalar tau = scalar::random(system_random);
  const scalar alpha = scalar::random(system_random);
  const scalar beta = scalar::random(system_random);

  std::fputs("ptau", stdout);
  put_u32(1);   // the version
  put_u32(11);  // sections
  begin_section(1, 44);
  put_u32(32);
  put(msm::integer<256>::from_hex(g1::p)->to_bytes(std::endian::little));
  put_u32(power);
  put_u32(power);

  const std::vector<scalar> powers = groth16::geometric_series<scalar>(1, tau, 2 * n - 1);
  put_multiples<g1>(2, 1, powers);
  put_multiples<g2>(3, 1, std::span{powers}.first(n));
  put_multiples<g1>(4, alpha, std::span{powers}.first(n));
  put_multiples<g1>(5, beta, std::span{powers}.first(n));
  put_multiples<g2>(6, beta, std::span{powers}.first(1));
  begin_section(7, 4);
  put_u32(0);  // contributions

  const std::vector<scalar> lagrange = lagrange_values(tau, 2 * n);
  put_multiples<g1>(12, 1, lagrange);
  put_multiples<g2>(13, 1, std::span{lagrange}.first(2 * n - 1));
  put_multiples<g1>(14, alpha, std::span{lagrange}.first(2 * n - 1));
  put_multiples<g1>(15, beta, std::span{lagrange}.first(2 * n - 1));
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    std::perror("powers_of_tau");
    return 1;
  }
}
