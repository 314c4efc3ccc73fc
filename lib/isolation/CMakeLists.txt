add_library(incmap_isolation STATIC
  Baseline.cpp
  Chains.cpp
  Cuts.cpp
  Isolation.cpp
  MapAudit.cpp
  Policy.cpp
  Reach.cpp
  RuleQueries.cpp)
target_link_libraries(incmap_isolation PUBLIC incmap_graph)
