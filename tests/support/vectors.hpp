// Reads the known answers in tests/vectors.
#pragma once

#include <fstream>
#include <map>
#include <msm/msm.hpp>
#include <sstream>
#include <vector>

#include "support/catch.hpp"

namespace test {

template <class C>
struct known_sum {
  std::string name;
  std::string expected;
  std::vector<msm::scalar<C>> scalars;
  std::vector<msm::point<C>> points;
};

inline msm::errc error_named(const std::string& name) {
  const std::map<std::string, msm::errc> codes{
      {"bad_length", msm::errc::bad_length},     {"bad_hex", msm::errc::bad_hex},
      {"bad_prefix", msm::errc::bad_prefix},     {"not_canonical", msm::errc::not_canonical},
      {"not_on_curve", msm::errc::not_on_curve}, {"not_in_subgroup", msm::errc::not_in_subgroup}};
  return codes.at(name);
}

struct known_reject {
  std::string error;
  std::string encoding;
};

template <class C>
struct known_answers {
  std::vector<known_sum<C>> sums;
  std::vector<known_reject> rejects;

  explicit known_answers(const std::string& curve_name) {
    std::ifstream file{MSM_VECTOR_DIR "/" + curve_name + ".txt"};
    for (std::string line; std::getline(file, line);) {
      std::istringstream words{line};
      const std::string kind = next(words);
      if (kind == "reject") {
        rejects.push_back({next(words), next(words)});
      } else {
        sums.push_back(read_sum(words, kind == "whole"));
      }
    }
    REQUIRE(sums.size() > 80);
    REQUIRE_FALSE(rejects.empty());
  }

 private:
  static std::string next(std::istream& words) {
    std::string word;
    words >> word;
    return word;
  }

  static known_sum<C> read_sum(std::istream& words, bool whole_curve) {
    known_sum<C> sum{next(words), next(words), {}, {}};
    for (int left = std::stoi(next(words)); left > 0; --left) {
      sum.scalars.push_back(msm::scalar<C>::from_hex(next(words)).value());
      const std::string text = next(words);
      sum.points.push_back(
          (whole_curve ? msm::point<C>::from_hex(text, msm::skip_subgroup_check) : msm::point<C>::from_hex(text))
              .value());
    }
    return sum;
  }
};

// Runs the sums that have D terms through one method.
template <std::size_t D, class Recoder, class Coords = msm::automatic, class Lookup = msm::automatic, class C>
void check_method(const known_answers<C>& known) {
  using method = msm::multiplier<C, D, Recoder, Coords, Lookup>;
  int count = 0;
  for (const known_sum<C>& sum : known.sums) {
    if (D != std::dynamic_extent && sum.points.size() != D) continue;
    CAPTURE(sum.name, sum.points.size());
    if constexpr (method::is_constant_time) {
      CHECK(method{sum.points}.mul(sum.scalars).affine().to_hex() == sum.expected);
    } else {
      CHECK(method{sum.points}.mul_vartime(sum.scalars).affine().to_hex() == sum.expected);
    }
    ++count;
  }
  CHECK(count > 0);
}

// Runs every sum through both calls of the automatic multiplier.
template <class C>
void check_automatic(const known_answers<C>& known) {
  for (const known_sum<C>& sum : known.sums) {
    CAPTURE(sum.name, sum.points.size());
    const msm::multiplier<C, std::dynamic_extent> method{sum.points};
    CHECK(method.mul(sum.scalars).affine().to_hex() == sum.expected);
    CHECK(method.mul_vartime(sum.scalars).affine().to_hex() == sum.expected);
  }
}

}  // namespace test
