add_library(incmap_draft STATIC
  Draft.cpp
  DraftedPolicy.cpp
  Families.cpp
  FoundDiagrams.cpp
  Likeness.cpp
  Modules.cpp
  PublicHeaders.cpp
  Siblings.cpp
  Surroundings.cpp
  Survey.cpp
  Vocabulary.cpp)
target_link_libraries(incmap_draft PUBLIC incmap_project)
