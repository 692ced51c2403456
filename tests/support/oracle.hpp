// Textbook affine arithmetic for every model of curve, on GMP's integers. It reads a curve's numbers, and shares no
// code with the library.
#pragma once

#include <gmpxx.h>

#include <bit>
#include <msm/msm.hpp>
#include <vector>

namespace oracle {

using number = mpz_class;
using bytes = std::vector<std::uint8_t>;

// In [0, modulus).
number reduced(const number& x, const number& modulus);
number from_bytes(std::span<const std::uint8_t> digits, std::endian order);
bytes to_bytes(const number& x, std::size_t size, std::endian order);

// real + imaginary·u over GF(p²). In other fields the second part is 0, and over GF(2^m) the first is a polynomial.
struct element {
  number real = 0, imaginary = 0;
  friend bool operator==(const element&, const element&) = default;
};

// The identity is (0, 1) on an Edwards curve, and otherwise (0, 0).
struct xy {
  element x, y;
  friend bool operator==(const xy&, const xy&) = default;
};

enum class shape : std::uint8_t { weierstrass, weierstrass_fp2, edwards, edwards_fp2, koblitz };

struct curve {
  shape model;
  number modulus, order;
  // On an Edwards curve, b is d.
  element a, b;
  xy generator;
  // u²
  number non_residue = -1;

  [[nodiscard]] bool is_edwards() const { return model == shape::edwards || model == shape::edwards_fp2; }
  [[nodiscard]] bool is_quadratic() const { return model == shape::weierstrass_fp2 || model == shape::edwards_fp2; }
  [[nodiscard]] xy identity() const { return {{}, {is_edwards() ? 1 : 0}}; }
  // Each part of an element is below this.
  [[nodiscard]] number element_limit() const;
  [[nodiscard]] bool has(const xy& p) const;
  [[nodiscard]] xy add(const xy& p, const xy& q) const;
  [[nodiscard]] xy times(const number& k, const xy& p) const;

  // As x(), y() and from_xy have them. `has` refuses what is read out of range.
  [[nodiscard]] bytes write(const element& x, std::size_t size) const;
  [[nodiscard]] element read(std::span<const std::uint8_t> coordinate) const;
  [[nodiscard]] std::endian byte_order() const { return is_edwards() ? std::endian::little : std::endian::big; }
};

inline number parsed(std::string_view text) { return number{std::string{text}}; }

template <class C>
curve declared() {
  using model = typename C::model;
  const auto part = [](std::string_view text) { return element{reduced(parsed(text), parsed(C::p))}; };
  const auto parts = [&](const auto& pair) { return element{part(pair[0]).real, part(pair[1]).real}; };
  const number order = parsed(C::order);
  if constexpr (std::same_as<model, msm::model::weierstrass>) {
    return {shape::weierstrass, parsed(C::p), order, part(C::a), part(C::b), {part(C::gx), part(C::gy)}};
  } else if constexpr (std::same_as<model, msm::model::weierstrass_fp2>) {
    return {shape::weierstrass_fp2,       parsed(C::p),          order, parts(C::a), parts(C::b),
            {parts(C::gx), parts(C::gy)}, parsed(C::non_residue)};
  } else if constexpr (std::same_as<model, msm::model::edwards>) {
    return {shape::edwards, parsed(C::p), order, part(C::a), part(C::d), {part(C::gx), part(C::gy)}};
  } else {
    return {shape::edwards_fp2, parsed(C::p), order, parts(C::a), parts(C::d), {parts(C::gx), parts(C::gy)}};
  }
}

template <class C>
  requires std::same_as<typename C::model, msm::model::koblitz>
curve declared() {
  number polynomial;
  for (const int exponent : C::polynomial) polynomial |= number{1} << static_cast<unsigned>(exponent);
  return {shape::koblitz, polynomial, parsed(C::order), {parsed(C::a)}, {1}, {{parsed(C::gx)}, {parsed(C::gy)}}};
}

template <class C>
const curve& law() {
  static const curve kept = declared<C>();
  return kept;
}

template <class C>
msm::point<C> as_point(const xy& p) {
  constexpr std::size_t size = msm::point<C>::coordinate_bytes;
  return msm::point<C>::from_xy(law<C>().write(p.x, size), law<C>().write(p.y, size), msm::skip_subgroup_check).value();
}

template <class C>
xy as_xy(const msm::point<C>& p) {
  return {law<C>().read(p.x()), law<C>().read(p.y())};
}

template <class C>
xy generator_times(const number& k) {
  return law<C>().times(reduced(k, law<C>().order), law<C>().generator);
}

}  // namespace oracle
