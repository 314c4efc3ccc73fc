# All but main() is a library, so that tests can run whole commands.
add_library(incmap_tool STATIC
  CommandLine.cpp
  Completion.cpp
  Invocation.cpp
  Manual.cpp
  Outputs.cpp
  Run.cpp
  commands/Audit.cpp
  commands/Baseline.cpp
  commands/Check.cpp
  commands/Cost.cpp
  commands/Cut.cpp
  commands/Diff.cpp
  commands/Graph.cpp
  commands/Init.cpp
  commands/Refresh.cpp
  commands/Scan.cpp
  commands/Show.cpp
  commands/Why.cpp)
target_include_directories(incmap_tool PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(incmap_tool PRIVATE INCMAP_VERSION="${PROJECT_VERSION}")
target_link_libraries(incmap_tool PUBLIC incmap_draft incmap_report PRIVATE CLI11::CLI11)
incmap_unify(incmap_tool)

add_executable(incmap Main.cpp)
target_link_libraries(incmap PRIVATE incmap_tool)
