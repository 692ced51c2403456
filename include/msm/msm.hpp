// msm: multi-scalar multiplication on elliptic curves. This header has everything that needs no other library.
#pragma once

#include <msm/curve/check.hpp>
#include <msm/curve/named/edwards.hpp>
#include <msm/curve/named/pairing.hpp>
#include <msm/curve/named/weierstrass.hpp>
#include <msm/mul.hpp>
#include <msm/multiplier.hpp>
#include <msm/x25519.hpp>
