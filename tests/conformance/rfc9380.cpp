// The vectors of RFC 9380, and EIP-2537's for the map from a field element.
#include <msm/msm.hpp>
#include <nlohmann/json.hpp>

#include "../../examples/hash.hpp"
#include "conformance/files.hpp"

using namespace msm::curve;
using namespace msm::detail;
using nlohmann::json;

namespace {

// The two parts of an element of GF(p²) have a comma between them.
template <class F>
F element_in(const json& text) {
  const auto parts = conformance::split(text.get<std::string>(), ',');
  if constexpr (over_extension<F>) {
    return element_from<F>(literal_pair{parts.at(0), parts.at(1)});
  } else {
    return element_from<F>(parts.at(0));
  }
}

template <class C, class F = typename curve_of<C>::field>
affine_point<F> point_in(const json& p) {
  return {element_in<F>(p.at("x")), element_in<F>(p.at("y"))};
}

template <class C, std::size_t Count, class Hash>
void check_file(const std::string& name, Hash hash, const long_number& effective_cofactor) {
  using group = complete_group<C>;
  using F = typename group::field;
  const json suite = json::parse(conformance::open("rfc9380/" + name));
  const std::string domain = suite.at("dst");
  CHECK(suite.at("vectors").size() == 5);
  for (const json& each : suite.at("vectors")) {
    const std::string message = each.at("msg");
    CAPTURE(name, message);
    const auto found =
        Count == 2 ? msm::hash_to_curve<C>(hash, message, domain) : msm::encode_to_curve<C>(hash, message, domain);
    CHECK(found == access::make<msm::point<C>>(point_in<C>(each.at("P"))));

    const auto elements =
        hash_to_field<curve_of<C>, Count>(hash, bytes_or_text{message}.bytes(), bytes_or_text{domain}.bytes());
    for (std::size_t i = 0; i < Count; ++i) {
      CHECK(is_equal(elements[i], element_in<F>(each.at("u").at(i))).reveal());
      const auto image = group::from_affine(point_in<C>(each.at(Count == 1 ? "Q" : "Q" + std::to_string(i))));
      const auto cleared = times_constant<group>(image, effective_cofactor);
      CHECK(is_same_point<group>(map_onto<C>()(std::array{elements[i]}), cleared).reveal());
    }
  }
}

template <class C, class Hash>
void check_suites(const std::string& file, const std::string& curve, Hash hash) {
  const json constants = json::parse(conformance::open("rfc9380/constants.json")).at(curve);
  const long_number effective_cofactor = read_literal(constants.at("h_eff").get<std::string>()).magnitude;
  check_file<C, 2>(file + "_RO.json", hash, effective_cofactor);
  check_file<C, 1>(file + "_NU.json", hash, effective_cofactor);
}

template <class Hash>
void check_expansions(const std::string& name, Hash hash) {
  const json suite = json::parse(conformance::open("rfc9380/expand_message_xmd_" + name + ".json"));
  const std::string domain = suite.at("DST");
  CHECK(suite.at("tests").size() == 10);
  for (const json& each : suite.at("tests")) {
    const std::string message = each.at("msg");
    const byte_view m = bytes_or_text{message}.bytes();
    const byte_view d = bytes_or_text{domain}.bytes();
    const test::bytes expected = test::unhex(each.at("uniform_bytes"));
    CHECK(expected == (expected.size() == 32 ? test::copy_of(expand_message<32>(hash, m, d))
                                             : test::copy_of(expand_message<128>(hash, m, d))));
  }
}

template <class Suite>
bool search_finds_z() {
  using curve = curve_of<typename Suite::named>;
  using F = typename curve::field;
  if constexpr (Suite::traits.has_isogeny) {
    const cubic<F> g{element_from<F>(Suite::a), element_from<F>(Suite::b)};
    return is_equal(find_sswu_z_vartime(g, curve::field_size), element_from<F>(Suite::z)).reveal();
  } else {
    return is_equal(find_sswu_z_vartime(cubic<F>{curve::a, curve::b}, curve::field_size), element_from<F>(Suite::z))
        .reveal();
  }
}

template <class C>
void check_maps(const std::string& name) {
  const json cases = json::parse(conformance::open("eip2537/" + name));
  CHECK(cases.size() == 5);
  for (const json& each : cases) {
    const auto p = msm::map_to_subgroup<C>(test::unhex(each.at("Input"))).value();
    CHECK(p.template to_hex<msm::encoding::eip2537>() == each.at("Expected").get<std::string>());
  }
  const json failures = json::parse(conformance::open("eip2537/fail-" + name));
  CHECK(failures.size() == 5);
  for (const json& each : failures) {
    const bool is_length = each.at("ExpectedError") == "invalid input length";
    CHECK(msm::map_to_subgroup<C>(test::unhex(each.at("Input"))).error() ==
          (is_length ? msm::errc::bad_length : msm::errc::not_canonical));
  }
}

}  // namespace

TEST_CASE("RFC 9380's messages are expanded") {
  if (conformance::is_missing()) return;
  check_expansions("SHA256_38", sha256);
  check_expansions("SHA256_256", sha256);
  check_expansions("SHA512_38", sha512);
}

TEST_CASE("RFC 9380's suites give their elements, images and points") {
  if (conformance::is_missing()) return;
  check_suites<p256>("P256", "p256", sha256);
  check_suites<p384>("P384", "p384", sha384);
  check_suites<p521>("P521", "p521", sha512);
  check_suites<secp256k1>("secp256k1", "secp256k1", sha256);
  check_suites<edwards25519>("edwards25519", "edwards25519", sha512);
  check_suites<bls12_381_g1>("BLS12381G1", "bls12_381_g1", sha256);
  check_suites<bls12_381_g2>("BLS12381G2", "bls12_381_g2", sha256);
}

TEST_CASE("the search for Z finds that of RFC 9380's suites") {
  CHECK(search_finds_z<p256_suite>());
  CHECK(search_finds_z<p384_suite>());
  CHECK(search_finds_z<p521_suite>());
  CHECK(search_finds_z<secp256k1_suite>());
  CHECK(search_finds_z<bls12_381_g1_suite>());
  CHECK(search_finds_z<bls12_381_g2_suite>());
}

TEST_CASE("EIP-2537's maps agree, and their bad inputs are refused") {
  if (conformance::is_missing()) return;
  check_maps<bls12_381_g1>("map_fp_to_G1_bls.json");
  check_maps<bls12_381_g2>("map_fp2_to_G2_bls.json");
}
