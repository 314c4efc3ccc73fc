# All but main() is a library, so that tests can run whole commands.
add_library(incmap_tool STATIC
  Audit.cpp
  Base.cpp
  Baseline.cpp
  Blame.cpp
  BranchDocs.cpp
  Callouts.cpp
  Check.cpp
  CommandLine.cpp
  Completion.cpp
  Cut.cpp
  Diff.cpp
  Gate.cpp
  GitView.cpp
  Graph.cpp
  Init.cpp
  Invocation.cpp
  Manual.cpp
  Outputs.cpp
  PastProject.cpp
  Refresh.cpp
  Rules.cpp
  Run.cpp
  Scan.cpp
  Show.cpp
  Sight.cpp
  Suspicions.cpp
  Why.cpp
  Workspace.cpp)
target_include_directories(incmap_tool PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(incmap_tool PRIVATE INCMAP_VERSION="${PROJECT_VERSION}")
target_link_libraries(incmap_tool PUBLIC incmap_config incmap_report PRIVATE CLI11::CLI11)
incmap_unify(incmap_tool)

add_executable(incmap Main.cpp)
target_link_libraries(incmap PRIVATE incmap_tool)
