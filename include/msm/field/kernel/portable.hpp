// The carry chains that all prime fields are built from, in plain C++. This kernel also serves
// constant evaluation, and states the contract that the assembly kernels meet.
#pragma once

#include <msm/base/mask.hpp>

namespace msm::inline MSM_ABI::detail {

struct portable_kernel {
  // r += b; returns the carry.
  template <std::size_t N>
  MSM_INLINE static constexpr mask add(limb* r, const limb* b) {
    limb carry = 0;
    MSM_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      const double_limb sum = double_limb{r[i]} + b[i] + carry;
      r[i] = static_cast<limb>(sum);
      carry = static_cast<limb>(sum >> limb_bits);
    }
    return mask::from_bit(carry);
  }

  // r −= b; returns the borrow.
  template <std::size_t N>
  MSM_INLINE static constexpr mask sub(limb* r, const limb* b) {
    limb borrow = 0;
    MSM_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      const double_limb difference = double_limb{r[i]} - b[i] - borrow;
      r[i] = static_cast<limb>(difference);
      borrow = static_cast<limb>(difference >> limb_bits) & 1;
    }
    return mask::from_bit(borrow);
  }

  // The same two modulo 2^(N·limb_bits).
  template <std::size_t N>
  MSM_INLINE static constexpr void add_wrapping(limb* r, const limb* b) {
    add<N>(r, b);
  }
  template <std::size_t N>
  MSM_INLINE static constexpr void sub_wrapping(limb* r, const limb* b) {
    sub<N>(r, b);
  }

  // r = ⌊(r + b)/2⌋.
  template <std::size_t N>
  MSM_INLINE static constexpr void add_and_halve(limb* r, const limb* b) {
    halve<N>(r, add<N>(r, b));
  }

  // r = ⌊(carry, r)/2⌋.
  template <std::size_t N>
  MSM_INLINE static constexpr void halve(limb* r, mask carry) {
    MSM_UNROLL
    for (std::size_t i = 0; i < N; ++i) r[i] = r[i] >> 1 | (i + 1 < N ? r[i + 1] : carry.bits()) << (limb_bits - 1);
  }

  // Clears the top Count bits of `low`, and returns them with `high` above.
  template <std::size_t Count>
  MSM_INLINE static constexpr limb take_top_bits(limb& low, limb high) {
    high = high << Count | low >> (limb_bits - Count);
    low &= ~limb{0} >> Count;
    return high;
  }

  // r = b where the condition holds.
  template <std::size_t N>
  MSM_INLINE static constexpr void assign_if(mask condition, limb* r, const limb* b) {
    MSM_UNROLL
    for (std::size_t i = 0; i < N; ++i) r[i] = condition.select(b[i], r[i]);
  }

  // Subtracts m from (carry, r) unless that would be negative. Needs (carry, r) < 2m.
  template <std::size_t N>
  MSM_INLINE static constexpr void reduce_once(limb* r, mask carry, const limb* m) {
    limb reduced[N];
    MSM_UNROLL
    for (std::size_t i = 0; i < N; ++i) reduced[i] = r[i];
    assign_if<N>(carry | ~sub<N>(reduced, m), r, reduced);
  }

  // (top, r) = r + a·w; returns top. It cannot overflow: (B^N − 1) + (B^N − 1)(B − 1) < B^(N+1).
  template <std::size_t N>
  MSM_INLINE static constexpr limb add_row(limb* r, const limb* a, limb w) {
    limb top = 0;
    const auto step = [&](std::size_t i) MSM_INLINE_LAMBDA {
      const double_limb sum = double_limb{a[i]} * w + r[i] + top;
      r[i] = static_cast<limb>(sum);
      top = static_cast<limb>(sum >> limb_bits);
    };
    // Longer numbers do not fit in registers anyway, and unrolling their products takes seconds to compile.
    if constexpr (N <= 8) {
      MSM_UNROLL
      for (std::size_t i = 0; i < N; ++i) step(i);
    } else {
      for (std::size_t i = 0; i < N; ++i) step(i);
    }
    return top;
  }

  // The same, for an `a` that has just been computed and so is likely to be in registers.
  template <std::size_t N>
  MSM_INLINE static constexpr limb add_fresh_row(limb* r, const limb* a, limb w) {
    return add_row<N>(r, a, w);
  }

  // (top, r) = a·w; returns top.
  template <std::size_t N>
  MSM_INLINE static constexpr limb set_row(limb* r, const limb* a, limb w) {
    MSM_UNROLL
    for (std::size_t i = 0; i < N; ++i) r[i] = 0;
    return add_row<N>(r, a, w);
  }

  // (high, low) = a·b; returns high.
  MSM_INLINE static constexpr limb multiply(limb& low, limb a, limb b) { return set_row<1>(&low, &a, b); }

  // r = 2r + Σ a[i]²·B^(2i) on 2N limbs, which turns the cross products of a square into the square.
  template <std::size_t N>
  MSM_INLINE static constexpr void double_and_add_squares(limb* r, const limb* a) {
    limb squares[2 * N];
    MSM_UNROLL
    for (std::size_t i = 0; i < N; ++i) squares[2 * i + 1] = multiply(squares[2 * i], a[i], a[i]);
    MSM_UNROLL
    for (std::size_t i = 2 * N - 1; i > 0; --i) r[i] = r[i] << 1 | r[i - 1] >> (limb_bits - 1);
    r[0] <<= 1;
    add<2 * N>(r, squares);
  }
};

}  // namespace msm::inline MSM_ABI::detail
