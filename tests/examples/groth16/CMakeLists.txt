add_executable(test_groth16_transform transform.cpp)
target_include_directories(test_groth16_transform PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(test_groth16_transform PRIVATE msm::msm)
add_test(NAME "example: groth16_prove's transform" COMMAND test_groth16_transform)

# Valgrind cannot run a program that has sanitizers. The library's own check covers the lanes and the optimisers.
if(NOT has_sanitizers)
  add_executable(test_groth16_secrecy secrecy.cpp)
  target_include_directories(test_groth16_secrecy PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  target_link_libraries(test_groth16_secrecy PRIVATE msm::msm)
  target_compile_options(test_groth16_secrecy PRIVATE -O0 -DMSM_NO_LANES)
  set(secrecy_check $<TARGET_FILE:test_groth16_secrecy>)
endif()

add_test(NAME "example: groth16_prove"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${CMAKE_CURRENT_BINARY_DIR}/tools $<TARGET_FILE:groth16_prove> ${secrecy_check})
