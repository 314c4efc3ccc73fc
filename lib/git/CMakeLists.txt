add_library(incmap_git STATIC
  GitCommand.cpp
  GitOverlay.cpp
  GitRepository.cpp
  History.cpp
  RevisionView.cpp)
target_link_libraries(incmap_git PUBLIC incmap_support)
