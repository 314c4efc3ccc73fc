add_library(incmap_commands STATIC
  CommandParser.cpp
  CompileCommands.cpp
  CompileDatabase.cpp
  Environment.cpp
  Launchers.cpp
  Remap.cpp
  ResponseFiles.cpp
  Shell.cpp
  compiler/Apple.cpp
  compiler/Compiler.cpp
  compiler/DriverQuery.cpp
  compiler/QueryFlags.cpp
  compiler/SpecsFile.cpp
  compiler/Toolchain.cpp
  flags/DroppedFlags.cpp
  flags/FlagFilter.cpp
  flags/FlagRules.cpp
  flags/FrontDrivers.cpp)
target_link_libraries(incmap_commands PUBLIC incmap_source PRIVATE incmap_clang)
