// Sums over points that are used again and again, from a table made once.
#pragma once

#include <msm/algo/comb_table.hpp>
#include <msm/mul.hpp>
#include <new>

namespace msm::inline MSM_ABI {
namespace detail {

template <class C>
using comb_on = comb_table<window_group<C>>;

// In constant time the doublings are shared by this many bases at once.
inline constexpr std::size_t bases_per_chunk = 64;

template <class C>
constexpr comb_shape comb_within(std::size_t bytes, std::size_t bases) {
  using entry = typename comb_on<C>::entry;
  return fastest_comb(curve_of<C>::order_bits, bytes / sizeof(entry) / bases, lesser(bases, bases_per_chunk),
                      prices_for<C, entry>());
}

template <class C, std::size_t Capacity = bases_per_chunk, scalar_for<C> K>
projective<C> comb_sum(const comb_on<C>& table, const K* scalars, std::size_t count) {
  constexpr std::size_t bits = integer_for<C, K>::bits;
  using code = window_scalar<curve_of<C>, bits>;
  return sum_in_chunks<C>(count, Capacity, [&](std::size_t first, std::size_t size) {
    buffer<typename code::type, Capacity> codes(size);
    const wipe_on_exit guard{codes.data(), size};
    for (std::size_t i = 0; i < codes.size(); ++i) codes[i] = code::from(as_integer<C>(scalars[first + i]));
    const std::span<const typename code::type> all{codes.data(), size};
    return access::make<projective<C>>(window_group<C>::to_home(table.from(first).sum(all, bits, code::is_odd)));
  });
}

// Calls use(the terms of the scalars). Room must hold them.
template <class C, std::size_t Capacity, std::size_t Room, scalar_for<C> K, class Use>
projective<C> with_comb_terms(const comb_on<C>& table, const K* scalars, std::size_t count, Use use) {
  return with_integers<C, Capacity, std::dynamic_extent>(
      scalars, count, [&](auto integers) { return table.template with_terms<Room>(integers, use); });
}

// The fixed terms and at most N fresh ones, on one chain of doublings.
template <class C, std::size_t N, class K, class P>
projective<C> mixed_sum_vartime(const comb_on<C>& table, std::span<const term> terms, const K* scalars, const P* points,
                                std::size_t count) {
  if constexpr (koblitz_form<curve_of<C>>) {
    // The fresh terms have no doublings to share.
    return access::make<projective<C>>(table.sum_vartime(terms)) + sum_of<C, N, false>(scalars, points, count);
  } else {
    using sums = std::conditional_t<masked_group<window_group<C>>, coords::jacobian, window_coords<C>>;
    using fastest = fastest_recoder<C, integer_for<C, K>::bits, false>;
    constexpr std::size_t capacity = greater(N, 1);
    using engine = typename fitting_method<C, capacity, fastest, sums, lookup::direct>::template engine<>;
    const auto fresh = engine_on<engine, capacity>(points, count);
    return with_integers<C, capacity, std::dynamic_extent>(scalars, count, [&](auto integers) {
      return as_projective<C, engine>(fresh.sum(integers, terms, table.entries));
    });
  }
}

template <class Buffer>
concept byte_buffer =
    contiguous<Buffer> && sizeof(item_of<Buffer>) == 1 && !std::is_const_v<typename span_of<Buffer>::element_type>;

}  // namespace detail

// The first bases of a fixed_bases, which must outlive it. Const members are safe to call from many threads.
template <class C>
class fixed_bases_view {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  // The memory that the table of these bases takes.
  [[nodiscard]] std::size_t table_bytes() const { return size_ * table_.shape.per_base() * sizeof(*table_.entries); }

  [[nodiscard]] fixed_bases_view first(std::size_t count) const {
    detail::require(count <= size_, "msm::fixed_bases: first(m) asks for more bases than there are");
    return {table_, count};
  }

