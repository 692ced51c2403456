#include "heap.hpp"

#include <cstdlib>
#include <new>

test::heap_record test::heap;

void* operator new(std::size_t size) {
  using test::heap;
  if (++heap.allocations == heap.failing) throw std::bad_alloc{};
  ++heap.live_blocks;
  if (size > heap.largest) heap.largest = size;
  return std::malloc(size);
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++test::heap.live_blocks;
  return std::malloc(size);
}

void operator delete(void* block) noexcept {
  if (block != nullptr) --test::heap.live_blocks;
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
