// A recoder of your own: joint balanced ternary, which triples and never doubles.
#include <cstdio>
#include <msm/msm.hpp>

#include "system_random.hpp"

struct balanced_ternary {
  // What it adds: P, Q, P + Q and P − Q, with either sign.
  static constexpr msm::joint_table<2, 4> table{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

  static constexpr std::size_t max_terms(std::size_t bits) { return bits + 1; }

  template <std::size_t Bits>
  static void recode(std::span<const msm::integer<Bits>, 2> scalars, auto& chain) {
    auto x = scalars[0].to_bytes(std::endian::big);
    auto y = scalars[1].to_bytes(std::endian::big);
    int x_carry = 0;
    int y_carry = 0;
    for (std::size_t b = 0; b <= Bits; ++b) chain.push({next_digit(x, x_carry), next_digit(y, y_carry)}, 0, b);
  }

  // Divides by 3, and writes a remainder of 2 as 3 − 1.
  static std::int8_t next_digit(std::span<std::uint8_t> number, int& carry) {
    int rest = 0;
    for (std::uint8_t& byte : number) {
      rest = 256 * rest + byte;
      byte = static_cast<std::uint8_t>(rest / 3);
      rest %= 3;
    }
    rest += carry;
    carry = rest / 2;
    return static_cast<std::int8_t>(rest - 3 * carry);
  }
};

static_assert(msm::chain_recoder<balanced_ternary>);

int main() {
  using C = msm::curve::p256;
  const auto g = msm::point<C>::generator();
  const std::array points{g, msm::mul(1000, g).affine()};
  const std::array scalars{msm::scalar<C>::random(system_random), msm::scalar<C>::random(system_random)};

  const auto report = [](const char* name, const msm::cost& cost) {
    std::printf("%-16s %3zu additions, %3zu doublings, %3zu triplings: %zuM + %zuS\n", name, cost.chain.additions,
                cost.chain.doublings, cost.chain.triplings, cost.chain.multiplications, cost.chain.squarings);
  };
  using mine = msm::multiplier<C, 2, balanced_ternary>;
  report("balanced ternary", msm::cost_of<mine>(scalars, points));
  report("jbt", msm::cost_of<msm::multiplier<C, 2, msm::recoder::jbt>>(scalars, points));
  return mine{points}.mul_vartime(scalars) == msm::mul(scalars, points) ? 0 : 1;
}
