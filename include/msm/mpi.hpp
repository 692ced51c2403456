// One sum over the ranks of an MPI communicator. Each rank sums its own terms, and one MPI_Allreduce joins them.
// Partial sums cross the network as encoded points, so nothing here is for secrets.
#pragma once

#include <mpi.h>

#include <algorithm>
#include <msm/msm.hpp>
#include <msm/support/config.hpp>
#include <msm/support/scramble.hpp>

namespace msm::inline MSM_ABI {
namespace detail {

// For communicators whose errors return.
inline void check_mpi(int code) {
  if (code == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING]{};
  int length = 0;
  MPI_Error_string(code, text, &length);
  fail((std::string{"msm::mpi: "} + text).c_str());
}

// The curve's own encoding, unless that drops the sign.
template <class C>
using ranks_encoding =
    std::conditional_t<std::same_as<encoding_of<C>, encoding::x_only>, encoding::raw_xy, encoding_of<C>>;

template <class C>
encoded<capacity_for<ranks_encoding<C>, curve_of<C>>> encoded_for_ranks(const point<C>& p) {
  return ranks_encoding<C>::template encode<curve_of<C>>(access::held(p), form::uncompressed);
}

using curve_mark = std::array<std::uint8_t, 8>;

// A hash of the field's size, the order, a and the encoded generator, which between them fix the curve and how its
// points travel. It is never zero.
template <class C>
const curve_mark& mark_of() {
  static const curve_mark mark = [] {
    using curve = curve_of<C>;
    std::uint64_t hash = 0;
    const auto take = [&](const auto& bytes) {
      for (const std::uint8_t byte : bytes) hash = scramble(hash ^ byte);
    };
    take(store<ceil_div(bit_length_vartime(curve::field_size), 8)>(curve::field_size, std::endian::big));
    take(store<ceil_div(curve::order_bits, 8)>(curve::order, std::endian::big));
    take(write_element(curve::a, std::endian::big));
    take(encoded_for_ranks(access::make<point<C>>(curve::generator)));
    return integer<64>{hash | 1}.to_bytes(std::endian::big);
  }();
  return mark;
}

// It is all bytes, so ranks may differ in limb size, kernel and byte order. Its layout is the same on every curve, so
// that ranks which differ in their curve can tell.
template <class C>
struct partial_sum {
  // Two coordinates in the largest GF(p²), and a prefix.
  static constexpr std::size_t capacity = 4 * ceil_div(largest_field_bits, 8) + 1;
  static_assert(capacity_for<ranks_encoding<C>, curve_of<C>> <= capacity);

  // 0, or 1 plus the lowest rank that failed, big-endian.
  std::array<std::uint8_t, 4> failure{};
  // Zero once two curves have met.
  curve_mark mark{};
  // The length of the encoding, as two digits in base 256.
  std::array<std::uint8_t, 2> size{};
  std::array<std::uint8_t, capacity> encoding{};

  static partial_sum of(const projective<C>& sum) {
    const auto bytes = encoded_for_ranks(sum.affine());
    partial_sum made;
    made.mark = mark_of<C>();
    made.size = integer<16>{bytes.size()}.to_bytes(std::endian::big);
    std::ranges::copy(bytes, made.encoding.begin());
    return made;
  }

  static partial_sum failure_of(int rank) { return {integer<32>{rank + 1}.to_bytes(std::endian::big)}; }

  [[nodiscard]] bool has_failed() const { return failure != decltype(failure){}; }
  [[nodiscard]] bool is_for_this_curve() const { return mark == mark_of<C>(); }

  [[nodiscard]] result<point<C>> decoded() const {
    const std::size_t length = minimum(std::size_t{size[0]} << 8 | size[1], encoding.size());
    const auto found = ranks_encoding<C>::template decode<curve_of<C>>(std::span{encoding}.first(length));
    if (!found) return found.error();
    return access::make<point<C>>(*found);
  }

  // Nothing may throw through MPI. A sum that cannot be decoded is passed on, for every rank to refuse at the end.
  [[nodiscard]] partial_sum joined_with(const partial_sum& other) const {
    if (has_failed() && other.has_failed()) return failure < other.failure ? *this : other;
    if (has_failed() || other.has_failed()) return has_failed() ? *this : other;
    if (!is_for_this_curve() || !other.is_for_this_curve()) return {};
    const auto p = decoded();
    const auto q = other.decoded();
    return !p ? *this : !q ? other : of(*p + *q);
  }

  // NOLINTNEXTLINE(readability-non-const-parameter): MPI fixes the signature
  static void join(void* in, void* in_out, int* count, MPI_Datatype* /*type*/) {
    auto* const sums = static_cast<partial_sum*>(in_out);
    for (int i = 0; i < *count; ++i) sums[i] = sums[i].joined_with(static_cast<const partial_sum*>(in)[i]);
  }

