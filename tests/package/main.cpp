#include <cstdio>
#include <msm/msm.hpp>

template <class C>
bool methods_agree() {
  const auto a = msm::scalar<C>::from_hex("0x33").value();
  const auto g = msm::point<C>::generator();
  const auto q = msm::point<C>::from_bytes((g + g).affine().to_bytes()).value();
  const msm::multiplier<C, 2, msm::recoder::dmul, msm::coords::xz> ladder{std::array{g, q}};
  const auto sum = msm::mul({a, -169}, {g, q});
  std::puts(sum.affine().to_hex().c_str());
  return sum == ladder.mul({a, -169}) && sum == -msm::mul_vartime(2 * 169 - 0x33, g);
}

template <class C>
bool rows_agree() {
  const auto g = msm::point<C>::generator();
  const std::array<std::array<msm::scalar<C>, 1>, 3> scalars{{{5}, {-1}, {2}}};
  std::array<msm::point<C>, 3> products;
  msm::mul_each(scalars, std::array<std::array<msm::point<C>, 1>, 3>{{{g}, {g}, {g}}}, products);
  return products[1] == -g && products[2] == g + g;
}

int main() {
  bool right = methods_agree<msm::curve::secp256k1>();
#ifdef EVERY_KERNEL
  right = right && methods_agree<msm::curve::p256>() && methods_agree<msm::curve::p384>() &&
          methods_agree<msm::curve::edwards25519>() && methods_agree<msm::curve::bls12_381_g1>() &&
          methods_agree<msm::curve::p521>() && methods_agree<msm::curve::fourq>() &&
          rows_agree<msm::curve::secp256k1>();
#endif
  return right ? 0 : 1;
}
