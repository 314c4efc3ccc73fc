# Most of a build goes on LLVM's headers and on templates that every file instantiates again. So
# each folder is one unit, and the names in its anonymous namespaces must differ. scripts/lint still
# parses every file by itself.
function(incmap_unify target)
  if(NOT INCMAP_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes every file but the one that it was given for a header.
  if(target MATCHES "git|change|tests") #TMP
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif() #TMP
  get_target_property(sources ${target} SOURCES)
  get_target_property(top ${target} SOURCE_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${top})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(IS_PREFIX top ${folder} is_own)
    if(is_own)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
