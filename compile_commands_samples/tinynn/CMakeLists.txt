cmake_minimum_required(VERSION 3.16)
project(tinynn CXX)
option(TINYNN_GPU "Build the GPU backend" OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_executable(tinynn src/core/Main.cpp src/backends/reference/ReferenceBackend.cpp
  src/backends/simd/SimdBackend.cpp)
target_include_directories(tinynn PRIVATE include src/backends)
if(TINYNN_GPU)
  target_sources(tinynn PRIVATE src/backends/gpu/GpuBackend.cpp)
  target_compile_definitions(tinynn PRIVATE TINYNN_GPU)
endif()
