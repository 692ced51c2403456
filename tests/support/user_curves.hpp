// Curves declared as a user would, chosen to differ from the named ones in every way that the code cares about.
#pragma once

#include <msm/msm.hpp>

namespace user {

// SEC 2: two limbs, any a, cofactor 4.
struct secp128r2 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "0xfffffffdffffffffffffffffffffffff";
  static constexpr std::string_view a = "0xd6031998d1b3bbfebf59cc9bbff9aee1";
  static constexpr std::string_view b = "0x5eeefca380d02919dc2c6558bb6d8a5d";
  static constexpr std::string_view gx = "0x7b6aa5d85e572983e6fb32a7cdebc140";
  static constexpr std::string_view gy = "0x27b6916a894d3aee7106fe805fc34b44";
  static constexpr std::string_view order = "0x3fffffff7fffffffbe0024720613b5a3";
  static constexpr std::string_view cofactor = "4";
};

// SEC 2: the order has more bits than p.
struct secp160k1 {
  using model = msm::model::weierstrass;
  using trusted = secp160k1;
  static constexpr std::string_view p = "1461501637330902918203684832716283019651637554291";
  static constexpr std::string_view a = "0";
  static constexpr std::string_view b = "7";
  static constexpr std::string_view gx = "338530205676502674729549372677647997389429898939";
  static constexpr std::string_view gy = "842365456698940303598009444920994870805149798382";
  static constexpr std::string_view order = "1461501637330902918203686915170869725397159163571";
  static constexpr std::string_view cofactor = "1";
};

// NIST P-224: 2^96 divides p − 1.
struct p224 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "0xffffffffffffffffffffffffffffffff000000000000000000000001";
  static constexpr std::string_view a = "-3";
  static constexpr std::string_view b = "0xb4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4";
  static constexpr std::string_view gx = "0xb70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21";
  static constexpr std::string_view gy = "0xbd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34";
  static constexpr std::string_view order = "0xffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d";
  static constexpr std::string_view cofactor = "1";
};

// RFC 5639: five limbs.
struct brainpool_p320r1 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p =
      "0xd35e472036bc4fb7e13c785ed201e065f98fcfa6f6f40def4f92b9ec7893ec28fcd412b1f1b32e27";
  static constexpr std::string_view a =
      "0x3ee30b568fbab0f883ccebd46d3f3bb8a2a73513f5eb79da66190eb085ffa9f492f375a97d860eb4";
  static constexpr std::string_view b =
      "0x520883949dfdbc42d3ad198640688a6fe13f41349554b49acc31dccd884539816f5eb4ac8fb1f1a6";
  static constexpr std::string_view gx =
      "0x43bd7e9afb53d8b85289bcc48ee5bfe6f20137d10a087eb6e7871e2a10a599c710af8d0d39e20611";
  static constexpr std::string_view gy =
      "0x14fdd05545ec1cc8ab4093247f77275e0743ffed117182eaa9c77877aaac6ac7d35245d1692e8ee1";
  static constexpr std::string_view order =
      "0xd35e472036bc4fb7e13c785ed201e065f98fcfa5b68f12a32d482ec7ee8658e98691555b44c59311";
  static constexpr std::string_view cofactor = "1";
};

// RFC 8032: a = 1, and y fills its last byte.
struct edwards448 {
  using model = msm::model::edwards;
  using encoding = msm::encoding::rfc8032;
  static constexpr std::string_view p =
      "0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffffffffffffffffffffffffffffffffffffff"
      "ffffffffffffff";
  static constexpr std::string_view a = "1";
  static constexpr std::string_view d = "-39081";
  static constexpr std::string_view gx =
      "0xf9e4d17fc83cc91fe7c7f4cdcaa609386e67c957e99c3e88337547b0910ae886f257fe6462fb415a71ff42cf848158a9e3"
      "2f6640c80a9268";
  static constexpr std::string_view gy =
      "0x726091899c460e4866f9a243764c940113d13c22f0879b9993ac075a506db0c301d3be764f8f7c2dd6be1460c9eeb75ae3"
      "9f7532c5df3630";
  static constexpr std::string_view order =
      "0x3fffffffffffffffffffffffffffffffffffffffffffffffffffffff7cca23e9c44edb49aed63690216cc2728dc58f5523"
      "78c292ab5844f3";
  static constexpr std::string_view cofactor = "4";
};

