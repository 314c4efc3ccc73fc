add_library(incmap_scan STATIC
  Scan.cpp
  Uncompiled.cpp
  UnitSummary.cpp
  commands/CommandParser.cpp
  commands/CompileCommands.cpp
  commands/CompileDatabase.cpp
  commands/DriverQuery.cpp
  commands/FlagFilter.cpp
  commands/Toolchain.cpp
  preprocess/FastPreprocessor.cpp
  preprocess/FullPreprocessor.cpp
  preprocess/HeaderLookup.cpp
  preprocess/PreprocessorConfig.cpp
  preprocess/UnitCollector.cpp
  store/Merge.cpp
  store/SavedGraph.cpp
  store/ScanCache.cpp
  unseen/Copies.cpp
  unseen/LateGuard.cpp
  unseen/Namesakes.cpp
  unseen/SettledMacros.cpp
  unseen/WorstCase.cpp)
target_link_libraries(incmap_scan PUBLIC incmap_source PRIVATE incmap_clang)
