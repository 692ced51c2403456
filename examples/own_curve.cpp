// Declares secp192k1, a curve that msm does not name, with its numbers as SEC 2 prints them, and uses it.
#include <cstdio>
#include <msm/msm.hpp>

struct secp192k1 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "FFFFFFFF FFFFFFFF FFFFFFFF FFFFFFFF FFFFFFFE FFFFEE37";
  static constexpr std::string_view a = "0", b = "3", cofactor = "1";
  static constexpr std::string_view gx = "DB4FF10E C057E9AE 26B07D02 80B7F434 1DA5D1B1 EAE06C7D";
  static constexpr std::string_view gy = "9B2F2F6D 9C5628A7 844163D0 15BE8634 4082AA88 D95E2F9D";
  static constexpr std::string_view order = "FFFFFFFF FFFFFFFF FFFFFFFE 26F2FC17 0F69466A 74DEFD8D";
};

int main() {
  // The compiler has checked the equation and the generator. The first use checks the rest, and this more thoroughly.
  const auto report = msm::check_curve<secp192k1>();
  std::puts(report.message());

  const auto g = msm::point<secp192k1>::generator();
  const auto q = msm::mul(1000, g).affine();
  const auto sum = msm::mul({7, -2}, {g, q});
  std::printf("7G - 2(1000G) = %s\n", sum.affine().to_hex().c_str());
  return report && sum == msm::mul(-1993, g) ? 0 : 1;
}
