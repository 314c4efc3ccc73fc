# One target for each folder, linked only to what it may use. .incmap.yaml holds the includes to
# the same order.
function(incmap_library name)
  cmake_parse_arguments(LINK "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(incmap_${name} STATIC ${sources})
  target_include_directories(incmap_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(incmap_${name} PUBLIC ${LINK_PUBLIC} PRIVATE ${LINK_PRIVATE})
endfunction()

incmap_library(graph)
incmap_library(support PUBLIC fmt::fmt incmap_llvm Threads::Threads)
incmap_library(scan PUBLIC incmap_graph incmap_support PRIVATE incmap_clang)
incmap_library(doxygen PUBLIC incmap_scan PRIVATE pugixml::pugixml)
incmap_library(freshness PUBLIC incmap_doxygen)
incmap_library(isolation PUBLIC incmap_graph incmap_support)
incmap_library(config PUBLIC incmap_isolation incmap_doxygen)
incmap_library(report PUBLIC incmap_freshness incmap_isolation PRIVATE pugixml::pugixml)

file(READ report/assets/report.css REPORT_STYLE)
file(READ report/assets/report.js REPORT_SCRIPT)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  report/assets/report.css report/assets/report.js)
configure_file(report/assets/Assets.cpp.in Assets.cpp @ONLY)
target_sources(incmap_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Assets.cpp)
