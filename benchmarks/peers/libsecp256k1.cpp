#include <secp256k1.h>
#include <secp256k1_ecdh.h>

#include "race.hpp"

namespace bench {
namespace {

using C = msm::curve::secp256k1;
using scalar = msm::scalar<C>;
using point = msm::point<C>;

// The same numbers, as a user would type them.
struct declared_copy {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = C::p, a = "0", b = "7", gx = C::gx, gy = C::gy, order = C::order,
                                    cofactor = "1";
};

const secp256k1_context* context() {
  static const secp256k1_context* const made = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
  return made;
}

secp256k1_pubkey their_point(const point& p) {
  secp256k1_pubkey key;
  const auto encoded = p.to_bytes();
  require(secp256k1_ec_pubkey_parse(context(), &key, encoded.data(), encoded.size()) == 1,
          "libsecp256k1 takes a point");
  return key;
}

int copy_x(unsigned char* out, const unsigned char* x, const unsigned char* /*y*/, void* /*data*/) {
  std::copy_n(x, 32, out);
  return 1;
}

void race_keys() {
  const auto& in = terms<C, 1>::shared();
  const auto secrets = inputs([&, i = std::size_t{0}]() mutable { return in.scalars[i++][0].to_bytes(); });
  const auto keys = inputs([&, i = std::size_t{0}]() mutable { return their_point(in.points[i++][0]); });

  const auto our_secret = [](std::size_t i) { return by_mul<C, 1>(i).affine().x(); };
  const auto their_secret = [=](std::size_t i) {
    point::coordinate x;
    return secp256k1_ecdh(context(), x.data(), &keys[i], secrets[i].data(), copy_x, nullptr) == 1 ? x
                                                                                                  : point::coordinate{};
  };
  add_race({"secp256k1", "`mul`, n = 1, to affine", "libsecp256k1, ECDH", 0.75}, our_secret, their_secret,
           [&](std::size_t i) { return our_secret(i) == their_secret(i); });

  const auto copy_secret = [](std::size_t i) { return by_mul<declared_copy, 1>(i).affine().x(); };
  add_race({"secp256k1, declared by a user", "`mul`, n = 1, to affine", "libsecp256k1, ECDH", 0.75}, copy_secret,
           their_secret, [&](std::size_t i) { return copy_secret(i) == their_secret(i); });

  const auto our_key = [](std::size_t i) { return by_generator<C>(i).affine(); };
  const auto their_key = [=](std::size_t i) {
    secp256k1_pubkey key;
    return secp256k1_ec_pubkey_create(context(), &key, secrets[i].data()) == 1 ? key : secp256k1_pubkey{};
  };
  add_race({"secp256k1", "`mul_generator`, to affine", "libsecp256k1, public key", 0.75}, our_key, their_key,
           [&](std::size_t i) {
             const secp256k1_pubkey both[] = {their_point(our_key(i)), their_key(i)};
             return secp256k1_ec_pubkey_cmp(context(), &both[0], &both[1]) == 0;
           });
}

struct signed_digest {
  scalar e, r, s;
  point key;
  std::array<std::uint8_t, 32> digest;
  secp256k1_ecdsa_signature signature;
  secp256k1_pubkey their_key;

  signed_digest(const scalar& secret, const scalar& hash)
      : e{hash}, key{msm::mul_generator(secret).affine()}, digest{hash.to_bytes()}, their_key{their_point(key)} {
    std::array<std::uint8_t, 64> both;
    secp256k1_ecdsa_sign(context(), &signature, digest.data(), secret.to_bytes().data(), nullptr, nullptr);
    secp256k1_ecdsa_signature_serialize_compact(context(), both.data(), &signature);
    r = scalar::from_bytes(std::span{both}.first(32)).value();
    s = scalar::from_bytes(std::span{both}.last(32)).value();
  }
};

void race_verification() {
  test::seeded_rng rng;
  const auto in = inputs([&] { return signed_digest{scalar::random(rng), scalar::random(rng)}; });
  const auto ours = [=](std::size_t i) {
    const scalar w = in[i].s.inverse_vartime();
    return msm::mul_generator_vartime(in[i].e * w, in[i].r * w, in[i].key);
  };
  const auto theirs = [=](std::size_t i) {
    return secp256k1_ecdsa_verify(context(), &in[i].signature, in[i].digest.data(), &in[i].their_key);
  };
  add_race({"secp256k1", "inversion and `mul_generator_vartime`", "libsecp256k1, ECDSA verify", 0.75}, ours, theirs,
           [&](std::size_t i) { return theirs(i) == 1 && scalar::from_digest(ours(i).affine().x()) == in[i].r; });
}

}  // namespace

void race_libsecp256k1() {
  race_keys();
  race_verification();
}

}  // namespace bench
