find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *Test.cpp harness/*.cpp)
add_executable(incmap_tests ${sources} fuzz/Targets.cpp)
target_include_directories(incmap_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(incmap_tests PRIVATE SAMPLES_DIR="${PROJECT_SOURCE_DIR}/compile_commands_samples"
  FIXTURES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_compile_options(incmap_tests PRIVATE -O0) # Optimising the tests would double the build.
target_link_libraries(incmap_tests PRIVATE incmap_tool GTest::gmock GTest::gtest_main)
incmap_unify(incmap_tests)
gtest_discover_tests(incmap_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)

add_test(NAME differential
  COMMAND ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/scripts/verify/differential --incmap $<TARGET_FILE:incmap>)

add_test(NAME layers
  COMMAND incmap check --no-cache --root ${PROJECT_SOURCE_DIR} -p ${PROJECT_BINARY_DIR})

# These need Debian's Python packages, so they do not take the first python3 on the PATH.
find_program(INCMAP_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(suite schemas recipes html links install process shells manual)
  add_test(NAME outside.${suite} COMMAND ${INCMAP_SYSTEM_PYTHON} -B -m unittest test_${suite}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/outside)
  set_tests_properties(outside.${suite} PROPERTIES LABELS outside
    ENVIRONMENT INCMAP=$<TARGET_FILE:incmap> TIMEOUT 300)
endforeach()

if(INCMAP_FUZZ)
  add_executable(incmap_fuzzer fuzz/Fuzzer.cpp fuzz/Targets.cpp)
  target_link_libraries(incmap_fuzzer PRIVATE incmap_config incmap_report)
  target_link_options(incmap_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
