// An argument that may be bytes or text.
#pragma once

#include <concepts>
#include <msm/support/advice.hpp>
#include <msm/support/error.hpp>
#include <msm/support/list.hpp>
#include <string_view>

namespace msm::inline MSM_ABI::detail {

template <class T>
concept text_unit = std::same_as<T, char> || std::same_as<T, char8_t>;

template <class T>
concept byte_like =
    text_unit<T> || std::same_as<T, unsigned char> || std::same_as<T, signed char> || std::same_as<T, std::byte>;

template <class T>
concept text_array = std::is_array_v<T> && text_unit<std::remove_extent_t<T>>;

// A view of the caller's bytes, for the length of one call.
class bytes_or_text {
 public:
  bytes_or_text() = default;

  template <class List>
    requires(contiguous<const List> && byte_like<item_of<const List>> && !text_array<List>)
  bytes_or_text(const List& list) : bytes_or_text{std::span{list}.data(), std::span{list}.size()} {}

  template <byte_like Byte>
  bytes_or_text(const Byte* data, std::size_t size) : bytes_{reinterpret_cast<const std::uint8_t*>(data), size} {}

  // A string literal, without its final NUL. Any other NUL in it is kept.
  template <text_unit Char, std::size_t N>
  bytes_or_text(const Char (&text)[N]) : bytes_or_text{text, text[N - 1] == 0 ? N - 1 : N} {}

  template <class Char, std::size_t N>
  bytes_or_text(Char (&)[N])
      MSM_REFUSED_IF(text_unit<Char>,
                     "a buffer of char may hold text up to a NUL, or bytes; pass a std::string_view or a std::span");

  template <class Pointer>
    requires(std::is_pointer_v<Pointer> && text_unit<std::remove_const_t<std::remove_pointer_t<Pointer>>>)
  bytes_or_text(const Pointer& text) {
    require(text != nullptr, "msm: the text is a null pointer");
    *this = std::basic_string_view{text};
  }

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }

 private:
  std::span<const std::uint8_t> bytes_;
};

}  // namespace msm::inline MSM_ABI::detail
