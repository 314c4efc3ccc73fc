# Defines incmap_llvm (LLVM's support library) and incmap_clang, for one major version of LLVM.
set(INCMAP_LLVM_VERSION 19 CACHE STRING "Major version of LLVM and Clang: 16, 19 or 22")
option(INCMAP_STATIC_LLVM "Link LLVM and Clang statically, keeping only what is used" OFF)

# What an earlier run found would otherwise outlast a change of version.
if(DEFINED INCMAP_LLVM_SOUGHT AND NOT INCMAP_LLVM_SOUGHT STREQUAL INCMAP_LLVM_VERSION)
  unset(INCMAP_LLVM_PREFIX CACHE)
  unset(INCMAP_CLANG_LIBRARY CACHE)
  unset(LLVM_DIR CACHE)
endif()
set(INCMAP_LLVM_SOUGHT ${INCMAP_LLVM_VERSION} CACHE INTERNAL "")

# An unversioned search can pick up the broken package of an older Clang.
find_path(INCMAP_LLVM_PREFIX lib/cmake/clang/ClangConfig.cmake
  HINTS ${LLVM_DIR}/../../.. /usr/lib/llvm-${INCMAP_LLVM_VERSION} /usr/lib64/llvm${INCMAP_LLVM_VERSION}
  DOC "Folder that holds LLVM's lib/ and include/")
if(NOT INCMAP_LLVM_PREFIX)
  message(FATAL_ERROR "Clang ${INCMAP_LLVM_VERSION} was not found. Run scripts/setup, or set "
                      "INCMAP_LLVM_PREFIX to the folder that holds lib/cmake/clang.")
endif()
find_package(LLVM REQUIRED CONFIG PATHS ${INCMAP_LLVM_PREFIX}/lib/cmake/llvm NO_DEFAULT_PATH)
if(NOT LLVM_VERSION_MAJOR EQUAL INCMAP_LLVM_VERSION)
  message(FATAL_ERROR "${INCMAP_LLVM_PREFIX} holds LLVM ${LLVM_PACKAGE_VERSION}, not ${INCMAP_LLVM_VERSION}. "
                      "Set INCMAP_LLVM_VERSION or INCMAP_LLVM_PREFIX so that they agree.")
endif()
message(STATUS "Using LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_LIBRARY_DIR}")

add_library(incmap_llvm INTERFACE)
add_library(incmap_clang INTERFACE)
target_include_directories(incmap_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(incmap_clang INTERFACE incmap_llvm)
if(INCMAP_STATIC_LLVM)
  # Clang's own CMake targets would bring in the shared LLVM. The linker takes only what it needs.
  file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
  list(JOIN archives , archives)
  target_link_libraries(incmap_llvm INTERFACE "$<LINK_GROUP:RESCAN,${archives}>"
    -l:libz.a -l:libzstd.a rt ${CMAKE_DL_LIBS})
  target_link_options(incmap_llvm INTERFACE LINKER:--gc-sections)
else()
  find_library(INCMAP_CLANG_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)
  target_link_libraries(incmap_llvm INTERFACE LLVM)
  target_link_libraries(incmap_clang INTERFACE ${INCMAP_CLANG_LIBRARY})
endif()
target_compile_definitions(incmap_clang INTERFACE
  INCMAP_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
