// Output files that appear whole or not at all.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <memory>

#include "failure.hpp"

namespace groth16 {

// The text goes to a draft beside the file, which then takes its name. A symbolic link is followed.
class output_file {
 public:
  // Creates nothing, but fails now rather than after the proof if the file cannot be written.
  explicit output_file(std::string path) : path_{std::move(path)} {
    std::error_code error;
    const auto status = std::filesystem::status(path_, error);
    if (exists(status) && !is_regular_file(status)) fail(path_, "this is not a regular file");
    target_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path_), error);
    if (error) fail(path_, error.message());
    if (exists(status) && access(target_.c_str(), W_OK) != 0) fail_with_errno(path_);
    if (access((target_.parent_path() / ".").c_str(), W_OK) != 0) fail_with_errno(path_);
  }
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file() {
    if (!draft_.empty()) std::remove(draft_.c_str());
  }

  void must_differ_from(const std::string& other, const char* role) const {
    std::error_code ignored;
    if (target_ == std::filesystem::weakly_canonical(std::filesystem::absolute(other), ignored) ||
        std::filesystem::equivalent(target_, other, ignored)) {
      fail(path_, "writing this would overwrite ", role);
    }
  }

  void write_draft(std::string_view text) {
    const std::string draft = target_.string() + ".part" + std::to_string(getpid());
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(draft.c_str(), "wx"), std::fclose};
    if (!file) fail_with_errno(draft);
    draft_ = draft;
    if (std::filesystem::exists(target_)) std::filesystem::permissions(draft_, status(target_).permissions());
    if (std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() || std::fflush(file.get()) != 0 ||
        fsync(fileno(file.get())) != 0) {
      fail_with_errno(path_);
    }
  }

  void publish() {
    if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail_with_errno(path_);
    draft_.clear();
  }

 private:
  std::string path_;
  std::filesystem::path target_;
  std::string draft_;
};

}  // namespace groth16
