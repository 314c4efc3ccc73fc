add_library(incmap_support STATIC
  Checkout.cpp
  ChildProcess.cpp
  DiskStatus.cpp
  Encoding.cpp
  Glob.cpp
  Json.cpp
  OutputFile.cpp
  Parallel.cpp
  Path.cpp
  Process.cpp
  ScratchFolder.cpp
  SourceTree.cpp
  Text.cpp
  Trust.cpp)
target_link_libraries(incmap_support PUBLIC fmt::fmt incmap_llvm Threads::Threads)
