// Addition chains for an exponent that is known at compile time.
#pragma once

#include <msm/bigint/limb.hpp>

namespace msm::inline MSM_ABI::detail {

// place[target] = place[source]^(2^squarings)·place[factor], where the target is not the factor. Place 0 starts as the
// base.
struct power_step {
  static constexpr std::uint8_t no_factor = 255;
  std::uint16_t squarings;
  std::uint8_t target, source, factor;
};

// The last step's target is the power.
template <std::size_t Capacity>
struct addition_chain {
  power_step steps[Capacity]{};
  std::size_t size = 0, places = 0, products = 0;

  constexpr void add(std::size_t target, std::size_t source, std::size_t squarings, std::size_t factor) {
    steps[size++] = {static_cast<std::uint16_t>(squarings), static_cast<std::uint8_t>(target),
                     static_cast<std::uint8_t>(source), static_cast<std::uint8_t>(factor)};
    places = maximum(places, target + 1);
    products += squarings + (factor == power_step::no_factor ? 0 : 1);
  }
};

// Bits of the exponent whose power is in a place. The first and the last are ones.
struct exponent_window {
  std::size_t length, slot;
};

// Covers the exponent from the top with the windows that window_below(position) offers.
template <std::size_t Capacity, std::size_t N, class WindowBelow>
constexpr void append_windows(addition_chain<Capacity>& chain, const limbs<N>& exponent, WindowBelow window_below) {
  const std::size_t total = maximum(chain.places, std::size_t{1});
  std::size_t left = bit_length_vartime(exponent);
  const exponent_window first = window_below(left);
  std::size_t source = first.slot;
  std::size_t zeros = 0;
  for (left -= first.length; left > 0;) {
    if (bit_at(exponent, left - 1) == 0) {
      ++zeros;
      --left;
    } else {
      const exponent_window next = window_below(left);
      chain.add(total, source, zeros + next.length, next.slot);
      source = total;
      zeros = 0;
      left -= next.length;
    }
  }
  if (zeros > 0) chain.add(total, source, zeros, power_step::no_factor);
}

// Sliding windows, for an exponent of more than `width` bits. Place i has the power 2i + 1, and the next one the
// square.
template <std::size_t N>
constexpr auto chain_of_windows(const limbs<N>& exponent, std::size_t width) {
  addition_chain<N * limb_bits + 32> chain;
  const std::size_t odd_powers = std::size_t{1} << (width - 1);
  if (width > 1) chain.add(odd_powers, 0, 1, power_step::no_factor);
  for (std::size_t i = 1; i < odd_powers; ++i) chain.add(i, i - 1, 0, odd_powers);
  append_windows(chain, exponent, [&](std::size_t position) {
    const std::size_t most = minimum(width, position);
    const limb bits = bits_from(exponent, position - most) & ((limb{1} << most) - 1);
    const auto zeros = static_cast<std::size_t>(std::countr_zero(bits));
    return exponent_window{most - zeros, static_cast<std::size_t>(bits >> zeros) / 2};
  });
  return chain;
}

// For an exponent that is mostly long runs of ones, as primes of a special form give. The leading run is built by
// doubling the length of a run or adding one to it, and the shorter runs on the way make up the rest.
template <std::size_t N>
constexpr auto chain_of_runs(const limbs<N>& exponent) {
  const auto run_below = [&](std::size_t position) {
    std::size_t length = 0;
    while (length < position && bit_at(exponent, position - length - 1) == 1) ++length;
    return length;
  };
  addition_chain<N * limb_bits + 32> chain;
  const std::size_t leading = run_below(bit_length_vartime(exponent));
  const auto last = static_cast<std::size_t>(std::bit_width(leading)) - 1;
  const auto length_in = [&](std::size_t slot) { return leading >> (last - slot); };
  for (std::size_t slot = 1; slot <= last; ++slot) {
    chain.add(slot, slot - 1, length_in(slot - 1), slot - 1);
    if (length_in(slot) % 2 == 1) chain.add(slot, slot, 1, 0);
  }
  append_windows(chain, exponent, [&](std::size_t position) {
    std::size_t slot = last;
    for (const std::size_t run = run_below(position); length_in(slot) > run;) --slot;
    return exponent_window{length_in(slot), slot};
  });
  return chain;
}

// The shortest of those. For a long exponent, windows of 5 bits take 8 more products to start than those of 4, and save
// one in 30 bits.
template <auto Exponent>
inline constexpr auto chain_for = [] {
  constexpr auto best = [] {
    const std::size_t bits = bit_length_vartime(Exponent);
    const std::size_t widest = bits > 240 ? 5 : 4;
    auto shortest = chain_of_runs(Exponent);
    for (std::size_t width = bits > 64 ? widest : 1; width <= widest; ++width) {
      const auto windows = chain_of_windows(Exponent, width);
      if (windows.products < shortest.products) shortest = windows;
    }
    return shortest;
  }();
  addition_chain<best.size> fitted{{}, best.size, best.places, best.products};
  for (std::size_t i = 0; i < best.size; ++i) fitted.steps[i] = best.steps[i];
  return fitted;
}();

}  // namespace msm::inline MSM_ABI::detail
