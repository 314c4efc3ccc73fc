add_library(incmap_project STATIC
  BaseBuild.cpp
  BranchDocs.cpp
  BuildEdits.cpp
  Discovery.cpp
  GitView.cpp
  NamedFiles.cpp
  OwnPlaces.cpp
  PastState.cpp
  ProjectSpec.cpp
  Root.cpp
  State.cpp)
target_link_libraries(incmap_project PUBLIC incmap_config incmap_change)
