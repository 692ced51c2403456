// One line on a terminal, which says what is being done. A file or a pipe gets nothing.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <cstdio>

namespace groth16 {

class progress_line {
 public:
  progress_line() = default;
  progress_line(const progress_line&) = delete;
  progress_line& operator=(const progress_line&) = delete;
  ~progress_line() {
    if (percent_ != none) std::fprintf(stderr, "\r%*s\r", width, "");
  }

  void begin(const char* verb, const char* object) {
    verb_ = verb;
    object_ = object;
    percent_ = none;
    show(0, 1);
  }

  void show(std::uint64_t done, std::uint64_t total) {
    const int percent = total == 0 ? 100 : static_cast<int>(100 * done / total);
    if (!is_terminal_ || percent == percent_) return;
    percent_ = percent;
    std::fprintf(stderr, "\r%3d%% %-7s %-*s", percent, verb_, width - 13, object_);
  }

 private:
  static constexpr int none = -1;
  static constexpr int width = 40;

  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  const char* verb_ = "";
  const char* object_ = "";
  int percent_ = none;
};

}  // namespace groth16
