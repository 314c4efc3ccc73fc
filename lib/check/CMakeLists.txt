add_library(incmap_check STATIC
  Acceptance.cpp
  Audit.cpp
  Base.cpp
  BaselineMigration.cpp
  BaselineUpdate.cpp
  Blame.cpp
  BuildDoubt.cpp
  Chart.cpp
  Check.cpp
  Cuts.cpp
  Examine.cpp
  Loosenings.cpp
  Report.cpp
  Rules.cpp
  Sight.cpp
  Suspicions.cpp
  Weighing.cpp
  Why.cpp)
target_link_libraries(incmap_check PUBLIC incmap_project incmap_cost incmap_cut)
