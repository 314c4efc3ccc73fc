#include "harness/Model.h"

#include "doxygen/model/Inputs.h"
#include "doxygen/model/Preprocessor.h"
#include "doxygen/model/TagFiles.h"
#include "support/Path.h"

namespace incmap::test {

Settings settingsOf(const std::string& settings, const SourceTree& tree, DoxygenVersion version) {
  Settings result = settingsFrom(
      parseDoxyfile("INPUT = src\nRECURSIVE = YES\nEXTRACT_ALL = YES\n" + settings + "\n",
                    "Doxyfile", memoryRoot, memoryRoot, tree),
      tree);
  result.naming.release = Release(version);
  return result;
}

IncludeLists modelOf(const Files& files, const std::string& settings, DoxygenVersion version) {
  const SourceTree tree = treeOf(files);
  const Settings parsed = settingsOf(settings, tree, version);
  IncludeLists lists{parsed.release(), parsed.hidesUndocumented, {}};
  for (const std::string& path : listInputs(parsed, tree).files)
    lists.files.add(describeInput(path, parsed));
  namePages(lists, parsed.naming, [](const std::string&) { return false; });
  addTagFiles(lists, parsed, tree);
  FileCache cache(tree, memoryRoot);
  return preprocessInputs(std::move(lists), parsed, cache, {});
}

DocFileId idOf(const IncludeLists& lists, const std::string& path) {
  for (const DocFileId file : lists.files.ids())
    if (lists.files[file].path == joinPath(memoryRoot, path))
      return file;
  throw std::invalid_argument(path + " is no input");
}

Rows listOf(const IncludeLists& lists, const std::string& path) {
  Rows spellings;
  for (const ListEntry& entry : lists.files[idOf(lists, path)].includes)
    spellings.push_back(entry.spelling + (entry.outcomes.mayBeUnlisted() ? "?" : ""));
  return spellings;
}

} // namespace incmap::test
