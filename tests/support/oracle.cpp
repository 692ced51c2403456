#include "support/oracle.hpp"

#include <algorithm>
#include <stdexcept>

namespace oracle {
namespace {

std::size_t bit_length(const number& x) { return x == 0 ? 0 : mpz_sizeinbase(x.get_mpz_t(), 2); }
bool bit_at(const number& x, std::size_t i) { return mpz_tstbit(x.get_mpz_t(), i) != 0; }

// A value in a curve's field.
struct value {
  const curve& in;
  element held;

  [[nodiscard]] bool is_binary() const { return in.model == shape::koblitz; }
  [[nodiscard]] value with(const number& real, const number& imaginary = 0) const {
    if (is_binary()) return {in, {real}};
    return {in, {reduced(real, in.modulus), reduced(imaginary, in.modulus)}};
  }

  friend bool operator==(const value& a, const value& b) { return a.held == b.held; }

  friend value operator+(const value& a, const value& b) {
    if (a.is_binary()) return a.with(a.held.real ^ b.held.real);
    return a.with(a.held.real + b.held.real, a.held.imaginary + b.held.imaginary);
  }

  friend value operator-(const value& a, const value& b) {
    return a + (a.is_binary() ? b : b.with(-b.held.real, -b.held.imaginary));
  }

  friend value operator*(const value& a, const value& b) {
    const auto& [p, q] = a.held;
    const auto& [r, s] = b.held;
    if (!a.is_binary()) return a.with(p * r + a.in.non_residue * q * s, p * s + q * r);
    const std::size_t degree = bit_length(a.in.modulus) - 1;
    number product;
    for (std::size_t i = degree; i-- > 0;) {
      product <<= 1;
      if (bit_at(product, degree)) product ^= a.in.modulus;
      if (bit_at(r, i)) product ^= p;
    }
    return a.with(product);
  }

  friend value operator/(const value& a, const value& b) {
    if (b.held == element{}) throw std::domain_error{"a point at infinity"};
    const auto& [r, s] = b.held;
    if (!a.is_binary()) {
      number scale = r * r - a.in.non_residue * s * s;
      mpz_invert(scale.get_mpz_t(), scale.get_mpz_t(), a.in.modulus.get_mpz_t());
      return a * a.with(r * scale, -s * scale);
    }
    // Euclid's algorithm, with g·b ≡ u and h·b ≡ v.
    number u = r, v = a.in.modulus, g = 1, h = 0;
    while (u != 1) {
      if (bit_length(u) < bit_length(v)) {
        u.swap(v);
        g.swap(h);
      }
      const std::size_t shift = bit_length(u) - bit_length(v);
      u ^= v << shift;
      g ^= h << shift;
    }
    return a * a.with(g);
  }
};

}  // namespace

number reduced(const number& x, const number& modulus) { return (x % modulus + modulus) % modulus; }

number from_bytes(std::span<const std::uint8_t> digits, std::endian order) {
  number x;
  mpz_import(x.get_mpz_t(), digits.size(), order == std::endian::big ? 1 : -1, 1, 0, 0, digits.data());
  return x;
}

bytes to_bytes(const number& x, std::size_t size, std::endian order) {
  if (x < 0 || bit_length(x) > 8 * size) throw std::domain_error{"the number does not fit"};
  bytes digits(size);
  mpz_export(digits.data(), nullptr, -1, 1, 0, 0, x.get_mpz_t());
  if (order == std::endian::big) std::ranges::reverse(digits);
  return digits;
}

number curve::element_limit() const {
  return model == shape::koblitz ? number{number{1} << (bit_length(modulus) - 1)} : modulus;
}

bool curve::has(const xy& p) const {
  if (std::max({p.x.real, p.x.imaginary, p.y.real, p.y.imaginary}) >= element_limit()) return false;
  const value x{*this, p.x}, y{*this, p.y}, first{*this, a}, second{*this, b};
  if (is_edwards()) return first * x * x + y * y == x.with(1) + second * x * x * y * y;
  if (p == identity()) return true;
  return model == shape::koblitz ? y * (y + x) == (x + first) * x * x + second : y * y == (x * x + first) * x + second;
}

xy curve::add(const xy& p, const xy& q) const {
  const value x1{*this, p.x}, y1{*this, p.y}, x2{*this, q.x}, y2{*this, q.y}, first{*this, a}, one{*this, {1}};
  if (is_edwards()) {
    const value t = value{*this, b} * x1 * x2 * y1 * y2;
    return {((x1 * y2 + y1 * x2) / (one + t)).held, ((y1 * y2 - first * x1 * x2) / (one - t)).held};
  }
  if (p == identity() || q == identity()) return p == identity() ? q : p;
  if (model == shape::koblitz) {
    if (x1 == x2 && y2 == x1 + y1) return identity();
    const value slope = p == q ? x1 + y1 / x1 : (y1 + y2) / (x1 + x2);
    const value x = slope * slope + slope + x1 + x2 + first;
    return {x.held, (slope * (x1 + x) + x + y1).held};
  }
  if (x1 == x2 && (y1 + y2).held == element{}) return identity();
  const value slope = p == q ? (one.with(3) * x1 * x1 + first) / (y1 + y1) : (y2 - y1) / (x2 - x1);
  const value x = slope * slope - x1 - x2;
  return {x.held, (slope * (x1 - x) - y1).held};
}

xy curve::times(const number& k, const xy& p) const {
  xy sum = identity();
  for (std::size_t i = bit_length(k); i-- > 0;) {
    sum = add(sum, sum);
    if (bit_at(k, i)) sum = add(sum, p);
  }
  return sum;
}

bytes curve::write(const element& x, std::size_t size) const {
  return to_bytes(x.real + (x.imaginary << 4 * size), size, byte_order());
}

element curve::read(std::span<const std::uint8_t> coordinate) const {
  const number both = from_bytes(coordinate, byte_order());
  if (!is_quadratic()) return {both};
  const number imaginary = both >> 4 * coordinate.size();
  return {both - (imaginary << 4 * coordinate.size()), imaginary};
}

}  // namespace oracle
