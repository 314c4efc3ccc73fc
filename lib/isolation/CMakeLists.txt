add_library(incmap_isolation STATIC
  Baseline.cpp
  Chains.cpp
  Cuts.cpp
  Cycles.cpp
  IdleAllowances.cpp
  IdleComponents.cpp
  IdleRules.cpp
  Isolation.cpp
  MapAudit.cpp
  Policy.cpp
  PossibleChains.cpp
  Reach.cpp
  RuleQueries.cpp
  ThirdParty.cpp
  Unlisted.cpp
  Variants.cpp)
target_link_libraries(incmap_isolation PUBLIC incmap_graph)
