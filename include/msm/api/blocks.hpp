// The engines of a multiplier. The stack that an engine needs grows with its count of points, so past a limit they are
// halved, and halved again, into blocks with an engine each. Only the doublings are then done more than once.
#pragma once

#include <msm/api/terms.hpp>
#include <msm/plan/chunks.hpp>

namespace msm::inline MSM_ABI::detail {

// Some of the terms of a chain, as a chain.
struct chain_part {
  std::span<const term> held;

  [[nodiscard]] std::span<const term> terms() const { return held; }
};

// D points. visit(engine, first, size) is called for each block, where `size` is a std::integral_constant.
template <class C, class Method, class F = typename curve_of<C>::field, std::size_t D = Method::dimension,
          bool IsOne = (D == std::dynamic_extent || D <= longest_block<C, Method>() || D <= 2)>
class blocks {
 public:
  using largest = typename Method::template resized<D>::template engine<F>;
  static constexpr std::size_t largest_size = D;
  static constexpr std::size_t stored_points = largest::stored_points;

  // make(std::type_identity<an engine>, first, size) gives each.
  template <class Make>
  MSM_INLINE explicit blocks(Make make, std::size_t first = 0)
      : engine_{make(std::type_identity<largest>{}, first, std::integral_constant<std::size_t, D>{})} {}

  template <class Visit>
  [[nodiscard]] MSM_INLINE projective<C> sum(Visit visit, std::size_t first = 0) const {
    return visit(engine_, first, std::integral_constant<std::size_t, D>{});
  }

 private:
  largest engine_;
};

template <class C, class Method, class F, std::size_t D>
class blocks<C, Method, F, D, false> {
  using lower = blocks<C, Method, F, D - D / 2>;
  using upper = blocks<C, Method, F, D / 2>;
  // The lower half may have been halved once more than the upper.
  using with_largest = std::conditional_t<(lower::largest_size > upper::largest_size), lower, upper>;

 public:
  using largest = typename with_largest::largest;
  static constexpr std::size_t largest_size = with_largest::largest_size;
  static constexpr std::size_t stored_points = lower::stored_points + upper::stored_points;

  template <class Make>
  MSM_NOINLINE explicit blocks(Make make, std::size_t first = 0)
      : lower_{make, first}, upper_{make, first + D - D / 2} {}

  template <class Visit>
  [[nodiscard]] projective<C> sum(Visit visit, std::size_t first = 0) const {
    projective<C> total = in_own_frame([&] { return lower_.sum(visit, first); });
    add_into(total, in_own_frame([&] { return upper_.sum(visit, first + D - D / 2); }));
    return total;
  }

 private:
  lower lower_;
  upper upper_;
};

// For fixed windows on a dynamic count of points.
template <class C, class Recoder, class Engine, class K>
projective<C> sum_in_cached_pieces(const Engine& engine, const K* scalars, std::size_t count) {
  constexpr std::size_t most = cached_points(Recoder::per_point * sizeof(typename Engine::group::cached));
  const auto piece = [&](std::size_t first) {
    return with_integers<C, std::dynamic_extent, Engine::extent>(
        scalars + first, minimum(most, count - first),
        [&](auto integers) { return as_projective<C, Engine>(engine.sum(integers, first)); });
  };
  projective<C> total = piece(0);
  for (std::size_t first = most; first < count; first += most) add_into(total, piece(first));
  return total;
}

// Evaluates the terms that name points first .. first + size − 1 of `count`, on the engine of those points. With
// images, row w·count + i of the whole table is row w·size + i − first of that engine's.
template <class C, class Recoder, class Engine>
projective<C> evaluate_block(const Engine& engine, std::span<const term> terms, std::size_t count, std::size_t first,
                             std::size_t size) {
  constexpr std::size_t per_point = Recoder::table.per_point;
  projective<C> total;
  // The few points of an expansion need the stack for its powers of τ.
  term own[Engine::stored_points < 16 ? 256 : most_terms_on_stack];
  for (auto next = terms.begin(); next != terms.end();) {
    std::size_t used = 0;
    for (; next != terms.end() && used < std::size(own); ++next) {
      const std::size_t row = next->entry() / per_point;
      const std::size_t i = row % count - first;
      if (i >= size) continue;
      const auto digit =
          static_cast<std::int32_t>((row / count * size + i) * per_point + next->entry() % per_point + 1);
      own[used++] = {next->is_negative() ? -digit : digit, next->a, next->b};
    }
    add_into(total, as_projective<C, Engine>(engine.evaluate(chain_part{{own, used}})));
  }
  return total;
}

}  // namespace msm::inline MSM_ABI::detail
