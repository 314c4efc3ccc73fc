add_library(incmap_report STATIC
  ChangeSummary.cpp
  Console.cpp
  Findings.cpp
  JsonParts.cpp
  Matrix.cpp
  Repository.cpp
  SourceLines.cpp
  Summary.cpp
  Unchecked.cpp
  commands/CostOutput.cpp
  commands/CutOutput.cpp
  commands/DiffOutput.cpp
  commands/GraphOutput.cpp
  commands/ShowOutput.cpp
  commands/WhyOutput.cpp
  formats/GithubWriter.cpp
  formats/GitlabWriter.cpp
  formats/JsonWriter.cpp
  formats/JunitWriter.cpp
  formats/MarkdownWriter.cpp
  formats/SarifWriter.cpp
  formats/TextMatrix.cpp
  formats/TextViolations.cpp
  formats/TextWriter.cpp
  formats/Writers.cpp)
target_link_libraries(incmap_report PUBLIC incmap_check PRIVATE pugixml::pugixml)
include(html/Sources.cmake)
