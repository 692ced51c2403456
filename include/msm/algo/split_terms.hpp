// Scalars cut into parts by a curve's endomorphisms. With n scalars, part w of scalar i has place w·n + i.
#pragma once

#include <msm/algo/engine.hpp>
#include <msm/bigint/lattice.hpp>
#include <msm/curve/endomorphism/concept.hpp>
#include <msm/field/batch_inverse.hpp>
#include <msm/support/buffer.hpp>

namespace msm::inline MSM_ABI::detail {

// split(i) gives the parts of scalar i, and convert(part) what is kept of each.
template <class Endo, std::size_t Capacity, class Split, class Convert>
auto split_each(std::size_t count, Split split, Convert convert) {
  using part = decltype(convert(split(0)[0]));
  buffer<part, times_extent(Capacity, Endo::dimension)> all(count * Endo::dimension);
  for (std::size_t i = 0; i < count; ++i) {
    const auto parts = split(i);
    for (std::size_t w = 0; w < Endo::dimension; ++w) all[w * count + i] = convert(parts[w]);
  }
  return all;
}

// Calls use(a span of the parts as integers).
template <class Endo, std::size_t D, std::size_t Bits, std::size_t Extent, class Use>
auto with_non_negative_parts(std::span<const integer<Bits>, Extent> scalars, Use use) {
  using part = integer<lattice<Endo>::part_bits>;
  const auto parts = split_each<Endo, D>(
      scalars.size(), [&](std::size_t i) { return lattice<Endo>::non_negative(scalars[i]); },
      [](const auto& x) { return from_limbs<part::bits>(slice<limbs_for(part::bits)>(x)); });
  return use(std::span<const part, times_extent(D, Endo::dimension)>{parts.data(), parts.size()});
}

// Runs any engine on D public points and their images. Complete is a group that can hold those.
template <engine Engine, detail::group Complete, endomorphism Endo, std::size_t D>
class split_terms {
  using affine = typename Complete::affine;

 public:
  using group = typename Engine::group;
  using element = typename Engine::element;
  static constexpr std::size_t extent = D;
  static constexpr std::size_t stored_points = Engine::stored_points;
  static constexpr engine_abilities abilities{.is_regular = Engine::abilities.is_regular};

  template <std::size_t Bits>
  static constexpr std::size_t summing_bytes() {
    constexpr std::size_t bits = lattice<Endo>::part_bits;
    return bytes_on_stack(D, Endo::dimension * sizeof(integer<bits>)) + Engine::template summing_bytes<bits>();
  }

  explicit split_terms(std::span<const affine> points)
      : engine_{{images_of(points).data(), points.size() * Endo::dimension}} {}

  template <class Chain>
  [[nodiscard]] element evaluate(const Chain& recoded) const {
    return engine_.evaluate(recoded);
  }

  template <std::size_t Bits>
  [[nodiscard]] element sum(std::span<const integer<Bits>, D> scalars) const {
    return with_non_negative_parts<Endo, D>(scalars, [&](auto parts) {
      return engine_.sum(std::span<const typename decltype(parts)::value_type, Engine::extent>{parts});
    });
  }

 private:
  static auto images_of(std::span<const affine> points) {
    const std::size_t count = points.size();
    buffer<affine, times_extent(D, Endo::dimension)> all(count * Endo::dimension);
    for (std::size_t i = 0; i < count; ++i) {
      all[i] = points[i];
      if constexpr (Endo::acts_in_place) {
        for (std::size_t w = 1; w < Endo::dimension; ++w) Endo::apply(all[w * count + i] = all[i], w);
      } else {
        const auto images = with_images<Complete, Endo>(points[i]);
        const auto slot = [&](std::size_t w) -> affine& { return all[(w + 1) * count + i]; };
        invert_each_vartime(
            Endo::dimension - 1, [&](std::size_t w) -> const auto& { return images[w + 1].z; },
            [&](std::size_t w) -> auto& { return slot(w).x; },
            [&](std::size_t w, const auto& scale) { slot(w) = Complete::to_affine(images[w + 1], scale); });
      }
    }
    return all;
  }

  Engine engine_;
};

}  // namespace msm::inline MSM_ABI::detail
