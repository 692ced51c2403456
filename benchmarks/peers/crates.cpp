// The peers of rust/, at the versions that its Cargo.toml pins. dalek's back end is fixed when it is built, so there
// is a library for each kind of lanes, and all are loaded side by side.
#include <dlfcn.h>

#include "race.hpp"

namespace bench {
namespace {

struct rust_items {
  const std::uint8_t* data;
  std::size_t count, size;

  explicit rust_items(const items& list) : data{list.data.data()}, count{list.count}, size{list.size()} {}
};

template <class Function>
Function* rust_function(const std::string& build, const char* name) {
  const std::string path = "$ORIGIN/librust_peers_" + build + ".so";
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* address = library == nullptr ? nullptr : dlsym(library, name);
  require(address != nullptr, path + " has " + name);
  return reinterpret_cast<Function*>(address);
}

runner prepare_crate(const std::string& build, const char* library, const task& given) {
  auto* enter = rust_function<void(const char*, std::size_t)>(build, "rust_peer_enter");
  auto* run = rust_function<std::size_t(void*, std::size_t, std::uint8_t*, std::size_t)>(build, "rust_peer_run");
  void* job =
      rust_function<void*(const char*, const char*, std::size_t, rust_items, rust_items)>(build, "rust_peer_prepare")(
          library, given.job.c_str(), given.terms, rust_items{given.scalars}, rust_items{given.points});
  return {.run = [=](std::size_t i) { run(job, i, nullptr, 0); },
          .answer =
              [=](std::size_t i) {
                bytes answer(256);
                answer.resize(run(job, i, answer.data(), answer.size()));
                return answer;
              },
          .enter = [=, size = given.points.size()] { enter(library, size); }};
}

peer native_crate(const std::string& name, const char* library) {
  return {name, [=](const task& given, msm::lanes) { return prepare_crate("default", library, given); }};
}

}  // namespace

peer aws_lc() { return native_crate("AWS-LC 5.16", "aws-lc"); }
peer blst() { return native_crate("blst 0.3.17", "blst"); }
peer blst_g2() { return native_crate("blst 0.3.17", "blst-g2"); }
peer libsecp256k1() { return native_crate("libsecp256k1 0.8.0", "libsecp256k1"); }
peer mcl() { return native_crate("mcl 3.08", "mcl"); }

peer dalek() {
  const auto prepare = [](const task& given, msm::lanes kind) {
    return prepare_crate(kind == msm::lanes::ifma   ? "ifma"
                         : kind == msm::lanes::avx2 ? "default"
                                                    : "serial",
                         "dalek", given);
  };
  return {"curve25519-dalek 5.1.0", prepare, true};
}

}  // namespace bench
