add_library(incmap_cost STATIC
  Costs.cpp
  Dominators.cpp
  Gains.cpp)
target_link_libraries(incmap_cost PUBLIC incmap_graph)
