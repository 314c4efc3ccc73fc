add_library(incmap_support STATIC
  Glob.cpp
  Json.cpp
  Parallel.cpp
  Path.cpp
  Text.cpp
  files/Checkout.cpp
  files/DiskStatus.cpp
  files/Encoding.cpp
  files/OutputFile.cpp
  files/ScratchFolder.cpp
  files/SourceTree.cpp
  files/Trust.cpp
  process/ChildProcess.cpp
  process/Process.cpp)
target_link_libraries(incmap_support PUBLIC fmt::fmt incmap_llvm Threads::Threads)
