add_library(incmap_freshness STATIC
  Divergences.cpp
  Freshness.cpp
  explain/Causes.cpp
  explain/Excerpts.cpp
  infer/FindDoxyfile.cpp
  infer/InferLimits.cpp
  judge/CompareGraphs.cpp
  judge/DocsContext.cpp
  judge/Drawers.cpp
  judge/GraphComparisons.cpp
  judge/MapOrder.cpp
  judge/MissingGraphs.cpp
  judge/PageComparisons.cpp
  narrow/Edits.cpp
  narrow/Narrow.cpp
  narrow/PublishedLists.cpp
  predict/InferredInputs.cpp
  predict/NumberedPages.cpp
  predict/Predict.cpp)
target_link_libraries(incmap_freshness PUBLIC incmap_doxygen)
