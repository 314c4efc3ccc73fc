add_library(incmap_source STATIC
  Blocks.cpp
  ClangInvocation.cpp
  Concealer.cpp
  ConditionCache.cpp
  ConditionEvaluator.cpp
  Directives.cpp
  Expansion.cpp
  ExpansionGuard.cpp
  FileCache.cpp
  FolderIndex.cpp
  HeaderGuard.cpp
  IncludeConditions.cpp
  StringPool.cpp
  Tokens.cpp)
target_link_libraries(incmap_source PUBLIC incmap_graph PRIVATE incmap_clang)
