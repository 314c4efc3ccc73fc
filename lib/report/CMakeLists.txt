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
  formats/Writers.cpp
  html/Cards.cpp
  html/ExplorerData.cpp
  html/HtmlWriter.cpp
  html/Markup.cpp
  html/Scope.cpp)
target_link_libraries(incmap_report PUBLIC incmap_check PRIVATE pugixml::pugixml)

set(assets ${CMAKE_CURRENT_SOURCE_DIR}/html/assets)
file(READ ${assets}/report.css REPORT_STYLE)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets}/report.css)
foreach(name elements data picture findings graphs components files navigation)
  file(READ ${assets}/${name}.js script)
  string(APPEND REPORT_SCRIPT "${script}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets}/${name}.js)
endforeach()
configure_file(${assets}/Assets.cpp.in Assets.cpp @ONLY)
target_sources(incmap_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Assets.cpp)
