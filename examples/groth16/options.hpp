// The command line.
#pragma once

#include <algorithm>
#include <charconv>
#include <span>
#include <thread>
#include <vector>

#include "failure.hpp"

namespace groth16 {

inline constexpr const char* usage = R"(groth16_prove [OPTION...] circuit.zkey witness.wtns proof.json public.json
  --threads N            Use at most N threads. The default is one for each core
  --vartime              Sum faster, in a time and with memory accesses that depend on the witness
  --skip-subgroup-check  Check only that the key's points are on the curve: for a key that was checked before)";

struct options {
  std::string key, witness, proof, signals;
  unsigned threads = std::max(std::thread::hardware_concurrency(), 1U);
  bool vartime = false;
  bool checks_subgroup = true;
  bool wants_help = false;
};

inline unsigned parse_threads(std::string_view text) {
  unsigned count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc{} || end != text.data() + text.size() || count == 0) {
    fail("--threads", "a count of 1 or more must follow");
  }
  return count;
}

inline options parse_options(std::span<char* const> arguments) {
  options parsed;
  std::vector<std::string> paths;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const std::string argument = arguments[i];
    if (argument == "--help" || argument == "-h") {
      parsed.wants_help = true;
      return parsed;
    }
    if (argument == "--threads") {
      parsed.threads = parse_threads(++i < arguments.size() ? arguments[i] : "");
    } else if (argument == "--vartime") {
      parsed.vartime = true;
    } else if (argument == "--skip-subgroup-check") {
      parsed.checks_subgroup = false;
    } else if (argument.starts_with('-')) {
      fail(argument, "there is no such option; --help lists them");
    } else {
      paths.push_back(argument);
    }
  }
  if (paths.size() != 4 || std::ranges::count(paths, "") != 0) fail("usage", usage);
  parsed.key = paths[0];
  parsed.witness = paths[1];
  parsed.proof = paths[2];
  parsed.signals = paths[3];
  return parsed;
}

}  // namespace groth16
