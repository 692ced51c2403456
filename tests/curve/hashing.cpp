// The calls that hash to a curve: other libraries' answers, exceptional elements, and the kinds of message.
#include <msm/msm.hpp>

#include "../../examples/hash.hpp"
#include "support/catch.hpp"
#include "support/text.hpp"
#include "support/toy_hash.hpp"

using namespace msm::curve;
using namespace std::string_view_literals;

namespace {

template <class C>
std::string in_full(const msm::point<C>& p) {
  return p.to_hex(msm::form::uncompressed);
}

template <class C>
msm::point<C> mapped(const std::string& element) {
  return msm::map_to_subgroup<C>(test::unhex(element)).value();
}

struct declared_secp256k1 : secp256k1 {};

}  // namespace

// The answers are those of gnark-crypto 0.22.
TEST_CASE("BN254 and Grumpkin hash as gnark-crypto does") {
  CHECK(in_full(msm::hash_to_curve<bn254_g1>(sha256, "", "msm-test")) ==
        "272f67e814439f5b051a6184289ae058c27c181c527fbd38f8c879a33e67a9bc14fb3bb908bf98c06bf2854addf4524b"
        "1e77da621117a178e13843433030511e");
  CHECK(in_full(msm::hash_to_curve<bn254_g1>(sha256, "abc", "msm-test")) ==
        "0fdd19a2b2d0d8e35a282a0ca4b7645caeacce3814e1a55d8518095511864c172c5141b77f4002cf1dc93e05fe84955f"
        "8f10e65a5799711143a4c6c6e9441e41");
  CHECK(in_full(msm::encode_to_curve<bn254_g1>(sha256, "abc", "msm-test")) ==
        "2e0b30b849a46e5d5d27bf9e00fd31046d5ebf8a9fc375d1a5edeb8ce568438219112b57b7590af0ec63e1e07a4f5ecf"
        "40b40172a41228cf2a35619aa5afd097");
  CHECK(in_full(msm::hash_to_curve<bn254_g2>(sha256, "abc", "msm-test")) ==
        "0cf8caf4652ea525dd6f7123fdd1aebcc7e571fd5d6952f8d66172cd7332630a2e1a31c7432ef0fc160ea04792a27131"
        "e7e884f978eb86611fd9a830ac6fcb7d1553afa0ddddb0f1ee1b89f20006f8a61f52ecb431473e033090dba10b01b3dd"
        "2c23c8cb62dd41d295c165f9c716dd891f3b7575ca1a689393bcf43fb90cf68c");
  CHECK(in_full(msm::encode_to_curve<bn254_g2>(sha256, "", "msm-test")) ==
        "0309ee0b61183d91fea4f42959ba23fcd159bf54d05a4a037ff4daaac20b04ea12588c6ba932eed091ea6ef51af9229d"
        "625025e2d4bd7c35cd4f3c9dfb50fd0f27961d38aaad3db3c158deab85280c7fa535af6c9c6c172218b307bb17bb28ef"
        "2b5b97cfe01fed41c7e07b5aac3fce187ccfa83c36fc6e12971456763c618f6e");
  CHECK(msm::hash_to_curve<grumpkin>(sha256, "abc", "msm-test").to_hex<msm::encoding::raw_xy>() ==
        "0b3692499e04e7b10d51caf2117a3be97714378361c8e36ad48ab40e9e88d6df26708638aab3c6d4de5bd9c24b0c3e9d"
        "6821a3a7b0adc1e27a1aa0e90b16b33d");
}

// The first blinded element of RFC 9497, whose domain has a NUL inside it.
TEST_CASE("ristretto255 hashes as the standard for oblivious functions does") {
  const auto p = msm::hash_to_curve<ristretto255>(sha512, "\0", "HashToGroup-OPRFV1-\0-ristretto255-SHA512");
  const auto blind = test::unhex("64d37aed22a27f5191de1c1d69fadb899d8862b58eb4220029e036ec4c1f6706");
  CHECK(msm::mul(msm::scalar<ristretto255>::from_bytes(blind).value(), p).affine().to_hex() ==
        "609a0ae68c15a3cf6903766461307e5c8bb2f95e7e6550e1ffa2dc99e412803c");
}

// The elements and answers were found in Python, with the RFC's own polynomials for the isogenies.
TEST_CASE("exceptional elements are mapped through an isogeny") {
  const auto image_of_zero = mapped<secp256k1>(std::string(64, '0'));
  CHECK(image_of_zero.to_hex() == "03bf6ce2abc92f03c7abfb18752134acc036b8e8ef46a7ed2634a86727c12d6ac1");
  CHECK(mapped<secp256k1>("cce8e9e8813ffe30f4d5b4640a39cd8bbbfdca45c23f508ecdc813789e8624aa") == image_of_zero);
  CHECK(mapped<bls12_381_g1>(std::string(96, '0')).to_hex() ==
        "91a9a0372b8f332d5c30de9ad14e50372a73fa4c45d5f2fa5097f2d6fb93bcac592f2e1711ac43db0519870c7d0ea415");
  // Onto a point of the kernel, and onto points of the orders 121 and 10177.
  for (const char* element :
       {"1377c0192d99508a317127abf17c64205c7aad448380027efb47ae73ea231dbd6ecd3f2841b63d309c35bb8fd13e48f0",
        "10da917d91a2acb7cd4f3a8eef1906133bb02083ccb216fa3d9aed67a63ede236d7223d9737026b2711c2a195b6165f6",
        "17ca74b8abcd87fda4b7583f462391c8c8d313e25b7ed95830e244a92b9153c0dbf4e2ea8f97718ae648e52241ac3103"}) {
    CHECK(mapped<bls12_381_g1>(element).is_identity());
  }
}