  // Constant time in the scalars. There must be one for each base.
  template <detail::scalar_list<C> Scalars = std::initializer_list<scalar<C>>>
  [[nodiscard]] projective<C> mul(const Scalars& scalars) const {
    return detail::comb_sum<C>(table_, one_per_base(scalars), size_);
  }

  template <detail::scalar_list<C> Scalars = std::initializer_list<scalar<C>>>
  [[nodiscard]] projective<C> mul_vartime(const Scalars& scalars) const {
    return sum_vartime(one_per_base(scalars), [&](const auto& table, auto terms, bool) { return alone(table, terms); });
  }

  // The same plus a sum over fresh points.
  template <detail::scalar_list<C> Scalars = std::initializer_list<scalar<C>>,
            detail::scalar_list<C> MoreScalars = std::initializer_list<scalar<C>>,
            detail::point_list MorePoints = std::initializer_list<point<C>>>
    requires std::same_as<detail::curve_of_list<MorePoints>, C>
  [[nodiscard]] projective<C> mul_vartime(const Scalars& scalars, const MoreScalars& more_scalars,
                                          const MorePoints& more_points) const {
    constexpr std::size_t extent = detail::common_extent<MoreScalars, MorePoints>;
    const auto* fixed = one_per_base(scalars);
    const std::size_t count = detail::common_length(more_scalars, more_points);
    const auto* k = std::span{more_scalars}.data();
    const auto* p = std::span{more_points}.data();
    if (size_ == 0) return detail::sum_of<C, extent, false>(k, p, count);
    if (count > most_mixed) return mul_vartime(scalars) + detail::sum_of<C, extent, false>(k, p, count);
    return sum_vartime(fixed, [&](const auto& table, auto terms, bool is_first) {
      if (!is_first) return alone(table, terms);
      return detail::mixed_sum_vartime<C, detail::lesser(extent, most_mixed)>(table, terms, k, p, count);
    });
  }

  template <std::size_t Bits>
  [[nodiscard]] projective<C> mul(std::initializer_list<integer<Bits>> scalars) const {
    return mul(std::span{scalars});
  }

  template <std::size_t Bits>
  [[nodiscard]] projective<C> mul_vartime(std::initializer_list<integer<Bits>> scalars) const {
    return mul_vartime(std::span{scalars});
  }

 protected:
  using comb = detail::comb_on<C>;
  fixed_bases_view(const comb& table, std::size_t size) : table_{table}, size_{size} {}

  comb table_;
  std::size_t size_;

 private:
  // With more fresh points than this, the doublings that mixing would save are a small part of the work.
  static constexpr std::size_t most_mixed = 8;

  template <class Scalars>
  [[nodiscard]] const auto* one_per_base(const Scalars& scalars) const {
    detail::require(std::span{scalars}.size() == size_,
                    "msm::fixed_bases: the count of scalars is not the count of bases; first(m) takes fewer");
    return std::span{scalars}.data();
  }

  static projective<C> alone(const comb& table, std::span<const term> terms) {
    return detail::access::make<projective<C>>(comb::open::to_home(table.sum_vartime(terms)));
  }

  // evaluate(table, terms, is_first) sums one chunk of the bases.
  template <class K, class Evaluate>
  projective<C> sum_vartime(const K* scalars, Evaluate evaluate) const {
    constexpr std::size_t bits = detail::integer_for<C, K>::bits;
    constexpr std::size_t room = detail::greater(1536, detail::most_windows(bits, 2));
    const std::size_t chunk = detail::lesser(room / table_.shape.max_terms(bits), detail::bases_per_chunk);
    return detail::sum_in_chunks<C>(size_, chunk, [&](std::size_t first, std::size_t count) {
      const comb table = table_.from(first);
      return detail::with_comb_terms<C, detail::bases_per_chunk, room>(
          table, scalars + first, count,
          [&](std::span<const term> terms) { return evaluate(table, terms, first == 0); });
    });
  }
};

// The constructors build the table. The points count as public: they are not constant time.
template <class C>
class fixed_bases : public fixed_bases_view<C> {
  using view = fixed_bases_view<C>;
  using entry = typename view::comb::entry;
  using braced_points = std::initializer_list<point<C>>;

