// The free functions: k1·P1 + … + kn·Pn for any n, with no heap.
#pragma once

#include <msm/method.hpp>
#include <msm/terms.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

// The fastest engine for scalars of this length, with room for as many of N terms as 64 KiB of stack allow. Besides
// its table, a term needs a few field elements, and then either the table's scratch space or two copies of its NAF.
template <class C, std::size_t N, std::size_t Bits, bool IsSecret>
class chunk_plan {
  using sums = std::conditional_t<IsSecret, window_coords<C>, vartime_coords<C>>;
  using fetch = std::conditional_t<IsSecret, lookup::scan, lookup::direct>;
  template <std::size_t Capacity>
  using engine_for =
      typename fitting_method<C, Capacity, fastest_recoder<C, Bits, IsSecret>, sums, fetch>::template engine<>;

  using group = typename engine_for<1>::group;
  static constexpr std::size_t table = engine_for<1>::stored_points * sizeof(typename group::cached);
  static constexpr std::size_t scratch =
      koblitz_form<curve_of<C>> || requires { requires group::shares_z; } ? table / 2 : 0;
  static constexpr std::size_t naf = 2 * sizeof(term) * (Bits / (fastest_for<C, Bits, false>::width + 1) + 4);
  static constexpr std::size_t per_term =
      table + 6 * sizeof(typename group::field) + Bits / 2 + (IsSecret ? scratch : naf);

 public:
  static constexpr std::size_t capacity = greater(lesser(N, (IsSecret ? 48 : 56) * std::size_t{1024} / per_term), 1);
  using engine = engine_for<capacity>;
};

// part(first, size) sums up to `chunk` of the terms.
template <class C, class Part>
projective<C> sum_in_chunks(std::size_t count, std::size_t chunk, Part part) {
  projective<C> sum;
  for (std::size_t done = 0; done < count; done += chunk) {
    const projective<C> more = part(done, lesser(chunk, count - done));
    sum = done == 0 ? more : sum + more;
  }
  return sum;
}

// N is the count, if it is known.
template <class C, std::size_t N, bool IsSecret, class K, class P>
projective<C> sum_of(const K* scalars, const P* points, std::size_t count) {
  using plan = chunk_plan<C, N, integer_for<C, K>::bits, IsSecret>;
  return sum_in_chunks<C>(count, plan::capacity, [&](std::size_t first, std::size_t size) {
    auto engine = engine_on<typename plan::engine, plan::capacity>(points + first, size);
    const wipe_on_exit guard{&engine, IsSecret ? 1U : 0U};
    return sum_by<C, plan::capacity>(engine, scalars + first, size);
  });
}

template <class Scalars, class Points>
std::size_t common_length(const Scalars& scalars, const Points& points) {
  require(std::span{scalars}.size() == std::span{points}.size(),
          "msm: the lists of scalars and points have different lengths");
  return std::span{points}.size();
}

template <class Scalars, class Points>
inline constexpr std::size_t common_extent = lesser(extent_of<const Scalars>, extent_of<const Points>);

template <class Points>
using braced_scalars = std::initializer_list<scalar<curve_of_list<Points>>>;

}  // namespace detail

// Constant time in the scalars and the points. Throws msm::error if the lists differ in length.
template <detail::point_list Points,
          detail::scalar_list<detail::curve_of_list<Points>> Scalars = detail::braced_scalars<Points>>
[[nodiscard]] projective<detail::curve_of_list<Points>> mul(const Scalars& scalars, const Points& points) {
  return detail::sum_of<detail::curve_of_list<Points>, detail::common_extent<Scalars, Points>, true>(
      std::span{scalars}.data(), std::span{points}.data(), detail::common_length(scalars, points));
}

// For public scalars and points only.
template <detail::point_list Points,
          detail::scalar_list<detail::curve_of_list<Points>> Scalars = detail::braced_scalars<Points>>
[[nodiscard]] projective<detail::curve_of_list<Points>> mul_vartime(const Scalars& scalars, const Points& points) {
  return detail::sum_of<detail::curve_of_list<Points>, detail::common_extent<Scalars, Points>, false>(
      std::span{scalars}.data(), std::span{points}.data(), detail::common_length(scalars, points));
}

// One term.
template <detail::any_point P, detail::scalar_for<typename P::curve_type> K>
[[nodiscard]] projective<typename P::curve_type> mul(const K& k, const P& p) {
  return mul(std::span<const K, 1>{&k, 1}, std::span<const P, 1>{&p, 1});
}

template <detail::any_point P, detail::scalar_for<typename P::curve_type> K>
[[nodiscard]] projective<typename P::curve_type> mul_vartime(const K& k, const P& p) {
  return mul_vartime(std::span<const K, 1>{&k, 1}, std::span<const P, 1>{&p, 1});
}

// Braced lists. A template cannot deduce them as ranges, so each place where one may stand needs an overload.
template <detail::any_point P, class Scalars = std::initializer_list<scalar<typename P::curve_type>>>
[[nodiscard]] auto mul(const Scalars& scalars, std::initializer_list<P> points) {
  return mul(scalars, std::span{points});
}

template <detail::point_list Points, std::size_t Bits>
[[nodiscard]] auto mul(std::initializer_list<integer<Bits>> scalars, const Points& points) {
  return mul(std::span{scalars}, points);
}

template <detail::any_point P, std::size_t Bits>
[[nodiscard]] auto mul(std::initializer_list<integer<Bits>> scalars, std::initializer_list<P> points) {
  return mul(std::span{scalars}, std::span{points});
}

template <detail::any_point P, class Scalars = std::initializer_list<scalar<typename P::curve_type>>>
[[nodiscard]] auto mul_vartime(const Scalars& scalars, std::initializer_list<P> points) {
  return mul_vartime(scalars, std::span{points});
}

template <detail::point_list Points, std::size_t Bits>
[[nodiscard]] auto mul_vartime(std::initializer_list<integer<Bits>> scalars, const Points& points) {
  return mul_vartime(std::span{scalars}, points);
}

template <detail::any_point P, std::size_t Bits>
[[nodiscard]] auto mul_vartime(std::initializer_list<integer<Bits>> scalars, std::initializer_list<P> points) {
  return mul_vartime(std::span{scalars}, std::span{points});
}

}  // namespace msm::inline MSM_ABI
