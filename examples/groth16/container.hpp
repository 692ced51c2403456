// The container of .zkey and .wtns files: four letters, a version and a count of sections. Each section has a number, a
// 64-bit size and its bytes, and they come in any order. Other integers have 32 bits, and all are little-endian.
#pragma once

#include <filesystem>
#include <fstream>
#include <map>

#include "failure.hpp"
#include "secret_vector.hpp"

namespace groth16 {

inline std::uint64_t little_endian(std::span<const std::uint8_t> bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8 | bytes[i];
  return value;
}

// Reads one section at a time, and never past its end.
class container {
 public:
  container(std::string path, std::string_view type) : path_{std::move(path)} {
    std::error_code error;
    const bool is_regular = std::filesystem::is_regular_file(path_, error);
    if (!is_regular) fail(error ? error.message() : "this is not a regular file");
    file_.rdbuf()->pubsetbuf(nullptr, 0);  // or it would keep a copy of the witness
    file_.open(path_, std::ios::binary);
    if (!file_) fail_with_errno(path_);
    end_ = std::filesystem::file_size(path_);
    read_type(type);
    find_sections();
  }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    groth16::fail(path_, parts...);
  }

  void enter(std::uint32_t section) {
    const auto found = sections_.find(section);
    if (found == sections_.end()) fail("section ", section, " is missing");
    section_ = section;
    position_ = found->second.start;
    end_ = position_ + found->second.size;
  }

  // Call this before allocating for a count that the file gives.
  void expect_rest(std::uint64_t bytes) const {
    if (bytes == end_ - position_) return;
    const std::uint64_t start = sections_.at(section_).start;
    fail("section ", section_, " has ", end_ - start, " bytes, and should have ", position_ - start + bytes);
  }

  secret_vector<std::uint8_t> read(std::size_t count) {
    if (count > end_ - position_) {
      if (section_ != 0) fail("section ", section_, " is too short for what it holds");
      fail("the file is cut short, in a heading");
    }
    secret_vector<std::uint8_t> bytes(count);
    file_.seekg(static_cast<std::streamoff>(position_));
    if (!file_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) fail("the file cannot be read");
    position_ += count;
    return bytes;
  }

  std::uint32_t read_u32() { return static_cast<std::uint32_t>(little_endian(read(4))); }

 private:
  struct extent {
    std::uint64_t start, size;
  };

  void read_type(std::string_view type) {
    if (end_ == 0) fail("the file is empty");
    const auto letters = read(4);
    const std::string found{letters.begin(), letters.end()};
    if (found != type) {
      const bool is_known = found == "zkey" || found == "wtns" || found == "r1cs" || found == "ptau";
      fail(is_known ? "this is a ." + found + " file, and " : "this is ", "not a .", type, " file");
    }
    if (const std::uint32_t version = read_u32(); version > 2) fail("version ", version, " of the format is not known");
  }

  void find_sections() {
    for (std::uint32_t left = read_u32(); left > 0; --left) {
      const std::uint32_t section = read_u32();
      const std::uint64_t size = little_endian(read(8));
      if (size > end_ - position_) {
        fail("the file is cut short: section ", section, " has ", end_ - position_, " of its ", size, " bytes");
      }
      if (!sections_.emplace(section, extent{position_, size}).second) fail("section ", section, " comes twice");
      position_ += size;
    }
    if (position_ != end_) fail("the last section ends at byte ", position_, " of ", end_);
  }

  std::string path_;
  std::ifstream file_;
  std::map<std::uint32_t, extent> sections_;
  std::uint32_t section_ = 0;  // none yet
  std::uint64_t position_ = 0;
  std::uint64_t end_ = 0;
};

// A prime in a header, after its count of bytes.
struct modulus {
  using number = msm::integer<384>;

  explicit modulus(container& file) : bytes{file.read_u32()} {
    value = number::from_bytes(file.read(bytes), std::endian::little).value_or(0);
  }

  // It must fill as few 64-bit words as it can, since the file's elements have its length.
  [[nodiscard]] bool is(std::string_view hex, std::size_t length) const {
    return bytes == length && value == *number::from_hex(hex);
  }

  std::uint32_t bytes;
  number value;  // 0 if it is too large
};

}  // namespace groth16
