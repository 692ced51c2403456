# Tests compile in about half the time at -O1. The build called `shipped`, the matrix and the constant-time check cover
# other levels.
add_compile_options(-O1)

add_library(oracle STATIC EXCLUDE_FROM_ALL support/oracle.cpp)
target_include_directories(oracle PUBLIC .)
target_link_libraries(oracle PUBLIC msm::msm)

option(MSM_FUZZ "Build only the fuzzers (they need clang)" OFF)
if(MSM_FUZZ)
  add_subdirectory(fuzz)
  return()
endif()

option(MSM_MATRIX "Build nothing, and test each compiler and set of flags" OFF)
if(MSM_MATRIX)
  add_subdirectory(matrix)
  return()
endif()

include(cmake/tiers.cmake)
include(cmake/packages.cmake)
include(cmake/suites.cmake)

foreach(folder api plan algo curve field bigint support compatibility conformance)
  add_subdirectory(${folder})
endforeach()
link_suites()

if(has_long_tier OR MSM_TEST_TIER STREQUAL core)
  add_subdirectory(fuzz)
endif()

if(NOT has_slow_tier)
  return()
endif()

# These run the compiler with flags of their own, so a build with sanitizers or with every curve would only repeat them.
if(NOT has_sanitizers AND NOT MSM_EVERY_CURVE)
  foreach(folder builds compile_errors manual)
    add_subdirectory(${folder})
  endforeach()
  foreach(way install fetch)
    add_test(NAME "package: ${way}"
      COMMAND ${CMAKE_COMMAND} -E env CXX=${CMAKE_CXX_COMPILER} ${CMAKE_CURRENT_SOURCE_DIR}/package/use.sh ${way})
  endforeach()
endif()

add_executable(test_system_random examples/system_random.cpp)
add_test(NAME "example: system_random" COMMAND test_system_random)
if(MSM_BUILD_EXAMPLES)
  add_subdirectory(examples/groth16)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|aarch64")
  add_test(NAME "listed instructions" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/constant_time/instructions.sh ${CMAKE_CXX_COMPILER})
endif()
