// Decoding many points at once. Not constant time.
#pragma once

#include <msm/api/options.hpp>
#include <msm/curve/point.hpp>
#include <msm/plan/choose.hpp>

namespace msm::inline MSM_ABI {

// True if every point was decoded. Otherwise it names the first that was not.
struct [[nodiscard]] decoding {
  errc error{};
  std::size_t index = 0;

  explicit operator bool() const { return error == errc{}; }
  [[nodiscard]] std::string message() const {
    return *this ? msm::message(error) : "point " + std::to_string(index) + ": " + msm::message(error);
  }
};

namespace detail {

template <class T>
concept encoding_of_point =
    std::convertible_to<const T&, std::string_view> || std::convertible_to<const T&, std::span<const std::uint8_t>>;

template <class Option>
concept decoding_option = makes_crew<Option> || std::same_as<Option, skip_subgroup_check_t>;

inline void configure(sum_settings& /*settings*/, skip_subgroup_check_t /*tag*/) {}

// In a block, the form of the points may be given too.
template <class Option>
concept block_option = decoding_option<Option> || std::same_as<Option, form>;

inline void configure(sum_settings& /*settings*/, form /*stated*/) {}

// E, or for void the curve's own.
template <class E, class C>
using encoding_or_own = std::conditional_t<std::is_void_v<E>, encoding_of<C>, E>;

// The bytes of the point at the start of a record. Unless the form is stated, a record of one form's length has that
// form. In another, the first byte tells the form if it can; if not, it is the longer one that fits.
template <class E, class Curve>
constexpr std::size_t length_in_record(std::size_t stride, std::optional<form> stated, std::uint8_t first) {
  constexpr form_lengths lengths = E::template lengths<Curve>;
  if (stated) return *stated == form::compressed ? lengths.compressed : lengths.uncompressed;
  if (lengths.has(stride) || stride < lengths.compressed) return stride;
  if constexpr (std::derived_from<E, self_delimiting>) {
    return E::template length_after<Curve>(first);
  } else {
    return stride > lengths.uncompressed ? lengths.uncompressed : lengths.compressed;
  }
}

// A worker gives up only for a failure before its own place, so every point before the first failure is decoded.
template <class E, class C, class Encoding, class... Options>
decoding decode_each(std::span<point<C>> out, Encoding encoding, const Options&... options) {
  require_sound<C>();
  using curve = curve_of<C>;
  constexpr bool skips = (... || std::same_as<Options, skip_subgroup_check_t>);
  constexpr bool takes_power =
      (curve::has_cofactor && !skips) || E::template lengths<curve>.compressed < 2 * coordinate_size<curve>;
  const auto decode = [](const auto& item, auto... tag) {
    if constexpr (std::convertible_to<decltype(item), std::string_view>) {
      return point<C>::template from_hex<E>(item, tag...);
    } else {
      return point<C>::template from_bytes<E>(item, tag...);
    }
  };
  const auto job = [&](const sum_settings& settings, teamwork& team) {
    decoding outcome{{}, out.size()};
    const std::size_t workers = workers_to_decode<C>({out.size(), settings.workers}, takes_power, processor::in_use());
    team.share(out.size(), workers, takes_power ? 16 : 1024, [&](const teamwork::run& own) {
      for (std::size_t i = own.from, end = own.to; i < end; ++i) {
        if (i % 16 == 0) team.exclusively([&] { end = minimum(end, outcome.index); });
        const auto decoded = skips ? decode(encoding(i), skip_subgroup_check) : decode(encoding(i));
        if (!decoded) {
          return team.exclusively([&] {
            if (i < outcome.index) outcome = {decoded.error(), i};
          });
        }
        out[i] = *decoded;
      }
    });
    return outcome;
  };
  return run_with_options(out.size(), job, options...);
}

}  // namespace detail

// Decodes a list of byte strings or hex strings into `points`, which has the same length. After a failure, only the
// points before its index are to be used. The options are skip_subgroup_check and threads. E is the encoding, if it is
// not the curve's own.
template <class E = void, detail::contiguous Encodings, detail::contiguous Points, detail::decoding_option... Options,
          class C = typename detail::item_of<Points>::curve_type>
  requires detail::encoding_of_point<detail::item_of<const Encodings>> &&
           std::convertible_to<Points&, std::span<point<C>>> && detail::encoding_for<detail::encoding_or_own<E, C>, C>
// NOLINTNEXTLINE(*-missing-std-forward): a span may be a temporary
decoding decode_points(const Encodings& encodings, Points&& points, const Options&... options) {
  const std::span in{encodings};
  detail::require(in.size() == std::span{points}.size(), "msm::decode_points: the two lists have different lengths");
  return detail::decode_each<detail::encoding_or_own<E, C>, C>(
      points, [&](std::size_t i) -> const auto& { return in[i]; }, options...);
}

// The same from a block that has a point at the start of every `stride` bytes, such as an array of structs. The last
// record may end with its point. A `form` may be among the options.
template <class E = void, detail::contiguous Points, detail::block_option... Options,
          class C = typename detail::item_of<Points>::curve_type>
  requires std::convertible_to<Points&, std::span<point<C>>> && detail::encoding_for<detail::encoding_or_own<E, C>, C>
// NOLINTNEXTLINE(*-missing-std-forward): a span may be a temporary
decoding decode_points(std::span<const std::uint8_t> bytes, std::size_t stride, Points&& points,
                       const Options&... options) {
  using namespace detail;
  using codec = encoding_or_own<E, C>;
  std::optional<form> stated;
  [[maybe_unused]] const auto note = [&]<class Option>([[maybe_unused]] const Option& option) {
    if constexpr (std::same_as<Option, form>) stated = option;
  };
  (note(options), ...);
  const auto length_at = [&](std::size_t i) {
    return minimum(stride, length_in_record<codec, curve_of<C>>(stride, stated, bytes[i * stride]));
  };
  const std::size_t count = std::span{points}.size();
  require(stride != 0 && bytes.size() / stride + (bytes.size() % stride != 0 ? 1 : 0) == count &&
              (count == 0 || length_at(count - 1) <= bytes.size() - (count - 1) * stride),
          "msm::decode_points: the bytes are not one encoding of that size for each point");
  return decode_each<codec, C>(
      points, [&](std::size_t i) { return bytes.subspan(i * stride, length_at(i)); }, options...);
}

template <class E, class Encodings, detail::contiguous Points, class C = typename detail::item_of<Points>::curve_type>
decoding decode_points(const Encodings&, const Points&, const auto&...) MSM_REFUSED_UNLESS_SUITED(E, C);
template <class E, detail::contiguous Points, class C = typename detail::item_of<Points>::curve_type>
decoding decode_points(std::span<const std::uint8_t>, std::size_t, const Points&, const auto&...)
    MSM_REFUSED_UNLESS_SUITED(E, C);

}  // namespace msm::inline MSM_ABI
