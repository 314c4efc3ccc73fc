# What find_package(incmap) gives: the program, as the target incmap::incmap, and incmap_add_check().
cmake_policy(VERSION 3.14...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/incmapTargets.cmake")

# Since CMake 3.20, a target notes when it is made whether its commands are exported.
function(_incmap_export_commands folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL "INTERFACE_LIBRARY")
      set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _incmap_export_commands("${child}")
  endforeach()
endfunction()

# incmap_add_check([NAME name] [ROOT folder] [ARGS option...])
#
# Adds a test that runs `incmap check` in ROOT, on this build's compile commands.
function(incmap_add_check)
  cmake_parse_arguments(PARSE_ARGV 0 check "" "NAME;ROOT" "ARGS")
  if(DEFINED check_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "incmap_add_check does not take ${check_UNPARSED_ARGUMENTS}. "
                        "Put the options of incmap check after ARGS.")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Make|Ninja")
    message(FATAL_ERROR "incmap_add_check needs compile_commands.json, which the generator "
                        "${CMAKE_GENERATOR} does not write. Use Ninja or Makefiles.")
  endif()
  if(NOT DEFINED check_NAME)
    set(check_NAME incmap)
  endif()
  if(NOT DEFINED check_ROOT)
    set(check_ROOT "${PROJECT_SOURCE_DIR}")
  endif()
  get_filename_component(root "${check_ROOT}" ABSOLUTE)

  set(CMAKE_EXPORT_COMPILE_COMMANDS ON CACHE BOOL "Write compile_commands.json, for incmap" FORCE)
  _incmap_export_commands("${CMAKE_SOURCE_DIR}")
  if(NOT CMAKE_VERSION VERSION_LESS 3.19) # For the targets that are still to come.
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _incmap_export_commands "${CMAKE_SOURCE_DIR}")
  endif()

  # As enable_testing(), whose effect would end with this function. Else CTest would pass without a test.
  set(CMAKE_TESTING_ENABLED 1 PARENT_SCOPE)
  add_test(NAME "${check_NAME}" WORKING_DIRECTORY "${root}"
    COMMAND incmap::incmap check --root "${root}" -p "${CMAKE_BINARY_DIR}" ${check_ARGS})
endfunction()