 public:
  // One point for each base is the least that a table can hold.
  static constexpr std::size_t least_bytes(std::size_t bases) { return bases * sizeof(entry); }

  // 1024 points for each base, up to 32 MiB in all, but no fewer than 16 for each.
  static constexpr std::size_t default_bytes(std::size_t bases) {
    return detail::greater(detail::lesser(1024 * least_bytes(bases), std::size_t{32} << 20), 16 * least_bytes(bases));
  }

  template <detail::point_list Points>
    requires std::same_as<detail::curve_of_list<Points>, C>
  explicit fixed_bases(const Points& points) : fixed_bases(points, default_bytes(std::span{points}.size())) {}
  fixed_bases(braced_points points) : fixed_bases(std::span{points}) {}

  // The fastest table within max_bytes. Throws msm::error if no table is that small.
  template <detail::point_list Points = braced_points>
    requires std::same_as<detail::curve_of_list<Points>, C>
  fixed_bases(const Points& points, std::size_t max_bytes)
      : view{{nullptr, plan(std::span{points}.size(), max_bytes, 0)}, std::span{points}.size()} {
    owned_.resize(this->size_ * this->table_.shape.per_base());
    build(owned_.data(), std::span{points}.data());
  }

  // The same in the caller's bytes, with no heap. They must outlive this object and its copies.
  template <detail::point_list Points = braced_points, detail::byte_buffer Buffer>
    requires std::same_as<detail::curve_of_list<Points>, C>
  fixed_bases(const Points& points, Buffer&& buffer)  // NOLINT(*-missing-std-forward): a span may be a temporary
      : view{{nullptr, plan(std::span{points}.size(), std::span{buffer}.size(), padding(std::span{buffer}.data()))},
             std::span{points}.size()} {
    auto* const start = std::span{buffer}.data();
    if (this->size_ == 0) return;
    build(new (start + padding(start)) entry[this->size_ * this->table_.shape.per_base()], std::span{points}.data());
  }

  fixed_bases(const fixed_bases& other) : view{other}, owned_{other.owned_} {
    if (!owned_.empty()) this->table_.entries = owned_.data();
  }
  // What is moved from has no bases.
  fixed_bases(fixed_bases&& other) noexcept : view{other}, owned_{std::move(other.owned_)} { other.size_ = 0; }
  fixed_bases& operator=(fixed_bases other) noexcept {
    view::operator=(other);
    owned_.swap(other.owned_);
    return *this;
  }
  ~fixed_bases() = default;

 private:
  static std::size_t padding(const void* start) {
    return (0 - reinterpret_cast<std::uintptr_t>(start)) % alignof(entry);
  }

  static detail::comb_shape plan(std::size_t bases, std::size_t bytes, std::size_t skipped) {
    if (bases == 0) return {1, 1, 1};
    if (const std::size_t needed = least_bytes(bases) + skipped; bytes < needed) {
      detail::fail(("msm::fixed_bases: a table for these points needs at least " + std::to_string(needed) +
                    " bytes, and there are " + std::to_string(bytes))
                       .c_str());
    }
    return detail::comb_within<C>(bytes - skipped, bases);
  }

  template <class P>
  void build(entry* entries, const P* points) {
    this->table_ = view::comb::build(entries, this->table_.shape, this->size_,
                                     [&](std::size_t i) { return detail::affine_points<1>(points + i, 1)[0]; });
  }

  std::vector<entry> owned_;
};

template <detail::point_list Points, class... Budget>
fixed_bases(const Points&, Budget&&...) -> fixed_bases<detail::curve_of_list<Points>>;

}  // namespace msm::inline MSM_ABI
