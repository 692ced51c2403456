// A multiplication with its method spelled out, on points that it keeps.
#pragma once

#include <msm/method.hpp>
#include <msm/terms.hpp>

namespace msm::inline MSM_ABI {

// Uniform scalars, and the sum that they give.
template <class C, std::size_t D, std::size_t Bits>
struct sampled {
  std::array<integer<Bits>, D> scalars;
  projective<C> sum;
};

// Computes k[0]·P[0] + … + k[D − 1]·P[D − 1]. Const members are safe to call from many threads.
template <class C, std::size_t D, class Recoder = automatic, class Coords = automatic, class Lookup = automatic>
class multiplier {
  using resolution = detail::resolution<C, D, Recoder, Coords, Lookup>;
  using method = typename resolution::method;
  static constexpr std::size_t count = method::dimension;

 public:
  // Whether mul exists: a regular recoder, `scan`, and additions with no branch and no exception.
  static constexpr bool is_constant_time = method::is_constant_time;
  // The most table entries that it holds.
  static constexpr std::size_t stored_points = method::engine::stored_points;

  // Builds the table. The points count as public: this is not constant time.
  template <detail::point_list Points>
    requires std::same_as<detail::curve_of_list<Points>, C>
  explicit multiplier(const Points& points) : engine_{detail::affine_points<count>(one_per_term(points))} {}
  multiplier(std::initializer_list<point<C>> points) : engine_{detail::affine_points<count>(one_per_term(points))} {}

  template <detail::scalar_list<C> Scalars = std::initializer_list<scalar<C>>>
  [[nodiscard]] projective<C> mul(const Scalars& scalars) const
    requires is_constant_time
  {
    return mul_vartime(scalars);
  }

  template <std::size_t Bits>
  [[nodiscard]] projective<C> mul(std::initializer_list<integer<Bits>> scalars) const
    requires is_constant_time
  {
    return mul(std::span{scalars});
  }

  // The same code as mul, without the promise.
  template <detail::scalar_list<C> Scalars = std::initializer_list<scalar<C>>>
  [[nodiscard]] projective<C> mul_vartime(const Scalars& scalars) const {
    return detail::sum_by<C, count>(engine_, one_per_term(scalars));
  }

  template <std::size_t Bits>
  [[nodiscard]] projective<C> mul_vartime(std::initializer_list<integer<Bits>> scalars) const {
    return mul_vartime(std::span{scalars});
  }

  // The d-MUL paper's mode: draws D uniform integers below 2^Bits, and returns them with their sum.
  template <std::size_t Bits = scalar<C>::bits, random_source Rng>
  [[nodiscard]] sampled<C, count, Bits> sample(Rng&& rng) const
    requires is_constant_time && std::same_as<typename method::recoder, recoder::dmul>
  {
    sampled<C, count, Bits> drawn;
    for (integer<Bits>& k : drawn.scalars) k = integer<Bits>::random(rng);
    drawn.sum = mul(drawn.scalars);
    return drawn;
  }

 private:
  template <class List>
  static const auto* one_per_term(const List& list) {
    constexpr std::size_t extent = detail::extent_of<const List>;
    static_assert(extent == D || extent == std::dynamic_extent || resolution::found != detail::misfit::none,
                  "msm: a multiplier takes exactly D points and D scalars");
    const std::span items{list};
    detail::require(items.size() == count, "msm::multiplier: the list does not have exactly D items");
    return items.data();
  }

  typename method::engine engine_;
};

}  // namespace msm::inline MSM_ABI