  [[nodiscard]] partial_sum over_all_ranks(MPI_Comm ranks) const {
    // One item of a type of its own, so that MPI cannot cut it in pieces.
    struct handles {
      MPI_Datatype type = MPI_DATATYPE_NULL;
      MPI_Op operation = MPI_OP_NULL;
      ~handles() {
        if (operation != MPI_OP_NULL) MPI_Op_free(&operation);
        if (type != MPI_DATATYPE_NULL) MPI_Type_free(&type);
      }
    } made;
    check_mpi(MPI_Type_contiguous(sizeof(partial_sum), MPI_BYTE, &made.type));
    check_mpi(MPI_Type_commit(&made.type));
    check_mpi(MPI_Op_create(join, 1, &made.operation));
    partial_sum total;
    check_mpi(MPI_Allreduce(this, &total, 1, made.type, made.operation, ranks));
    return total;
  }
};

inline int rank_in(MPI_Comm ranks) {
  int started = 0;
  int ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  require(started != 0 && ended == 0, "msm::mpi: the call must come between MPI_Init and MPI_Finalize");
  // A reduction over an inter-communicator gives each group the sum of the other group alone.
  int is_inter = 0;
  check_mpi(MPI_Comm_test_inter(ranks, &is_inter));
  require(is_inter == 0, "msm::mpi: this is an inter-communicator; join its groups with MPI_Intercomm_merge");
  int rank = 0;
  check_mpi(MPI_Comm_rank(ranks, &rank));
  return rank;
}

// An option that follows msm::threads. Below MPI_THREAD_FUNNELED a process has promised MPI to run only one thread.
class thread_level {
 public:
  thread_level() { check_mpi(MPI_Query_thread(&provided_)); }

 private:
  friend void configure(sum_settings& settings, const thread_level& option) {
    if (option.provided_ < MPI_THREAD_FUNNELED) settings.workers = 1;
  }

  int provided_ = MPI_THREAD_SINGLE;
};

}  // namespace detail

namespace mpi {

struct slice {
  std::size_t first, count;
};

// This rank's share of `total` terms. Shares differ by at most one term, and may be empty.
[[nodiscard]] inline slice slice_of(std::size_t total, MPI_Comm ranks) {
  const auto rank = static_cast<std::size_t>(detail::rank_in(ranks));
  int size = 0;
  detail::check_mpi(MPI_Comm_size(ranks, &size));
  const std::size_t first = detail::share_start(total, rank, static_cast<std::size_t>(size));
  return {first, detail::share_start(total, rank + 1, static_cast<std::size_t>(size)) - first};
}

// Every rank calls this, and gets the sum of what own_sum() returns on each. If that throws on some rank, the others
// do not wait for ever: they throw an msm::error that names it.
template <std::invocable OwnSum, class C = typename std::invoke_result_t<OwnSum>::curve_type>
[[nodiscard]] projective<C> sum_vartime(OwnSum own_sum, MPI_Comm ranks) {
  using partial = detail::partial_sum<C>;
  [[maybe_unused]] const int rank = detail::rank_in(ranks);
  partial own;
#ifdef __cpp_exceptions
  try {
    own = partial::of(own_sum());
  } catch (...) {
    static_cast<void>(partial::failure_of(rank).over_all_ranks(ranks));
    throw;
  }
#else
  own = partial::of(own_sum());
#endif
  const partial total = own.over_all_ranks(ranks);
  if (total.has_failed()) {
    const std::uint64_t failed = integer<32>::from_bytes(total.failure, std::endian::big)->words()[0] - 1;
    detail::fail(("msm::mpi: the sum failed on rank " + std::to_string(failed)).c_str());
  }
  detail::require(total.is_for_this_curve(), "msm::mpi: the ranks do not all use the same curve and encoding");
  const auto sum = total.decoded();
  detail::require(sum.has_value(), "msm::mpi: a rank sent a point that is not on this curve");
  return *sum;
}

// The same for this rank's own scalars and points, with the options of msm::mul_vartime. One rank cannot cancel the
// others, so a progress report returns nothing, or throws. If MPI was started below MPI_THREAD_FUNNELED, the calling
// thread does all the work.
template <detail::point_list Points, class C = detail::curve_of_list<Points>, detail::scalar_list<C> Scalars,
          detail::sum_option... Options>
[[nodiscard]] projective<C> mul_vartime(const Scalars& scalars, const Points& points, MPI_Comm ranks,
                                        const Options&... options) {
  static_assert(!(... || detail::cancels<Options>), "msm::mpi: to stop a sum, a progress report must throw");
  const auto own_sum = [&] {
    if constexpr ((... || detail::makes_crew<Options>)) {
      return msm::mul_vartime(scalars, points, options..., detail::thread_level{});
    } else {
      return msm::mul_vartime(scalars, points, options...);
    }
  };
  return sum_vartime(own_sum, ranks);
}

}  // namespace mpi
}  // namespace msm::inline MSM_ABI

// This must come last.
#include <msm/support/undefine_macros.hpp>
