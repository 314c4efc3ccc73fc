add_library(incmap_graph STATIC
  Condition.cpp
  Dispatchers.cpp
  GraphBuilder.cpp
  IncludeGraph.cpp
  Selection.cpp)
target_link_libraries(incmap_graph PUBLIC incmap_support)
