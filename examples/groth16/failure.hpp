// Errors that name a file and a cause.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace groth16 {

// The parts of the cause are text and whole numbers.
template <class... Parts>
[[noreturn]] void fail(const std::string& path, const Parts&... parts) {
  std::string message = path + ": ";
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part>) {
      message += std::to_string(part);
    } else {
      message += part;
    }
  };
  (append(parts), ...);
  throw std::runtime_error{message};
}

[[noreturn]] inline void fail_with_errno(const std::string& path) {
  fail(path, std::generic_category().message(errno));
}

}  // namespace groth16
