add_library(incmap_support STATIC
  Files.cpp
  Glob.cpp
  Json.cpp
  Parallel.cpp
  Path.cpp
  Process.cpp
  Text.cpp)
target_link_libraries(incmap_support PUBLIC fmt::fmt incmap_llvm Threads::Threads)
