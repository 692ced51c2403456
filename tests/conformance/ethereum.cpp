// Ethereum's precompiles on BLS12-381 (EIP-2537) and BN254 (EIP-196), and its blob commitments (EIP-4844).
#include <msm/parallel.hpp>
#include <nlohmann/json.hpp>

#include "conformance/files.hpp"

namespace {

using namespace conformance;
using bls = msm::curve::bls12_381_g1;
using bn = msm::curve::bn254_g1;
using byte_view = std::span<const std::uint8_t>;
// Scalars may be above the order.
using word = msm::integer<256>;

template <class C>
msm::point<C> sum_by_every_method(const std::vector<word>& scalars, const std::vector<msm::point<C>>& points) {
  using buckets = msm::multiplier<C, std::dynamic_extent, msm::recoder::glv<msm::recoder::buckets<>>>;
  const msm::projective<C> sum = msm::mul_vartime(scalars, points);
  REQUIRE(sum == buckets{points}.mul_vartime(scalars));
  REQUIRE(sum == msm::mul(scalars, points));
  return sum.affine();
}

using eip2537 = msm::encoding::eip2537;

template <class C>
constexpr std::size_t point_bytes = std::same_as<C, bls> ? 128 : 256;

// Each term is a point, and then a scalar of 32 bytes.
template <class C>
msm::result<msm::point<C>> eip2537_sum(byte_view input) {
  constexpr std::size_t stride = point_bytes<C> + 32;
  if (input.empty() || input.size() % stride != 0) return msm::errc::bad_length;
  std::vector<msm::point<C>> points(input.size() / stride);
  if (const auto outcome = msm::decode_points<eip2537>(input, stride, points); !outcome) return outcome.error;
  std::vector<word> scalars;
  for (; !input.empty(); input = input.subspan(stride)) {
    scalars.push_back(word::from_bytes(input.subspan(point_bytes<C>, 32), std::endian::big).value());
  }
  return sum_by_every_method(scalars, points);
}

// The addition takes points outside the subgroup too.
template <class C>
msm::result<msm::point<C>> eip2537_addition(byte_view input) {
  const byte_view first = input.first(std::min(input.size(), point_bytes<C>));
  const auto p = msm::point<C>::template from_bytes<eip2537>(first, msm::skip_subgroup_check);
  const auto q = msm::point<C>::template from_bytes<eip2537>(input.subspan(first.size()), msm::skip_subgroup_check);
  if (!q && q.error() == msm::errc::bad_length) return q;
  if (!p || !q) return p ? q : p;
  return (*p + *q).affine();
}

template <class Check>
std::size_t count_checked(const std::string& name, Check check) {
  const auto cases = nlohmann::json::parse(open(name));
  for (const nlohmann::json& each : cases) {
    CAPTURE(each.at("Name").get<std::string>());
    check(test::unhex(each.at("Input")), each);
  }
  return cases.size();
}

// Every case of a file gives its published bytes, or is refused for its published cause.
template <class Precompile>
std::size_t count_agreeing(const std::string& name, Precompile precompile) {
  const std::map<std::string, msm::errc> causes{
      {"invalid input length", msm::errc::bad_length},
      {"invalid fp.Element encoding", msm::errc::not_canonical},
      {"invalid field element top bytes", msm::errc::not_canonical},
      {"invalid point: not on curve", msm::errc::not_on_curve},
      {"g1 point is not in the correct subgroup", msm::errc::not_in_subgroup},
      {"g2 point is not in the correct subgroup", msm::errc::not_in_subgroup}};
  return count_checked("eip2537/" + name + ".json", [&](const test::bytes& input, const nlohmann::json& each) {
    if (each.contains("ExpectedError")) {
      CHECK(precompile(input).error() == causes.at(each.at("ExpectedError")));
    } else {
      CHECK(precompile(input)->template to_hex<eip2537>() == each.at("Expected").get<std::string>());
    }
  });
}

template <class C>
void check_eip2537(const std::string& group, std::size_t long_sums) {
  CHECK(count_agreeing("msm_" + group + "_bls.subset", eip2537_sum<C>) == long_sums);
  CHECK(count_agreeing("mul_" + group + "_bls", eip2537_sum<C>) == 11);
  CHECK(count_agreeing("add_" + group + "_bls", eip2537_addition<C>) == 9);
  CHECK(count_agreeing("fail-msm_" + group + "_bls", eip2537_sum<C>) == 8);
  CHECK(count_agreeing("fail-mul_" + group + "_bls", eip2537_sum<C>) == 8);
  CHECK(count_agreeing("fail-add_" + group + "_bls", eip2537_addition<C>) == 7);
  int outside = 0;
  count_checked("eip2537/add_" + group + "_bls.json", [&](byte_view input, const nlohmann::json& /*each*/) {
    outside += eip2537_addition<C>(input)->is_in_subgroup() ? 0 : 1;
  });
  CHECK(outside > 0);
}

}  // namespace

