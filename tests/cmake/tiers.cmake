# Each test is in one of three tiers: quick, slow or long. CI builds the first two, and also builds the tests that are
# marked as core with sanitizers. The long tier is built only as part of `all`.
if(NOT MSM_TEST_TIER MATCHES "^(quick|slow|both|core|all)$")
  message(FATAL_ERROR "MSM_TEST_TIER is `${MSM_TEST_TIER}`, but must be quick, slow, both, core or all")
endif()
string(REGEX MATCH "quick|both|all" has_quick_tier ${MSM_TEST_TIER})
string(REGEX MATCH "slow|both|all" has_slow_tier ${MSM_TEST_TIER})
string(REGEX MATCH "all" has_long_tier ${MSM_TEST_TIER})
string(REGEX MATCH "-fsanitize" has_sanitizers "${CMAKE_CXX_FLAGS}")

# Says whether this build has a test with the given marks. One with neither QUICK nor LONG is in the slow tier.
function(is_in_tier result)
  if(MSM_TEST_TIER STREQUAL core)
    string(REGEX MATCH CORE answer "${ARGN}")
  elseif(QUICK IN_LIST ARGN)
    set(answer ${has_quick_tier})
  elseif(LONG IN_LIST ARGN)
    set(answer ${has_long_tier})
  else()
    set(answer ${has_slow_tier})
  endif()
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()
