add_library(incmap_draft STATIC
  Draft.cpp
  DraftedPolicy.cpp
  Families.cpp
  Likeness.cpp
  Modules.cpp
  Siblings.cpp
  Survey.cpp
  Vocabulary.cpp)
target_link_libraries(incmap_draft PUBLIC incmap_project)
