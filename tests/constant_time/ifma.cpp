// Runs the calls on IFMA lanes under MemorySanitizer. With an argument it leaks on purpose.
#include "lane_checks.hpp"

int main(int argc, char** argv) {
  if (argc > 1) {
    leak(argv[1]);
    return EXIT_SUCCESS;
  }
  expect(msm::lanes_in_use() == msm::lanes::ifma);
  check_lanes<msm::curve::p256, 4>();
  check_lanes_on<msm::curve::bn254_g2, 2>();
}
