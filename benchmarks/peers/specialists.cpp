// The specialist library for each curve, with neither side on vector lanes.
#include "race.hpp"

void bench::add_races() {
  msm::use_lanes(msm::lanes::none);
  race_libsecp256k1();
  race_openssl();
  race_crates();
  race_circl();
}
