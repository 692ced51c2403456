// Elements of GF(p²) side by side: their real parts in one lane element of GF(p), and their imaginary parts in another.
#pragma once

#include <msm/field/quadratic.hpp>
#include <msm/field/simd/lane_field.hpp>

namespace msm::inline MSM_ABI::detail {

// A lane field of GF(p), as quadratic_law reads it.
template <class L>
struct lane_parts : field_parts<L> {
  static constexpr bool has_dot = true;

  MSM_INLINE static L negate(const L& a) { return -a; }
  MSM_INLINE static L product(const L& a, const L& b) { return a * b; }
  MSM_INLINE static L times_sum(const L& a, const L& b, const L& c) {
    L r;
    L::kernel::times_sum(r.held, a.held, b.held, c.held);
    return r;
  }
  MSM_INLINE static L dot(const L& a, const L& b, const L& c, const L& d) {
    L r;
    L::kernel::dot(r.held, a.held, b.held, c.held, d.held);
    return r;
  }
};

template <lanes Kind, over_extension F, std::size_t Lanes>
struct lane_element<Kind, F, Lanes> {
  using single = F;
  using part = lane_element<Kind, subfield<F>, Lanes>;
  static constexpr std::size_t lane_count = Lanes;

  part re, im;

  // With the type spelled out, clang would want it complete here.
  template <F K>
  static constexpr auto everywhere =
      lane_element{part::of_constants(real_part(K)), part::of_constants(imaginary_part(K))};

  static constexpr lane_element zero() { return {}; }
  static constexpr lane_element one() { return {part::one(), part::zero()}; }

  template <class Job>
  MSM_INLINE static void fused(Job job) {
    job();
  }

  static constexpr bool needs_scaling = part::needs_scaling;
  [[nodiscard]] MSM_INLINE lane_element times_raw_factor() const {
    return {re.times_raw_factor(), im.times_raw_factor()};
  }

  static lane_element join(const std::array<F, Lanes>& all) {
    std::array<subfield<F>, Lanes> parts[2];
    for (std::size_t lane = 0; lane < Lanes; ++lane) {
      parts[0][lane] = real_part(all[lane]);
      parts[1][lane] = imaginary_part(all[lane]);
    }
    return {part::join(parts[0]), part::join(parts[1])};
  }

  [[nodiscard]] std::array<F, Lanes> split() const {
    const auto reals = re.split();
    const auto imaginaries = im.split();
    std::array<F, Lanes> all;
    for (std::size_t lane = 0; lane < Lanes; ++lane) all[lane] = from_parts<F>(reals[lane], imaginaries[lane]);
    return all;
  }

  MSM_INLINE friend const part& real_part(const lane_element& a) { return a.re; }
  MSM_INLINE friend const part& imaginary_part(const lane_element& a) { return a.im; }

  MSM_INLINE friend lane_element operator*(const lane_element& a, const lane_element& b) {
    const auto [real, imaginary] = law::product(a.re, a.im, b.re, b.im);
    return {real, imaginary};
  }
  MSM_INLINE friend lane_element square(const lane_element& a) {
    const auto [real, imaginary] = law::square(a.re, a.im);
    return {real, imaginary};
  }
  MSM_INLINE friend lane_element operator+(const lane_element& a, const lane_element& b) {
    return {a.re + b.re, a.im + b.im};
  }
  MSM_INLINE friend lane_element operator-(const lane_element& a, const lane_element& b) {
    return {a.re - b.re, a.im - b.im};
  }
  MSM_INLINE friend lane_element operator-(const lane_element& a) { return {-a.re, -a.im}; }
  MSM_INLINE friend void subtract(lane_element& r, const lane_element& a, const lane_element& b) {
    subtract(r.re, a.re, b.re);
    subtract(r.im, a.im, b.im);
  }
  MSM_INLINE friend void subtract_both(lane_element& r, const lane_element& a, const lane_element& b,
                                       const lane_element& c) {
    subtract_both(r.re, a.re, b.re, c.re);
    subtract_both(r.im, a.im, b.im, c.im);
  }
  MSM_INLINE friend lane_element times_difference(const lane_element& a, const lane_element& b, const lane_element& c) {
    return a * (b - c);
  }
  MSM_INLINE friend void signed_difference(lane_element& r, lane_mask is_negative, const lane_element& a,
                                           const lane_element& b) {
    signed_difference(r.re, is_negative, a.re, b.re);
    signed_difference(r.im, is_negative, a.im, b.im);
  }
  MSM_INLINE friend lane_element half(const lane_element& a) { return {half(a.re), half(a.im)}; }

  MSM_INLINE friend void assign_if(lane_mask condition, lane_element& target, const lane_element& source) {
    assign_if(condition, target.re, source.re);
    assign_if(condition, target.im, source.im);
  }

  MSM_INLINE friend lane_mask is_zero(const lane_element& a) { return is_zero(a.re) & is_zero(a.im); }
  // Whether any lane is.
  friend bool is_zero_vartime(const lane_element& a) { return is_zero(a).bits != 0; }

  // A lane of 0 gives 0.
  friend lane_element inverse(const lane_element& a) { return conjugate_times(a, inverse(norm(a))); }

 private:
  using law = quadratic_law<lane_parts<part>, non_residue_of<F>>;
};

template <lanes Kind, over_extension F, std::size_t Lanes>
inline constexpr int non_residue_of<lane_element<Kind, F, Lanes>> = non_residue_of<F>;

}  // namespace msm::inline MSM_ABI::detail
