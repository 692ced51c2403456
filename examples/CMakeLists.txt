foreach(example pedersen key_exchange ecdsa_verify own_curve)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE msm::msm)
  add_test(NAME "example: ${example}" COMMAND ${example})
endforeach()

add_custom_target(demo COMMAND pedersen USES_TERMINAL)
