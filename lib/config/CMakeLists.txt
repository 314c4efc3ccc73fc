add_library(incmap_config STATIC
  ComponentReader.cpp
  Config.cpp
  Discovery.cpp
  Draft.cpp
  Fields.cpp
  OwnPlaces.cpp
  PolicyReader.cpp
  Yaml.cpp
  draft/Families.cpp
  draft/Likeness.cpp
  draft/Modules.cpp
  draft/Outline.cpp
  draft/Siblings.cpp
  draft/Survey.cpp
  draft/Vocabulary.cpp)
target_link_libraries(incmap_config PUBLIC incmap_isolation incmap_doxygen incmap_scan)
