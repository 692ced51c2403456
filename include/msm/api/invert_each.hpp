// The inverses of many scalars, for one inversion and three products each.
#pragma once

#include <msm/curve/scalar.hpp>
#include <msm/field/batch_inverse.hpp>
#include <msm/support/buffer.hpp>
#include <msm/support/list.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

// The integer k is the Montgomery form of k/R, whose inverse is held as R²/k. Every result has the one shared inverse
// as a factor, so dividing that by R² leaves each as the integer 1/k, and no scalar is converted.
template <std::size_t Capacity, class C>
void invert_scalars(std::span<scalar<C>> scalars) {
  using residue = field_element<montgomery_form<curve_of<C>::order>>;
  constexpr std::size_t depth = stack_for(bytes_on_stack(Capacity, sizeof(residue)), 28 * sizeof(residue) + 384);
  secret_call<C, depth>([scalars] {
    buffer<residue, Capacity> scratch(scalars.size());
    invert_each(
        scalars.size(), [&](std::size_t i) { return residue{to_limbs(scalars[i].to_integer())}; },
        [&](std::size_t i) -> residue& { return scratch[i]; },
        [](const residue& product) {
          return residue{divstep_inverter<curve_of<C>::order>::divide({1}, product.canonical())};
        },
        [&](std::size_t i, const residue& inverted) {
          access::held_for_writing(scalars[i]) = from_limbs<scalar<C>::bits>(inverted.canonical());
        });
  });
}

}  // namespace detail

// Replaces each scalar by its inverse, in constant time; 0 stays 0. A long list takes as many bytes again from the
// heap. With MSM_SMALL_MEMORY it takes one inversion for every few scalars instead.
template <detail::contiguous Scalars, class C = typename detail::item_of<Scalars>::curve_type>
  requires std::convertible_to<Scalars&, std::span<scalar<C>>>
// NOLINTNEXTLINE(*-missing-std-forward): a span may be a temporary
void invert_each(Scalars&& scalars) {
  constexpr std::size_t on_stack = detail::minimum(detail::memory.waiting_entries, detail::extent_of<Scalars>);
  const std::span<scalar<C>> all{scalars};
  if constexpr (detail::memory.takes_scratch && on_stack < detail::extent_of<Scalars>) {
    if (all.size() > on_stack) return detail::invert_scalars<std::dynamic_extent>(all);
  }
  for (std::size_t first = 0; first < all.size(); first += on_stack) {
    detail::invert_scalars<detail::maximum(on_stack, 1)>(
        all.subspan(first, detail::minimum(on_stack, all.size() - first)));
  }
}

}  // namespace msm::inline MSM_ABI
