// Spells x86-64 instructions for both assembler dialects, and repeats text once per limb.
#pragma once

// Operands are in AT&T order: the source, then the destination.
#define MSM_OP(op, source, target) op " {" source ", " target "|" target ", " source "}\n\t"
#define MSM_OP_IMMEDIATE(op, value, target) op " {$" #value ", " target "|" target ", " #value "}\n\t"
#define MSM_RDX "%q[rdx]"
// (high, low) = source·rdx
#define MSM_MULX(source, low, high) "mulx {" source ", " low ", " high "|" high ", " low ", " source "}\n\t"
// The same two, with limb i of the array at %[a] as the source.
#define MSM_OP_LIMB(op, i, target) op " {8*" #i "(%[a]), " target "|" target ", [%[a]+8*" #i "]}\n\t"
#define MSM_MULX_LIMB(i, low, high) "mulx {8*" #i "(%[a]), " low ", " high "|" high ", " low ", [%[a]+8*" #i "]}\n\t"
// Passes that array, and tells the compiler which bytes are read.
#define MSM_ARRAY(pointer, n) [a] "r"(pointer), "m"(*reinterpret_cast<const limb(*)[n]>(pointer))

// Given the choice, clang always goes through memory, even for a value that is in a register.
#ifdef __clang__
#define MSM_SOURCE "r"
#else
#define MSM_SOURCE "rm"
#endif

// MSM_REST_n(X) is X(0, 1) X(1, 2) … X(n − 2, n − 1): each limb after the first, with the one before it.
#define MSM_REST_1(X)
#define MSM_REST_2(X) X(0, 1)
#define MSM_REST_3(X) MSM_REST_2(X) X(1, 2)
#define MSM_REST_4(X) MSM_REST_3(X) X(2, 3)
#define MSM_REST_5(X) MSM_REST_4(X) X(3, 4)
#define MSM_REST_6(X) MSM_REST_5(X) X(4, 5)

// Operand lists: r0, r1, … are the limbs of r, and b0, b1, … those of b.
#define MSM_UPDATED_LIMB(before, i) , [r##i] "+&r"(r[i])
#define MSM_WRITTEN_LIMB(before, i) , [r##i] "=&r"(r[i])
#define MSM_TERM_LIMB(before, i) , [b##i] MSM_SOURCE "e"(b[i])
#define MSM_SOURCE_LIMB(before, i) , [b##i] MSM_SOURCE(b[i])
#define MSM_UPDATED(n) [r0] "+&r"(r[0])MSM_REST_##n(MSM_UPDATED_LIMB)
#define MSM_WRITTEN(n) [r0] "=&r"(r[0])MSM_REST_##n(MSM_WRITTEN_LIMB)
#define MSM_TERMS(n) [b0] MSM_SOURCE "e"(b[0])MSM_REST_##n(MSM_TERM_LIMB)
#define MSM_SOURCES(n) [b0] MSM_SOURCE(b[0]) MSM_REST_##n(MSM_SOURCE_LIMB)
#define MSM_R(i) "%[r" #i "]"
#define MSM_B(i) "%[b" #i "]"

// Runs STATEMENT(n, n − 1) for the n that equals the template parameter N.
#define MSM_UP_TO_4_LIMBS(STATEMENT)     \
  if constexpr (N == 1) STATEMENT(1, 0); \
  if constexpr (N == 2) STATEMENT(2, 1); \
  if constexpr (N == 3) STATEMENT(3, 2); \
  if constexpr (N == 4) STATEMENT(4, 3)
#define MSM_UP_TO_6_LIMBS(STATEMENT)     \
  MSM_UP_TO_4_LIMBS(STATEMENT);          \
  if constexpr (N == 5) STATEMENT(5, 4); \
  if constexpr (N == 6) STATEMENT(6, 5)
