add_library(incmap_doxygen STATIC
  config/Doxyfile.cpp
  config/PageNames.cpp
  config/Release.cpp
  config/Settings.cpp
  model/CommentCommands.cpp
  model/DrawGraph.cpp
  model/Expressions.cpp
  model/Inputs.cpp
  model/MacroHistory.cpp
  model/NameLookup.cpp
  model/Preprocessor.cpp
  output/Diff.cpp
  output/DotReader.cpp
  output/FileIndex.cpp
  output/FilePage.cpp
  output/GraphFile.cpp
  output/HtmlFolder.cpp
  output/MapReader.cpp
  output/PatchReader.cpp
  output/PublishedGraph.cpp
  output/SvgGroups.cpp
  output/SvgReader.cpp
  output/ToIncludeGraph.cpp)
target_link_libraries(incmap_doxygen PUBLIC incmap_source PRIVATE pugixml::pugixml)