// The largest field, b = 0, and a cofactor longer than the order. It has p + 1 points.
struct supersingular576 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p =
      "0xe754f3c26e659ced29151754700a109868a11dbfbb65af85c2e2866c01a3ac2827670b05bd9f4ef05dc5229d16c40b4108"
      "c7a01b5c9c174ae63affa4fc6860595483008c7cebe2bf";
  static constexpr std::string_view a = "1";
  static constexpr std::string_view b = "0";
  static constexpr std::string_view gx =
      "0xba231f4c9d12cdbff544b4920bb9aaa340909f67e4356f58327ded5c9dac0ce670019d002a615f00ce66e360177f500a04"
      "04f33a617682881cb77e1f326c7a79a9c065e3ab9afff0";
  static constexpr std::string_view gy =
      "0x73f7fbc2e565df8cd3a54bf77e16672c101caeb01c78371534deb5c1db93e9077c70df75367caea6d26819dc47c20c2378"
      "51cfdc1ed746931b40c21cb649ac51258aadf3d215a76f";
  static constexpr std::string_view order = "0xf8130c4237730edfafbd67f9619699cfe1988ad9";
  static constexpr std::string_view cofactor =
      "0xeeb8f85c784154ef1f88611918280bb3bbc821142bd7a3488404fbbf5ccc8c2a198065343e4fec1625de3edc245227340e"
      "c9c0c0";
};

// p = 2^560 − 25265, which has the longest elements that AVX2 lanes take. It has p + 1 points.
struct supersingular560 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view a = "1", b = "0", cofactor = "54391728";
  static constexpr std::string_view p =
      "0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
      "ffffffffffffffffffffffffffffffffffffff9d4f";
  static constexpr std::string_view gx =
      "0x7dbebd274d953ab90e30655b63252692ff1488374cf86c6527b2aa390df3d0d32d7c6a5e8b5cde02ef7805e2549f3ce114"
      "822b64c21f2f5a141562f4e9024581d19716df4feb";
  static constexpr std::string_view gy =
      "0xbe639e314825564d24462c47b3a9fb7f2823a1a774fdd410075040503008dbffedcd559c27031a62d1a2fa53d3bbf877b5"
      "b77103d0dd0b20d04d4875e1282961464da04875e5";
  static constexpr std::string_view order =
      "0x4ef6af43a411871f66ec74f9059f2d6835ffb8b589040e7face1c633c4e4acccaa214a3f805d1aac3668fb0aa9ee82dd0b"
      "7db8e6b1d76b3bf14b45607859ff548a1a2f";
};

// The same count of points, on the model whose formulas need the most stack.
struct edwards560 : supersingular560 {
  using model = msm::model::edwards;
  static constexpr std::string_view d = "-1";
  static constexpr std::string_view gx =
      "0x4b54d10c79e7db151f45855e39186c87f143df0d6b3eee25da5542c87e2bca454133238959b8db88cc0648187ebb62ece5"
      "3ee616eef9034bcb72b09952f155a78a71df20fa04";
  static constexpr std::string_view gy =
      "0xef9cdd97497743be5e906a3c0f0c22240e3e2a80fa825aa9864fd8e8ee54564b3c84c898afcc152c89c8452ab12e6c69d1"
      "48574cf258f9bfb5cdf912e70a0de3ba69cc2ac2fc";
};

// A twist whose field has u² = −5.
struct bls12_377_g2 {
  using model = msm::model::weierstrass_fp2;
  static constexpr std::string_view p = msm::curve::bls12_377_g1::p, order = msm::curve::bls12_377_g1::order;
  static constexpr std::string_view non_residue = "-5";
  static constexpr std::array<std::string_view, 2> a{"0", "0"};
  static constexpr std::array<std::string_view, 2> b{
      "0", "0x10222f6db0fd6f343bd03737460c589dc7b4f91cd5fd889129207b63c6bf8000dd39e5c1ccccccd1c9ed9999999999a"};
  static constexpr std::array<std::string_view, 2> gx{
      "0x1501ba6a968f2560ea6604b0a35ec81f765116d2f5b16adbe28063bedbc1d151069abd0711cb177956f822959d9cdbb",
      "0x78d16a198d0647bf3e35de79e90af1b9badf29ef23689d5441c026c6a9d93fde34f80986c98c80dec0c47da14ed581"};
  static constexpr std::array<std::string_view, 2> gy{
      "0x8d8194b9888e3f74b62660894eb00a87bb362f7cf78655eb87621dc490a0a4605e10202ceacb4d2aced4c6efb52ab6",
      "0x97c79871ab513ef0fd53fc2c6ccf5e871182a3a1e0fc76e93c6d4e3b0c3e93990e5691005556ce9502736536974786"};
  static constexpr std::string_view cofactor =
      "0x26ba558ae9562addd88d99a6f6a829fbb36b00e1dcc40c8c505634fae2e189d6"
      "93e8c36676bd09a0f3622fba094800452217cc900000000000000000000001";
};

// P-521 over GF(p²): the longest elements, on a field that is not in Montgomery form.
struct p521_fp2 {
  using base = msm::curve::p521;
  using model = msm::model::weierstrass_fp2;
  static constexpr std::string_view p = base::p, non_residue = "-1", order = base::order;
  static constexpr std::array<std::string_view, 2> a{base::a, "0"}, b{base::b, "0"}, gx{base::gx, "0"},
      gy{base::gy, "0"};
  static constexpr std::string_view cofactor =
      "0x2000000000000000000000000000000000000000000000000000000000000000005"
      "ae79787c40d069948033feb708f65a2fc44a36477663b851449048e16ec79bf7";
};

}  // namespace user
