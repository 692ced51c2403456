// Undefines the library's internal macros. Each public header ends with this file, so it has no include guard.
// The version and the switches of docs/building.md stay.

// support/config.hpp
#undef MSM_AARCH64
#undef MSM_ABI
#undef MSM_ABI_CHECKS
#undef MSM_ABI_FAILURE
#undef MSM_ABI_KERNEL
#undef MSM_ABI_LANES
#undef MSM_ABI_MEMORY
#undef MSM_ABI_NAME
#undef MSM_ABI_PASTE
#undef MSM_INLINE
#undef MSM_INLINE_IF_WIDE
#undef MSM_INLINE_LAMBDA
#undef MSM_LANES
#undef MSM_MEMORY_SANITIZER
#undef MSM_MULTIPLY_BY_PIECES
#undef MSM_NOINLINE
#undef MSM_OPERATING_SYSTEM
#undef MSM_OWN_FRAME
#undef MSM_SHARED
#undef MSM_THUMB
#undef MSM_UMAAL
#undef MSM_UNROLL
#undef MSM_UNROLL_ALWAYS
#undef MSM_UNROLL_IN_FIELD
#undef MSM_X86_64

// support/advice.hpp
#undef MSM_REFUSED_IF
#undef MSM_REFUSED_UNLESS_RANDOM
#undef MSM_REFUSED_UNLESS_SUITED

// support/stack.hpp
#undef MSM_CLEARS_REGISTERS

// field/kernel/aarch64.hpp
#undef MSM_ADCS
#undef MSM_ADD
#undef MSM_ADDEND
#undef MSM_ADD_ON
#undef MSM_ADD_WRAPPING
#undef MSM_CHAIN
#undef MSM_DIFFERENCES
#undef MSM_SBCS
#undef MSM_STEP
#undef MSM_SUB
#undef MSM_SUB_ON
#undef MSM_SUMS

// field/kernel/carryless.hpp
#undef MSM_PCLMUL

// field/kernel/limb_lists.hpp
#undef MSM_REST_1
#undef MSM_REST_2
#undef MSM_REST_3
#undef MSM_REST_4
#undef MSM_REST_5
#undef MSM_REST_6
#undef MSM_REST_7
#undef MSM_REST_8
#undef MSM_REST_9
#undef MSM_UPDATED
#undef MSM_UPDATED_LIMB
#undef MSM_UP_TO_4_LIMBS
#undef MSM_UP_TO_6_LIMBS
#undef MSM_UP_TO_9_LIMBS

// field/kernel/umaal_syntax.hpp
#undef MSM_CONSTANT
#undef MSM_DEFINE_CHAINS
#undef MSM_LIMBS_OF
#undef MSM_PURGE_CHAINS
#undef MSM_ROUTINE

// field/kernel/x86_64.hpp
#undef MSM_ADC
#undef MSM_ADD_CHAIN
#undef MSM_ADD_FRESH_ROW
#undef MSM_ADD_ROW
#undef MSM_ADD_ROW_ON
#undef MSM_ARRAY_STEP
#undef MSM_ASSIGN_IF
#undef MSM_CARRYING
#undef MSM_CMOVC
#undef MSM_CMOVNZ
#undef MSM_DIAGONAL_1
#undef MSM_DIAGONAL_2
#undef MSM_DIAGONAL_3
#undef MSM_DIAGONAL_ON
#undef MSM_DOUBLE_AND_ADD
#undef MSM_HALVE
#undef MSM_HALVE_LIMB
#undef MSM_KEEP_AND_SBB
#undef MSM_KEPT_LIMB
#undef MSM_MULX_SOURCE
#undef MSM_REDUCE_ONCE
#undef MSM_ROW_END
#undef MSM_ROW_FIRST
#undef MSM_ROW_START
#undef MSM_ROW_STEP
#undef MSM_SBB
#undef MSM_SET_LIMB
#undef MSM_SET_ROW
#undef MSM_SET_UP_TO_2
#undef MSM_SET_UP_TO_3
#undef MSM_SET_UP_TO_4
#undef MSM_SET_UP_TO_5
#undef MSM_SET_UP_TO_6
#undef MSM_SHIFT_IN
#undef MSM_SOURCE_STEP
#undef MSM_SPREAD_CARRY
#undef MSM_SQUARE
#undef MSM_SUB_CHAIN
#undef MSM_SUB_WRAPPING

// field/kernel/x86_64_mersenne127.hpp
#undef MSM_FOLD_BIT_127

// field/kernel/x86_64_syntax.hpp
#undef MSM_ADDENDS
#undef MSM_ADDEND_LIMB
#undef MSM_ARRAY
#undef MSM_B
#undef MSM_MULX
#undef MSM_MULX_LIMB
#undef MSM_OP
#undef MSM_OP_IMMEDIATE
#undef MSM_OP_LIMB
#undef MSM_R
#undef MSM_RDX
#undef MSM_SOURCE
#undef MSM_SOURCES
#undef MSM_SOURCE_LIMB
#undef MSM_WRITTEN
#undef MSM_WRITTEN_LIMB

// field/simd/ifma_products.hpp
#undef MSM_BEGIN_IFMA

// field/simd/shape.hpp
#undef MSM_BEGIN_TARGET
#undef MSM_END_TARGET
#undef MSM_FLATTEN
#undef MSM_PRAGMA

// api/fixed_bases_view.hpp
#undef MSM_REFUSED_IF_TEMPORARY