TEMPLATE_TEST_CASE("equal and opposite images are added", "", secp256k1, bls12_381_g1, bls12_381_g2) {
  using namespace msm::detail;
  const auto& map = map_onto<TestType>();
  const auto u = curve_of<TestType>::generator.x;
  const auto p = to_point<TestType>(map(std::array{u}));
  CHECK(!p.is_identity());
  CHECK(to_point<TestType>(map(std::array{u, u})) == p + p);
  CHECK(to_point<TestType>(map(std::array{u, -u})).is_identity());
}

// The product by z meets the identity on its way, which its additions cannot hold.
TEST_CASE("a point of order 13 on the twist of BLS12-381 is cleared to the identity") {
  using namespace msm::detail;
  using group = complete_group<bls12_381_g2>;
  using curve = group::curve;
  curve::field x = curve::field::one();
  while (!sqrt_vartime(curve::y_squared(x))) x += curve::field::one();
  const auto any = group::from_affine({x, sqrt_vartime(curve::y_squared(x)).value_or(x)});
  const auto small =
      times_constant<group>(times_constant<group>(any, curve::order), divide_vartime(curve::cofactor, {169}).quotient);
  CHECK(!to_point<bls12_381_g2>(small).is_identity());
  CHECK(is_same_point<group>(into_subgroup<group, bls12_381_g2_suite>(small), group::identity()).reveal());
}

TEST_CASE("a message is the same as text or as bytes") {
  const auto hashed = [](auto&&... arguments) { return msm::hash_to_curve<secp256k1>(sha256, arguments...); };
  const auto expected = hashed(test::bytes{'a', 'b', 'c'}, std::array{std::byte{'d'}});
  const char* const pointer = "abc";
  const char without_nul[] = {'a', 'b', 'c'};
  const std::uint8_t ending_in_zero[] = {'a', 'b', 'c', 0};
  CHECK(hashed("abc", "d") == expected);
  CHECK(hashed(u8"abc", "d"sv) == expected);
  CHECK(hashed(pointer, std::string{"d"}) == expected);
  CHECK(hashed(without_nul, "d") == expected);
  CHECK(hashed(ending_in_zero, "d") != expected);
  CHECK(msm::hash_to_curve<secp256k1>(sha256, "abc\0", "d") == hashed(ending_in_zero, "d"));
  CHECK(msm::hash_to_curve<secp256k1>(sha256, {pointer, 3}, "d") == expected);
  CHECK(msm::hash_to_curve<secp256k1>(sha256, {}, "d") == hashed("", "d"));
  CHECK(msm::hash_to_curve<declared_secp256k1>(sha256, "abc", "d").x() == expected.x());
}

TEST_CASE("long messages and domains reach the hash whole") {
  struct recorder : test::toy_hash {
    std::vector<std::string> inputs;
    auto operator()(std::span<const std::uint8_t> input) {
      inputs.emplace_back(input.begin(), input.end());
      return toy_hash::operator()(input);
    }
  };
  for (const std::size_t size : {1023U, 1024U, 3000000U}) {
    const std::string message = std::string(size - 1, 'm') + '!';
    recorder hash;
    static_cast<void>(msm::hash_to_curve<secp256k1>(hash, message, "d"));
    CHECK((hash.inputs.front() == std::string(64, '\0') + message + std::string{"\0\x60\0d\1"sv}));
  }
  for (const std::size_t size : {255U, 256U, 70000U}) {
    const std::string domain = std::string(size - 1, 'd') + '!';
    recorder hash;
    static_cast<void>(msm::hash_to_curve<secp256k1>(hash, "", domain));
    CHECK(hash.inputs.front().ends_with(size == 255 ? domain + '\xff' : "H2C-OVERSIZE-DST-" + domain));
  }
}

TEST_CASE("bad input to a hash or a map is refused") {
  CHECK_THROWS_WITH(msm::hash_to_curve<secp256k1>(sha256, "abc", ""),
                    "msm: the domain of a hash to a curve is empty; RFC 9380 needs one that names the protocol");
  CHECK_THROWS_AS(msm::encode_to_curve<ristretto255>(sha512, "abc", std::string{}), msm::error);
  CHECK_THROWS_AS(msm::hash_to_curve<secp256k1>(sha256, static_cast<const char*>(nullptr), "d"), msm::error);

  test::bytes element = test::unhex(std::string{secp256k1::p.substr(2)});
  CHECK(msm::map_to_subgroup<secp256k1>(element).error() == msm::errc::not_canonical);
  --element.back();
  CHECK(msm::map_to_subgroup<secp256k1>(element).has_value());
  element.pop_back();
  CHECK(msm::map_to_subgroup<secp256k1>(element).error() == msm::errc::bad_length);
}
