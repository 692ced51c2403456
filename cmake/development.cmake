# The project's own programs. Nothing here is seen by a project that uses msm.

option(BUILD_TESTING "Build the tests (they need Catch2, Boost, OpenSSL and nlohmann-json)" ON)
option(MSM_BUILD_EXAMPLES "Build the examples" ${BUILD_TESTING})
option(MSM_BUILD_BENCHMARKS "Build the benchmarks (they need Google Benchmark)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Werror)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(MSM_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(MSM_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
