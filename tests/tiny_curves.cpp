// Every input on curves with a few points.
#include "support/exhaustive.hpp"

namespace {

using namespace tiny;

template <std::size_t D, std::size_t Bits, class C>
void check_all_methods(const cayley_table<C>& group) {
  check_every_input_of<D, Bits, msm::recoder::dmul>(group);
  check_every_input_of<D, Bits, msm::recoder::dmul, msm::coords::xz>(group);
  check_every_input<D, Bits>(
      group, [](const auto& points) { return [points](const auto& scalars) { return msm::mul(scalars, points); }; });
}

}  // namespace

TEMPLATE_TEST_CASE("one and two terms are right for every input", "", order5, order7, order13, full_two_torsion,
                   through_origin, complete_edwards, incomplete_edwards) {
  REQUIRE(msm::check_curve<TestType>());
  const cayley_table<TestType> group;
  check_all_methods<1, 6>(group);
  check_all_methods<2, 4>(group);
}

TEST_CASE("three and four terms are right for every input") {
  check_all_methods<3, 3>(cayley_table<order7>{});
  check_all_methods<4, 2>(cayley_table<order5>{});
}

TEST_CASE("on a complete Edwards curve, sums are exact outside the subgroup too") {
  const cayley_table<complete_edwards> whole_curve{textbook<complete_edwards>::finite_points()};
  REQUIRE(whole_curve.points.size() == 40);
  check_all_methods<1, 6>(whole_curve);
  check_all_methods<2, 3>(whole_curve);
  // Unlike the small subgroups, this group is large enough for three points to be unrelated.
  check_every_input_of<3, 1, msm::recoder::dmul, msm::coords::xz>(whole_curve);
}

TEMPLATE_TEST_CASE("decoding accepts the subgroup and nothing else", "", order5, order13, full_two_torsion,
                   through_origin, complete_edwards, incomplete_edwards) {
  using law = textbook<TestType>;
  using point = msm::point<TestType>;
  const auto subgroup = law::subgroup();
  for (int i = 1; i < law::p * law::p; ++i) {
    const typename law::xy q{i / law::p, i % law::p};
    CAPTURE(q.x, q.y);
    if (std::ranges::count(subgroup, q) == 1) {
      REQUIRE(law::decode(q).has_value());
    } else {
      REQUIRE(law::decode(q).error() == (law::is_on_curve(q) ? msm::errc::not_in_subgroup : msm::errc::not_on_curve));
    }
  }

  // Among all strings as long as a compressed point, each point has exactly one.
  const std::size_t size = point::generator().to_bytes().size();
  int accepted = 0;
  for (unsigned bits = 0; bits < 1U << 8 * size; ++bits) {
    const std::array<std::uint8_t, 2> both{static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8)};
    const auto bytes = std::span{both}.first(size);
    if (const auto decoded = point::from_bytes(bytes)) {
      REQUIRE(std::ranges::equal(decoded->to_bytes(), bytes));
      ++accepted;
    }
  }
  REQUIRE(accepted == (point::identity().to_bytes().size() == size ? law::order : law::order - 1));
}

TEMPLATE_TEST_CASE("clear_cofactor is right for every point of the curve", "", order5, full_two_torsion,
                   complete_edwards) {
  using law = textbook<TestType>;
  for (const auto& q : law::finite_points()) {
    const msm::projective<TestType> p = law::decode(q, msm::skip_subgroup_check).value();
    REQUIRE(p.clear_cofactor().affine() == law::decode(law::times(law::cofactor, q)).value());
  }
}
