add_library(incmap_report STATIC
  Acceptance.cpp
  ChangeSummary.cpp
  Console.cpp
  Findings.cpp
  JsonParts.cpp
  Matrix.cpp
  Report.cpp
  Repository.cpp
  Unchecked.cpp
  Untracked.cpp
  commands/CutOutput.cpp
  commands/DiffOutput.cpp
  commands/GraphOutput.cpp
  commands/ShowOutput.cpp
  commands/WhyOutput.cpp
  formats/GithubWriter.cpp
  formats/GitlabWriter.cpp
  formats/HtmlFigure.cpp
  formats/HtmlWriter.cpp
  formats/JsonWriter.cpp
  formats/JunitWriter.cpp
  formats/MarkdownWriter.cpp
  formats/SarifWriter.cpp
  formats/TextMatrix.cpp
  formats/TextViolations.cpp
  formats/TextWriter.cpp
  formats/Writers.cpp)
target_link_libraries(incmap_report PUBLIC incmap_change incmap_cut PRIVATE pugixml::pugixml)

file(READ assets/report.css REPORT_STYLE)
file(READ assets/report.js REPORT_SCRIPT)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS assets/report.css assets/report.js)
configure_file(assets/Assets.cpp.in Assets.cpp @ONLY)
target_sources(incmap_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Assets.cpp)
