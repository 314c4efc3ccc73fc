add_library(incmap_change STATIC
  Blame.cpp
  CommitEdits.cpp
  CompareCauses.cpp
  CompareViolations.cpp
  Extent.cpp
  GraphDiff.cpp
  Renames.cpp
  ReviewRules.cpp
  SourceEdits.cpp
  Trails.cpp
  Weakening.cpp)
target_link_libraries(incmap_change PUBLIC incmap_freshness incmap_git incmap_isolation incmap_latent)
