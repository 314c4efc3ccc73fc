add_library(incmap_support STATIC
  Encoding.cpp
  Glob.cpp
  Json.cpp
  OutputFile.cpp
  Parallel.cpp
  Path.cpp
  Process.cpp
  SourceTree.cpp
  Text.cpp)
target_link_libraries(incmap_support PUBLIC fmt::fmt incmap_llvm Threads::Threads)
