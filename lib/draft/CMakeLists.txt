add_library(incmap_draft STATIC
  Draft.cpp
  Families.cpp
  Likeness.cpp
  Modules.cpp
  Outline.cpp
  Siblings.cpp
  Survey.cpp
  Vocabulary.cpp)
target_link_libraries(incmap_draft PUBLIC incmap_project)
