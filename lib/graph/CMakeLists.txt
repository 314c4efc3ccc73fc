add_library(incmap_graph STATIC
  BatchWalker.cpp
  Condition.cpp
  Dispatchers.cpp
  GraphBuilder.cpp
  IncludeGraph.cpp
  Search.cpp
  Selection.cpp
  Spelling.cpp
  Tables.cpp)
target_link_libraries(incmap_graph PUBLIC incmap_support)
