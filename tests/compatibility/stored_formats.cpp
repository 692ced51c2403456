// Opens the lines of stored.txt for the curves and encodings that came after version 0.1, and stores them again. A line
// is: the curve, or curve/encoding; a scalar k in decimal and as Montgomery words; and k·G in both forms.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <msm/msm.hpp>

namespace {

struct record {
  std::string name, decimal, words, compressed, uncompressed;
};

template <class C>
msm::point<C> times_generator(const msm::scalar<C>& k) {
  msm::projective<C> product;
  for (const std::uint8_t byte : k.to_bytes(std::endian::big)) {
    for (int bit = 7; bit >= 0; --bit) {
      product = product + product;
      if ((byte >> bit & 1) != 0) product += msm::point<C>::generator();
    }
  }
  return product.affine();
}

template <class C, class E>
bool is_unchanged(const record& stored) {
  using scalar = msm::scalar<C>;
  constexpr std::endian little = std::endian::little;
  const scalar k = scalar::from_decimal(stored.decimal).value();
  const auto words = msm::integer<8 * scalar::montgomery_bytes>::from_hex(stored.words, little)->to_bytes(little);
  const msm::point<C> p = times_generator(k);
  const auto holds_p = [&](const std::string& hex, msm::form form) {
    // x_only keeps neither the sign nor the identity.
    const auto read = msm::point<C>::template from_hex<E>(hex);
    const bool is_read =
        std::same_as<E, msm::encoding::x_only> && read != p ? p.is_identity() ? !read : read == -p : read == p;
    return is_read && p.template to_hex<E>(form) == hex;
  };
  return k.to_decimal() == stored.decimal && scalar::from_montgomery(words).value() == k &&
         k.to_montgomery() == words && holds_p(stored.compressed, msm::form::compressed) &&
         holds_p(stored.uncompressed, msm::form::uncompressed);
}

template <class C, class E>
bool opens(const char* file, std::string_view name) {
  std::ifstream lines{file};
  int unchanged = 0;
  for (record r; lines >> r.name >> r.decimal >> r.words >> r.compressed >> r.uncompressed;) {
    if (r.name == name && is_unchanged<C, E>(r)) ++unchanged;
  }
  std::cout << name << ": " << unchanged << " of 3 lines are unchanged\n";
  return unchanged == 3;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
#define OPENS_OWN(name) opens<msm::curve::name, msm::curve::name::encoding>(argv[1], #name)
#define OPENS_IN(name, format) opens<msm::curve::name, msm::encoding::format>(argv[1], #name "/" #format)
  const std::array opened{OPENS_OWN(bls12_377_g1),
                          OPENS_OWN(grumpkin),
                          OPENS_OWN(pallas),
                          OPENS_OWN(vesta),
                          OPENS_OWN(jubjub),
                          OPENS_OWN(baby_jubjub),
                          OPENS_OWN(bandersnatch),
                          OPENS_OWN(bn254_g2),
                          OPENS_OWN(bls12_381_g2),
                          OPENS_IN(grumpkin, raw_xy),
                          OPENS_IN(grumpkin, x_only),
                          OPENS_IN(grumpkin, gnark),
                          OPENS_IN(bls12_377_g1, gnark),
                          OPENS_IN(bls12_377_g1, eip2537),
                          OPENS_IN(grumpkin, montgomery_limbs),
                          OPENS_IN(jubjub, montgomery_limbs),
                          OPENS_IN(bn254_g2, arkworks),
                          OPENS_IN(bn254_g2, gnark),
                          OPENS_IN(bn254_g2, montgomery_limbs),
                          OPENS_IN(bls12_381_g2, eip2537)};
  return std::ranges::count(opened, false) == 0 ? 0 : 1;
}
