// Hexadecimal test data, read without the library's help.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace test {

using bytes = std::vector<std::uint8_t>;

inline bytes unhex(const std::string& text) {
  bytes decoded;
  for (std::size_t i = 0; i < text.size(); i += 2) {
    decoded.push_back(static_cast<std::uint8_t>(std::stoi(text.substr(i, 2), nullptr, 16)));
  }
  return decoded;
}

template <class Range>
bytes copy_of(const Range& range) {
  return {range.begin(), range.end()};
}

}  // namespace test