TEST_CASE("EIP-2537's sums, additions and refusals agree on G1") {
  if (is_missing()) return;
  check_eip2537<bls>("G1", 54);
}

TEST_CASE("EIP-2537's sums, additions and refusals agree on G2") {
  if (is_missing()) return;
  check_eip2537<msm::curve::bls12_381_g2>("G2", 14);
}

// Short input is padded with zeros, and any excess is ignored.
TEST_CASE("EIP-196's products and sums agree") {
  if (is_missing()) return;
  const auto point_at = [](byte_view input, std::size_t first) {
    return msm::point<bn>::from_bytes(input.subspan(first, 64)).value();
  };
  CHECK(count_checked("eip196/bn256ScalarMul.json", [&](test::bytes input, const nlohmann::json& each) {
          input.resize(96);
          const word k = word::from_bytes(byte_view{input}.last(32), std::endian::big).value();
          CHECK(sum_by_every_method<bn>({k}, {point_at(input, 0)}).to_hex() == each.at("Expected").get<std::string>());
        }) == 19);
  CHECK(count_checked("eip196/bn256Add.json", [&](test::bytes input, const nlohmann::json& each) {
          input.resize(128);
          const auto sum = sum_by_every_method<bn>({1, 1}, {point_at(input, 0), point_at(input, 64)});
          CHECK(sum == point_at(input, 0) + point_at(input, 64));
          CHECK(sum.to_hex() == each.at("Expected").get<std::string>());
        }) == 16);
}

TEST_CASE("EIP-4844's commitments agree") {
  if (is_missing()) return;
  std::ifstream setup = open("eip4844/g1_lagrange_4096.txt");
  std::vector<std::string> lines(4096);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::size_t reversed = 0;
    for (std::size_t bit = 0; bit < 12; ++bit) reversed = 2 * reversed + (i >> bit & 1);
    setup >> lines[reversed];
  }
  std::vector<msm::point<bls>> points(lines.size());
  REQUIRE(msm::decode_points(lines, points, msm::threads{2}));
  const msm::fixed_bases<bls> table{points, std::size_t{16} << 20};
  for (const std::string number : {"2", "5", "6"}) {
    CAPTURE(number);
    std::string text;
    std::getline(open("eip4844/blob_to_kzg_commitment_valid_blob_" + number + ".yaml"), text, '\0');
    const auto quoted = split(text, '\'');
    std::vector<word> blob(4096);
    for (std::size_t i = 0; i < 4096; ++i) blob[i] = word::from_hex(quoted.at(1).substr(2 + 64 * i, 64)).value();
    const auto commitment = sum_by_every_method(blob, points);
    CHECK("0x" + commitment.to_hex() == quoted.at(3));
    CHECK(table.mul_vartime(blob) == commitment);
    CHECK(table.mul_vartime(blob, msm::threads{2}) == commitment);
  }
}
