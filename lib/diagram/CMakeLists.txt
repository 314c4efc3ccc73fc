add_library(incmap_diagram STATIC
  Diagram.cpp
  Dot.cpp
  Embedded.cpp
  Mermaid.cpp)
# Debian's Graphviz comes without a CMake package.
find_path(INCMAP_CGRAPH_INCLUDE_DIR graphviz/cgraph.h REQUIRED)
find_library(INCMAP_CGRAPH_LIBRARY cgraph REQUIRED)
target_include_directories(incmap_diagram SYSTEM PRIVATE ${INCMAP_CGRAPH_INCLUDE_DIR}
  ${INCMAP_CGRAPH_INCLUDE_DIR}/graphviz)
target_link_libraries(incmap_diagram PUBLIC incmap_support PRIVATE ${INCMAP_CGRAPH_LIBRARY})
