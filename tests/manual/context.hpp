// What the manual's fragments take as given.
#pragma once

#include <cassert>
#include <cstdio>
#include <msm/msm.hpp>
#include <vector>

#include "sha256.hpp"
#include "system_random.hpp"

namespace context {

using C = msm::curve::secp256k1;  // NOLINT(readability-identifier-naming)
inline const auto a = msm::scalar<C>::random(system_random), b = msm::scalar<C>::random(system_random);
// NOLINTNEXTLINE(readability-identifier-naming)
inline const msm::point<C> G = msm::point<C>::generator(), P = (G + G).affine(), Q = (G + P).affine();
inline const plain_sha256 sha256;
inline const std::vector scalars{a, b};
inline const std::vector points{P, Q};

}  // namespace context

bool add_block(const char* place, void (*run)());
