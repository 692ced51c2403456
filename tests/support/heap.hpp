// Watches every allocation in a program that links heap.cpp. The library has no other way to the heap than operator
// new.
#pragma once

#include <atomic>
#include <cstddef>

namespace test {

struct heap_record {
  std::atomic<std::size_t> allocations, live_blocks, largest;
  // If not 0, the allocation with this number throws std::bad_alloc.
  std::atomic<std::size_t> failing;

  void restart(std::size_t to_fail = 0) {
    allocations = 0;
    largest = 0;
    failing = to_fail;
  }
};

extern heap_record heap;

}  // namespace test
