add_library(incmap_isolation STATIC
  Baseline.cpp
  Chains.cpp
  Cuts.cpp
  Cycles.cpp
  Diagrams.cpp
  FileCycles.cpp
  Isolation.cpp
  MapAudit.cpp
  NodeOrder.cpp
  Policy.cpp
  PossibleChains.cpp
  Reach.cpp
  RuleQueries.cpp
  Variants.cpp
  advice/IdleAllowances.cpp
  advice/IdleComponents.cpp
  advice/IdleRules.cpp
  advice/ThirdParty.cpp
  advice/Unlisted.cpp)
target_link_libraries(incmap_isolation PUBLIC incmap_diagram incmap_graph)
