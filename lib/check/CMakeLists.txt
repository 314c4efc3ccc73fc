add_library(incmap_check STATIC
  Audit.cpp
  Base.cpp
  Blame.cpp
  BuildDoubt.cpp
  Chart.cpp
  Check.cpp
  Cuts.cpp
  Examine.cpp
  Loosenings.cpp
  Report.cpp
  Rules.cpp
  Suspicions.cpp
  Weighing.cpp
  Why.cpp
  baseline/Acceptance.cpp
  baseline/BaselineMigration.cpp
  baseline/BaselineUpdate.cpp
  baseline/Sight.cpp)
target_link_libraries(incmap_check PUBLIC incmap_project incmap_cost incmap_cut)
