// A vector that wipes its memory before it frees it.
#pragma once

#include <msm/msm.hpp>
#include <vector>

namespace groth16 {

template <class T>
struct wiping_allocator {
  using value_type = T;

  wiping_allocator() = default;
  template <class Other>
  wiping_allocator(const wiping_allocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return std::allocator<T>{}.allocate(count); }
  void deallocate(T* items, std::size_t count) {
    msm::wipe(std::as_writable_bytes(std::span{items, count}));
    std::allocator<T>{}.deallocate(items, count);
  }
  bool operator==(const wiping_allocator&) const = default;
};

template <class T>
using secret_vector = std::vector<T, wiping_allocator<T>>;

}  // namespace groth16
