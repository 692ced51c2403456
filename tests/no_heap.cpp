// Counts every allocation in the program, to show that sizes known at compile time need none.
#include <cstdio>

#include "support/random.hpp"

namespace {

std::size_t allocations = 0;

template <class C>
bool use_everything(test::seeded_rng& rng) {
  using scalar = msm::scalar<C>;
  using point = msm::point<C>;
  const point g = point::from_bytes(point::generator().to_bytes()).value();
  const std::array points{g, test::random_point<C>(rng), test::random_point<C>(rng)};
  const std::array scalars{scalar::random(rng), scalar::from_hex("0x33").value(), scalar{7}.inverse()};
  const msm::multiplier<C, 3, msm::recoder::dmul, msm::coords::xz> differential{points};
  const std::array sums{msm::mul(scalars, points), msm::mul_vartime(scalars, points), differential.mul(scalars),
                        differential.template sample<64>(rng).sum};
  std::array<point, 4> normalised;
  msm::to_affine(sums, normalised);
  return normalised[0] == normalised[1] && normalised[1] == normalised[2] && normalised[2] != normalised[3];
}

}  // namespace

// The library has no other way to the heap than operator new.
void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

int main() {
  test::seeded_rng rng;
  allocations = 0;
  const bool right = use_everything<msm::curve::p256>(rng) && use_everything<msm::curve::edwards25519>(rng) &&
                     msm::x25519(msm::x25519_base, msm::x25519_base)[0] == 0x42;
  const std::size_t by_arithmetic = allocations;
  const std::string text = msm::point<msm::curve::p256>::generator().to_hex();
  const std::size_t by_text = allocations - by_arithmetic;
  std::printf("%zu allocations in arithmetic, and %zu for the string %s\n", by_arithmetic, by_text, text.c_str());
  return right && by_arithmetic == 0 && by_text > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
