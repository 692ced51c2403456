// Multiples of the generator, from tables that the whole program shares. Each is built by its first use.
#pragma once

#include <msm/comb_sums.hpp>

#ifndef MSM_GENERATOR_TABLE_BYTES
#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
#define MSM_GENERATOR_TABLE_BYTES 262144
#else
#define MSM_GENERATOR_TABLE_BYTES 0
#endif
#endif

namespace msm::inline MSM_ABI {
namespace detail {

// Secrets get up to three quarters of the bytes, for many narrow rows. Public scalars get the rest, for a wide row for
// each part that the other point's scalar is split into.
template <class C, std::size_t Bytes>
struct generator_shapes {
  static constexpr std::size_t entry_bytes = sizeof(typename comb_on<C>::entry);
  static constexpr bool fit = Bytes / entry_bytes >= 16;
  static constexpr comb_shape secret() { return comb_within<C>(Bytes / 4 * 3, 1); }
  static constexpr comb_shape open() {
    if (koblitz_form<curve_of<C>>) return secret();  // there are no doublings to share, so one table serves both
    return widest_comb(curve_of<C>::order_bits, Bytes / entry_bytes - secret().per_base(), maps_on<C>::ways);
  }
};

// The language has one thread initialise a local static, while any others wait.
template <class C, comb_shape Shape>
const comb_on<C>& generator_table() {
  alignas(64) static typename comb_on<C>::entry entries[Shape.per_base()];
  static const auto table = comb_on<C>::build(entries, Shape, 1, [](std::size_t) { return curve_of<C>::generator; });
  return table;
}

}  // namespace detail

// k·G, in constant time. Bytes is a parameter so that files built with different budgets get different functions.
template <class C, std::size_t Bytes = (MSM_GENERATOR_TABLE_BYTES), detail::scalar_for<C> K>
[[nodiscard]] projective<C> mul_generator(const K& k) {
  using shapes = detail::generator_shapes<C, Bytes>;
  if constexpr (shapes::fit) {
    return detail::comb_sum<C, 1>(detail::generator_table<C, shapes::secret()>(), &k, 1);
  } else {
    return mul(k, point<C>::generator());
  }
}

template <class C, std::size_t Bytes = (MSM_GENERATOR_TABLE_BYTES)>
[[nodiscard]] projective<C> mul_generator(const scalar<C>& k) {
  return mul_generator<C, Bytes, scalar<C>>(k);
}

// a·G + b·P, for public data only.
template <class C = void, std::size_t Bytes = (MSM_GENERATOR_TABLE_BYTES), detail::any_point P,
          class Curve = typename P::curve_type, detail::scalar_for<Curve> A, detail::scalar_for<Curve> B>
  requires std::is_void_v<C> || std::same_as<C, Curve>
[[nodiscard]] projective<Curve> mul_generator_vartime(const A& a, const B& b, const P& p) {
  using namespace detail;
  using shapes = generator_shapes<Curve, Bytes>;
  if constexpr (shapes::fit) {
    const auto& table = generator_table<Curve, shapes::open()>();
    return with_comb_terms<Curve, 1, shapes::open().max_terms(integer_for<Curve, A>::bits)>(
        table, &a, 1,
        [&](std::span<const term> terms) { return mixed_sum_vartime<Curve, 1>(table, terms, &b, &p, 1); });
  } else if constexpr (std::same_as<integer_for<Curve, A>, integer_for<Curve, B>>) {
    return mul_vartime(std::array{as_integer<Curve>(a), as_integer<Curve>(b)},
                       std::array<P, 2>{point<Curve>::generator(), p});
  } else {
    return mul_vartime(a, point<Curve>::generator()) + mul_vartime(b, p);
  }
}

}  // namespace msm::inline MSM_ABI
