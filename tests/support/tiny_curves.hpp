// Curves small enough to try every input on, and the textbook group law for them.
#pragma once

#include <msm/msm.hpp>
#include <string>
#include <vector>

namespace tiny {

struct order5 {  // has points with x = 0
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "7", a = "-3", b = "1", gx = "4", gy = "2", order = "5", cofactor = "1";
};
struct order7 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "13", a = "0", b = "7", gx = "7", gy = "8", order = "7", cofactor = "1";
};
struct order13 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "11", a = "3", b = "2", gx = "2", gy = "4", order = "13", cofactor = "1";
};
struct order1069 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "1051", a = "-3", b = "1", gx = "4", gy = "569", order = "1069", cofactor = "1";
};
struct order263083 {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "262231", a = "0", b = "7", gx = "1", gy = "9662", order = "263083",
                                    cofactor = "1";
};
struct full_two_torsion {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "17", a = "-3", b = "1", gx = "5", gy = "14", order = "5", cofactor = "4";
};
struct through_origin {
  using model = msm::model::weierstrass;
  static constexpr std::string_view p = "19", a = "-1", b = "0", gx = "6", gy = "18", order = "5", cofactor = "4";
};
struct complete_edwards {  // edwards25519 in small
  using model = msm::model::edwards;
  static constexpr std::string_view p = "37", a = "-1", d = "2", gx = "29", gy = "10", order = "5", cofactor = "8";
};
struct incomplete_edwards {
  using model = msm::model::edwards;
  static constexpr std::string_view p = "31", a = "2", d = "8", gx = "9", gy = "18", order = "5", cofactor = "8";
};

template <class C>
class textbook {
  static int number(std::string_view text) { return std::stoi(std::string{text}); }
  static constexpr bool is_edwards = std::same_as<typename C::model, msm::model::edwards>;

 public:
  struct xy {
    int x, y;
    friend bool operator==(const xy&, const xy&) = default;
  };

  static inline const int p = number(C::p);
  static inline const int order = number(C::order);
  static inline const int cofactor = number(C::cofactor);
  static constexpr xy identity = is_edwards ? xy{0, 1} : xy{-1, -1};
  static xy generator() { return {number(C::gx), number(C::gy)}; }

  static bool is_on_curve(xy q) {
    if constexpr (is_edwards) {
      return reduce(number(C::a) * q.x * q.x + q.y * q.y - 1 - number(C::d) * q.x * q.x * q.y * q.y) == 0;
    } else {
      return reduce(q.y * q.y - (q.x * q.x + number(C::a)) * q.x - number(C::b)) == 0;
    }
  }

  static xy add(xy q, xy r) {
    if constexpr (is_edwards) {
      const int t = number(C::d) * q.x * r.x * q.y * r.y;
      return {divide(q.x * r.y + q.y * r.x, 1 + t), divide(q.y * r.y - number(C::a) * q.x * r.x, 1 - t)};
    } else {
      if (q == identity || r == identity) return q == identity ? r : q;
      if (q.x == r.x && reduce(q.y + r.y) == 0) return identity;
      const int slope = q == r ? divide(3 * q.x * q.x + number(C::a), 2 * q.y) : divide(r.y - q.y, r.x - q.x);
      const int x = reduce(slope * slope - q.x - r.x);
      return {x, reduce(slope * (q.x - x) - q.y)};
    }
  }

  static xy times(int k, xy q) {
    xy sum = identity;
    for (; k > 0; --k) sum = add(sum, q);
    return sum;
  }

  static std::vector<xy> subgroup() {
    std::vector<xy> all;
    all.reserve(static_cast<std::size_t>(order));
    for (int k = 0; k < order; ++k) all.push_back(times(k, generator()));
    return all;
  }

  static std::vector<xy> finite_points() {
    std::vector<xy> all;
    for (int i = 0; i < p * p; ++i) {
      if (is_on_curve({i / p, i % p})) all.push_back({i / p, i % p});
    }
    return all;
  }

  template <class... Tag>
  static msm::result<msm::point<C>> decode(xy q, Tag... tag) {
    if (q.x < 0) return msm::point<C>::identity();
    return msm::point<C>::from_xy(std::array{static_cast<std::uint8_t>(q.x)},
                                  std::array{static_cast<std::uint8_t>(q.y)}, tag...);
  }

 private:
  static int reduce(int x) { return (x % p + p) % p; }
  static int divide(int x, int y) {
    for (int quotient = 0; quotient < p; ++quotient) {
      if (reduce(quotient * y - x) == 0) return quotient;
    }
    throw std::domain_error{"a point at infinity"};
  }
};

}  // namespace tiny
