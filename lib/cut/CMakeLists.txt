add_library(incmap_cut STATIC
  Differences.cpp
  JudgeCuts.cpp
  Objections.cpp
  Readers.cpp
  Reliances.cpp
  Speller.cpp
  Trials.cpp
  parse/Initialisers.cpp
  parse/Meaning.cpp
  parse/Names.cpp
  parse/ParseSetup.cpp
  parse/ParseUnit.cpp
  parse/Preprocessing.cpp
  parse/Recording.cpp
  parse/Shelter.cpp
  parse/Symbols.cpp
  parse/UnitMeaning.cpp
  patch/EditFile.cpp
  patch/LineKinds.cpp
  patch/UnifiedDiff.cpp)
target_link_libraries(incmap_cut PUBLIC incmap_isolation incmap_scan PRIVATE incmap_clang)
