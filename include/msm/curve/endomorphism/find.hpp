// The cheap endomorphisms of a curve, found from its numbers.
#pragma once

#include <msm/curve/endomorphism/concept.hpp>
#include <msm/curve/endomorphism/fourq.hpp>
#include <msm/curve/endomorphism/twist.hpp>

namespace msm::inline MSM_ABI::detail {

template <class Curve>
constexpr auto find_endomorphism() {
  if constexpr (has_twist_endomorphism<Curve>) {
    return twist_endomorphism<Curve>{};
  } else if constexpr (has_cube_root_endomorphism<Curve>) {
    return cube_root_endomorphism<Curve>{};
  } else if constexpr (has_fourq_endomorphisms<Curve>) {
    return fourq_endomorphisms<Curve>{};
  } else {
    return no_endomorphism<Curve>{};
  }
}

template <class Curve>
using endomorphisms = decltype(find_endomorphism<Curve>());

}  // namespace msm::inline MSM_ABI::detail
