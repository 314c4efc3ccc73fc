add_library(incmap_source STATIC
  ClangInvocation.cpp
  Concealer.cpp
  ConditionCache.cpp
  ConditionEvaluator.cpp
  Directives.cpp
  ExpansionGuard.cpp
  FileCache.cpp
  FolderIndex.cpp
  IncludeConditions.cpp
  StringPool.cpp
  Tokens.cpp)
target_link_libraries(incmap_source PUBLIC incmap_graph PRIVATE incmap_clang)
