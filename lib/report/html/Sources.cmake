target_sources(incmap_report PRIVATE
  html/Cards.cpp
  html/ChangePart.cpp
  html/ExplorerData.cpp
  html/HtmlWriter.cpp
  html/Markup.cpp
  html/Scope.cpp)

set(assets ${CMAKE_CURRENT_SOURCE_DIR}/html/assets)
file(READ ${assets}/report.css REPORT_STYLE)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets}/report.css)
foreach(name elements data picture layers findings change graphs matrix components cost files navigation)
  file(READ ${assets}/${name}.js script)
  string(APPEND REPORT_SCRIPT "${script}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets}/${name}.js)
endforeach()
configure_file(${assets}/Assets.cpp.in Assets.cpp @ONLY)
target_sources(incmap_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Assets.cpp)
