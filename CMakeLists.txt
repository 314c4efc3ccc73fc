cmake_minimum_required(VERSION 3.25)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
project(incmap VERSION 0.1.0 LANGUAGES C CXX # LLVM's package runs checks in C.
  DESCRIPTION "Checks Doxygen include graphs and component isolation against real includes")

option(INCMAP_TESTS "Build the tests" ON)
option(INCMAP_WERROR "Treat warnings as errors" OFF)
option(INCMAP_UNITY "Compile each folder as one unit, which is several times faster" ON)
option(INCMAP_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
set(INCMAP_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/ClangLibraries.cmake)
include(cmake/Unity.cmake)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

# Debian's Z3 comes without a CMake package.
find_path(INCMAP_Z3_INCLUDE_DIR z3++.h PATH_SUFFIXES z3 REQUIRED)
find_library(INCMAP_Z3_LIBRARY z3 REQUIRED)
add_library(incmap_z3 INTERFACE)
target_include_directories(incmap_z3 SYSTEM INTERFACE ${INCMAP_Z3_INCLUDE_DIR})
target_link_libraries(incmap_z3 INTERFACE ${INCMAP_Z3_LIBRARY})

add_compile_options(-Wall -Wextra -Wshadow -Wconversion $<$<BOOL:${INCMAP_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 raises these on correct uses of std::string and within LLVM's headers.
  add_compile_options(-Wno-restrict -Wno-nonnull -Wno-maybe-uninitialized)
else()
  # Clang 19 raises this within libstdc++ 12's own std::stable_sort. GCC builds do report the
  # parts of LLVM that are about to go.
  add_compile_options(-Wno-deprecated-declarations)
endif()
add_link_options($<$<PLATFORM_ID:Linux>:LINKER:--build-id>) # The cache knows the program by it.
if(INCMAP_SANITIZE)
  add_compile_options(-fsanitize=${INCMAP_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${INCMAP_SANITIZE})
endif()
if(INCMAP_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(lib)
add_subdirectory(tool)
include(cmake/Install.cmake)
if(INCMAP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
