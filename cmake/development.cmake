# The project's own programs. Nothing here is seen by a project that uses msm.

option(BUILD_TESTING "Build the tests (the quick tier needs Catch2, Boost and GMP)" ON)
set(MSM_TEST_TIER quick CACHE STRING "Which tests to build: quick, slow, both, core (for sanitizers) or all")
option(MSM_EVERY_CURVE "Test every curve on every kernel, and not just one of each kind" OFF)
option(MSM_BUILD_EXAMPLES "Build the examples" ${BUILD_TESTING})
option(MSM_BUILD_BENCHMARKS "Build the benchmarks (they need Google Benchmark)" OFF)
option(MSM_BUILD_PEERS "With the benchmarks, race other libraries (this needs them, cargo and go)" OFF)
option(MSM_WERROR "Make a warning in the project's own programs an error" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow $<$<BOOL:${MSM_WERROR}>:-Werror>)

# The tests choose their own levels, so they come before the default one. CMake drops a repeated option, and would turn
# -O2 -O1 -O2 into -O2 -O1.
if(BUILD_TESTING AND NOT CMAKE_CROSSCOMPILING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options($<IF:$<BOOL:${CORE}>,-Os,-O2>)
endif()

if(CMAKE_CROSSCOMPILING)
  include(cmake/cross.cmake)
  return()
endif()

if(MSM_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(MSM_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
