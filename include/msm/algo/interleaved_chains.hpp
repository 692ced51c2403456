// Chains over each point's odd multiples.
#pragma once

#include <msm/algo/horner.hpp>
#include <msm/algo/recoder/wnaf.hpp>

namespace msm::inline MSM_ABI::detail {

// table[i·Count + j] = (2j + 1)·points[i], for at most Capacity points. A group may have a faster way of its own.
template <accumulator G, std::size_t Count, std::size_t Capacity>
void fill_odd_multiples(typename G::cached* table, std::span<const typename G::affine> points) {
  if constexpr (requires { G::template odd_multiples<Count, Capacity>(table, points); }) {
    G::template odd_multiples<Count, Capacity>(table, points);
  } else {
    for (const auto& p : points) {
      typename G::element multiple = G::from_affine(p);
      *table++ = G::cache(multiple);
      if constexpr (Count > 1) {
        G::dbl(multiple, multiple);
        const typename G::cached stride = G::cache(multiple);
        for (std::size_t j = 1; j < Count; ++j, ++table) {
          G::add(multiple, multiple, j == 1 ? table[-1] : stride);
          *table = G::cache(multiple);
        }
      }
    }
  }
}

// For up to Capacity points, or any count, on the heap, if that is std::dynamic_extent.
template <accumulator G, class Recoder, std::size_t Capacity, class Lookup>
class interleaved_chains {
  static constexpr std::size_t per_point = Recoder::table.per_point;

 public:
  using group = G;
  using element = typename G::element;
  static constexpr std::size_t extent = std::dynamic_extent;
  static constexpr std::size_t stored_points = times_extent(Capacity, per_point);

  explicit interleaved_chains(std::span<const typename G::affine> points) : table_(points.size() * per_point) {
    fill_odd_multiples<G, per_point, Capacity>(table_.data(), points);
  }

  template <std::size_t Bits>
  [[nodiscard]] element evaluate(const chain<Recoder, Capacity, Bits>& recoded) const {
    return run(recoded.terms());
  }

  template <std::size_t Bits>
  [[nodiscard]] element sum(std::span<const integer<Bits>> scalars) const {
    static_assert(Bits <= longest_chain_scalar, "msm: a variable-time method takes scalars of up to 65000 bits");
    buffer<term, times_extent(Capacity, Recoder::max_terms(Bits))> terms(scalars.size() * Recoder::max_terms(Bits));
    std::size_t used = 0;
    Recoder::template interleave<Capacity>(scalars, [&](std::size_t count) {
      used = count;
      return terms.data();
    });
    return run({terms.data(), used});
  }

 private:
  [[nodiscard]] element run(std::span<const term> terms) const {
    return run_chain<G, maps_of<Recoder>, Lookup>(table_.data(), table_.size(), terms);
  }

  buffer<typename G::cached, stored_points> table_;
};

}  // namespace msm::inline MSM_ABI::detail
