# These programs and stored.txt stand for users of version 0.1. Never edit them to pass: a failure is a broken promise.
# New names get a new program.
function(add_program name)
  add_executable(test_${name} ${name}.cpp)
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE msm::msm ${ARGN})
endfunction()

if(has_quick_tier)
  add_program(stored_values)
  add_test(NAME "compatibility: stored values" COMMAND test_stored_values ${CMAKE_CURRENT_SOURCE_DIR}/stored.txt)
endif()
if(has_slow_tier)
  add_program(stored_formats)
  add_test(NAME "compatibility: stored formats" COMMAND test_stored_formats ${CMAKE_CURRENT_SOURCE_DIR}/stored.txt)
  add_program(public_names Boost::headers Threads::Threads MPI::MPI_CXX)
  add_mpi_test("compatibility: public names" 1 $<TARGET_FILE:test_public_names>)
endif()
