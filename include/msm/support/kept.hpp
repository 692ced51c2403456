// Constants that are too dear for the compiler to find.
#pragma once

#include <msm/support/memory_profile.hpp>

namespace msm::inline MSM_ABI::detail {

// T{}, made at the first call and kept. With small memory it is made at every call.
template <class T>
decltype(auto) kept_constants() {
  if constexpr (memory.keeps_constants) {
    static const T kept{};
    return (kept);
  } else {
    return T{};
  }
}

}  // namespace msm::inline MSM_ABI::detail
