// A call on secrets leaves the same bytes on the stack whatever they are.
#include "expect.hpp"
#include "support/secret_calls.hpp"

namespace {

using C = msm::curve::MSM_CURVE;
using call = void (*)(test::secrets<C>&);
// The board gives no initial values but zeros.
alignas(8) std::byte room[3][sizeof(test::secrets<C>)];

// The registers that a call may save and restore are cleared first, since they hold what this program was doing.
[[gnu::noinline]] std::uint32_t hash_of_stack_after(call job) {
  std::uint32_t* top = nullptr;
  __asm__ volatile("mov %0, sp" : "=r"(top));
  for (volatile std::uint32_t* word = bss_end; word != top; ++word) *word = 0xC5A3965C;
  test::callers_frame = top;
  register void* operand __asm__("r0") = room[2];
  register call target __asm__("r1") = job;
  __asm__ volatile(
      ".syntax unified\n movs r2, #0\n .irp name, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12\n mov \\name, r2\n .endr\n "
      "blx r1"
      : "+r"(operand), "+r"(target)
      :
      : "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "lr", "cc", "memory");
  std::uint32_t hash = 0;
  for (const volatile std::uint32_t* word = bss_end; word != test::callers_frame; ++word)
    hash = (hash ^ hash >> 15) * 0x01000193 + *word;
  return hash;
}

bool leaves_nothing(call job) {
  std::memcpy(room[2], room[0], sizeof room[2]);
  const std::uint32_t first = hash_of_stack_after(job);
  std::memcpy(room[2], room[1], sizeof room[2]);
  return hash_of_stack_after(job) == first;
}

}  // namespace

int run() {
  for (std::size_t i = 0; i < 2; ++i) (new (room[i]) test::secrets<C>)->draw(i);
  bool is_clean = true;
  const auto check = [&](const char* name, call job) {
    if (leaves_nothing(job)) return;
    is_clean = false;
    for (const char* text : {"Something is left by ", name, "\n"}) board::print(text);
  };
  test::for_each_call_on_numbers<C>(check);
  test::for_each_call_on_points<C>(check);
  if constexpr (!msm::detail::is_koblitz<msm::detail::curve_of<C>>) test::for_each_hash<C>(check);
  test::for_each_sum<C>(check);
  test::for_each_other_sum<C>(check);
  test::expect(!leaves_nothing([](auto& s) { s.k[1] = s.k[0].inverse_vartime(); }), "inverse_vartime leaves something");
  return is_clean ? 0 : 1;
}
