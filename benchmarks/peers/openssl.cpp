// OpenSSL's objects are made once and kept until the program ends.
#define OPENSSL_SUPPRESS_DEPRECATED  // EC_POINTs_mul has no successor
#include <openssl/ec.h>
#include <openssl/evp.h>

#include "race.hpp"

namespace bench {
namespace {

// With `has_generator`, the generator stands in for the first point. Neither side normalises its sum.
template <class C, std::size_t D, class Ours>
void race_sum(const race& r, int curve_id, bool has_generator, Ours ours) {
  const auto& in = terms<C, D>::shared();
  const EC_GROUP* group = EC_GROUP_new_by_curve_name(curve_id);
  BN_CTX* context = BN_CTX_new();
  std::vector<const BIGNUM*> scalars;
  std::vector<const EC_POINT*> points;
  for (std::size_t i = 0; i < input_count * D; ++i) {
    scalars.push_back(BN_bin2bn(in.scalars[i / D][i % D].to_bytes().data(), msm::scalar<C>::bytes, nullptr));
    const auto encoded = in.points[i / D][i % D].to_bytes();
    EC_POINT* p = EC_POINT_new(group);
    require(EC_POINT_oct2point(group, p, encoded.data(), encoded.size(), context) == 1, "OpenSSL takes a point");
    points.push_back(p);
  }

  EC_POINT* sum = EC_POINT_new(group);
  const std::size_t skipped = has_generator ? 1 : 0;
  auto theirs = [=](std::size_t i) mutable {
    return EC_POINTs_mul(group, sum, has_generator ? scalars[i * D] : nullptr, D - skipped,
                         points.data() + i * D + skipped, scalars.data() + i * D + skipped, context);
  };
  add_race(r, ours, theirs, [&](std::size_t i) {
    bytes encoded(1 + msm::point<C>::coordinate_bytes);
    theirs(i);
    EC_POINT_point2oct(group, sum, POINT_CONVERSION_COMPRESSED, encoded.data(), encoded.size(), context);
    return encoded == bytes_of(ours(i).affine().to_bytes());
  });
}

// OpenSSL's sums on these curves are affine, so ours are too.
template <class C>
void race_koblitz(const std::string& curve, int curve_id) {
  race_sum<C, 1>({curve, "`mul`, n = 1, to affine", "OpenSSL", 0.15}, curve_id, false,
                 [](std::size_t i) -> msm::projective<C> { return by_mul<C, 1>(i).affine(); });
  race_sum<C, 2>({curve, "`mul_vartime`, n = 2, to affine", "OpenSSL, aG + bP", 0.06}, curve_id, true,
                 [&in = terms<C, 2>::shared()](std::size_t i) -> msm::projective<C> {
                   return msm::mul_vartime(in.scalars[i], {msm::point<C>::generator(), in.points[i][1]}).affine();
                 });
}

void race_x25519() {
  using key = std::array<std::uint8_t, 32>;
  test::seeded_rng rng;
  const auto draw = [&] { return msm::integer<256>::random(rng).to_bytes(std::endian::little); };
  const auto secrets = inputs(draw);
  const auto others = inputs([&] { return msm::x25519(draw(), msm::x25519_base); });
  std::vector<EVP_PKEY_CTX*> exchanges;
  for (std::size_t i = 0; i < input_count; ++i) {
    EVP_PKEY* own = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, secrets[i].data(), 32);
    exchanges.push_back(EVP_PKEY_CTX_new(own, nullptr));
    EVP_PKEY_derive_init(exchanges[i]);
    EVP_PKEY_derive_set_peer(exchanges[i], EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, others[i].data(), 32));
  }
  const auto ours = [=](std::size_t i) { return msm::x25519(secrets[i], others[i]); };
  const auto theirs = [=](std::size_t i) {
    key shared{};
    std::size_t size = shared.size();
    EVP_PKEY_derive(exchanges[i], shared.data(), &size);
    return shared;
  };
  add_race({"X25519", "`x25519`", "OpenSSL", 0.9}, ours, theirs, [&](std::size_t i) { return ours(i) == theirs(i); });
}

}  // namespace

void race_openssl() {
  using msm::curve::brainpool_p256r1;
  using msm::curve::p256;
  constexpr int p256_id = NID_X9_62_prime256v1;
  race_sum<p256, 1>({"P-256", sum_name("mul", 1), "OpenSSL", 1}, p256_id, false, by_mul<p256, 1>);
  race_sum<p256, 2>({"P-256", sum_name("mul", 2), "OpenSSL", 1}, p256_id, false, by_mul<p256, 2>);
  race_sum<p256, 4>({"P-256", sum_name("mul", 4), "OpenSSL", 1}, p256_id, false, by_mul<p256, 4>);
  race_sum<p256, 1>({"P-256", "`mul_generator`", "OpenSSL", 1}, p256_id, true, by_generator<p256>);
  race_sum<p256, 2>({"P-256", "`mul_generator_vartime`", "OpenSSL", 0.9}, p256_id, true, by_generator_vartime<p256>);
  race_sum<brainpool_p256r1, 2>({"brainpoolP256r1", "`mul_generator_vartime`", "OpenSSL", 0.2}, NID_brainpoolP256r1,
                                true, by_generator_vartime<brainpool_p256r1>);
  race_x25519();
  race_koblitz<msm::curve::k163>("K-163", NID_sect163k1);
  race_koblitz<msm::curve::k233>("K-233", NID_sect233k1);
  race_koblitz<msm::curve::k283>("K-283", NID_sect283k1);
}

}  // namespace bench
