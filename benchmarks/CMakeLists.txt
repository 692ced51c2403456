find_package(benchmark REQUIRED)

add_library(harness STATIC harness.cpp plot.cpp)
target_include_directories(harness PUBLIC . ../tests)
target_link_libraries(harness PUBLIC msm::msm benchmark::benchmark)

foreach(name dmul chains)
  add_executable(bench_${name} ${name}.cpp)
  target_link_libraries(bench_${name} PRIVATE harness)
endforeach()

if(MSM_BUILD_PEERS)
  add_subdirectory(peers)
endif()
