#include "doxygen/model/NameLookup.h"

#include "doxygen/model/Inputs.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap {
namespace {

std::string_view folderWithSlash(std::string_view path) {
  return path.substr(0, path.find_last_of("/\\") + 1);
}

std::string_view withoutClimbing(std::string_view path) {
  while (path.starts_with("../"))
    path.remove_prefix(3);
  return path;
}

} // namespace

NameLookup::NameLookup(const IncludeLists& model, FileCache& files) : model_(model), files_(files) {
  for (const std::string& folder : model.settings.includePath)
    includePath_.push_back(&files.probe(folder));
  for (uint32_t file = 0; file < model.files.size(); ++file) {
    const InputFile& input = model.files[file];
    const std::string location = input.isExternal() ? ":" + input.displayPath : input.path;
    byBaseName_[keyOf(nameOf(input.isExternal() ? input.displayPath : input.path))].push_back(
        {file, std::string(folderWithSlash(location))});
  }
  if (model.settings.inputsUnknown)
    for (const std::string& source : listSources(files.root()))
      sourcesByBaseName_.emplace(keyOf(nameOf(source)), source);
}

std::string NameLookup::keyOf(std::string_view baseName) const {
  return model_.settings.naming.caseSensitive ? std::string(baseName) : lowerCase(baseName);
}

const PathEntry* NameLookup::locate(const PathEntry& folder, std::string_view spelling) const {
  if (const PathEntry& beside = files_.probe(folder, spelling); beside.file != nullptr)
    return &beside;
  if (model_.settings.searchesIncludes)
    for (const PathEntry* searched : includePath_)
      if (const PathEntry& found = files_.probe(*searched, spelling); found.file != nullptr)
        return &found;
  return nullptr;
}

std::vector<uint32_t> NameLookup::matches(std::string_view name) const {
  const std::string clean = withoutDots(replaceAll(name, "\\", "/"));
  std::string_view wanted = folderWithSlash(clean);
  const auto namesakes = byBaseName_.find(keyOf(nameOf(clean)));
  if (namesakes == byBaseName_.end())
    return {};
  const bool several = namesakes->second.size() > 1;
  const std::vector<std::string>& stripped = model_.settings.stripFromIncludePath;
  if (several)
    wanted = stripFolders(wanted, stripped);

  std::vector<uint32_t> found;
  for (const auto& [file, whole] : namesakes->second) {
    const std::string_view folder =
        several && !stripped.empty() ? stripFolders(whole, stripped) : whole;
    if (several && folder == wanted && model_.settings.version().atLeast(17, 0))
      return {file};
    if (folder.ends_with(wanted)) // As text: <ib/part.h> matches lib/part.h.
      found.push_back(file);
  }
  return found;
}

PredictedInclude NameLookup::link(const PathEntry& folder, std::string_view spelling) const {
  const PathEntry* located = locate(folder, spelling);
  const std::vector<uint32_t> found = matches(
      located != nullptr ? joinPath(located->folder->realPath, nameOf(spelling)) : spelling);
  PredictedInclude link{found.size() == 1 ? found.front() : noId, std::string(spelling)};
  const bool beside = located != nullptr && located == &files_.probe(folder, spelling);
  // Releases differ on whether a symlink on the way is resolved.
  if (located != nullptr &&
      (beside ? located->realPath != withoutDots(joinPath(folder.realPath, spelling))
              : !located->realPath.ends_with(withoutClimbing(withoutDots(spelling))))) {
    link.maybeElsewhere = true;
    link.alternatives = matches(located->realPath);
  }
  allowForUnknownSettings(link, located, beside);
  if (!model_.settings.version().atLeast(8, 19) && link.target == noId) {
    const PathEntry* opened = open(folder, spelling, false);
    link.maybeDropped |= opened != nullptr;
    link.alternatives = matches(nameOf(spelling));
    if (found.empty() && opened == nullptr)
      link.alternatives.clear();
    link.drawnOddly = !link.isCertain();
  }
  return link;
}

void NameLookup::allowForUnknownSettings(PredictedInclude& link, const PathEntry* located,
                                         bool beside) const {
  const std::string clean = withoutDots(link.spelling);
  const std::string_view tail = withoutClimbing(clean);
  if (model_.settings.includePathUnknown && !beside) {
    link.maybeElsewhere = true;
    if (link.target == noId)
      link.alternatives = matches(tail);
  }
  if (link.target != noId && model_.files[link.target].maybeInput)
    link.alternatives.push_back(link.target);
  if (!model_.settings.inputsUnknown || link.target != noId)
    return;
  // A file that the docs do not know may be no input, or an input that graphs leave out.
  link.maybeDropped = located != nullptr;
  for (auto [at, end] = sourcesByBaseName_.equal_range(keyOf(nameOf(tail))); at != end; ++at)
    link.maybeDropped |= lowerCase(at->second).ends_with(lowerCase(tail));
}

const PathEntry* NameLookup::openable(const PathEntry& folder, std::string_view spelling) const {
  const PathEntry& entry = files_.probe(folder, spelling);
  if (entry.file == nullptr ||
      matchesDoxygenPattern(model_.settings.excludePatterns, entry.realPath, model_.settings))
    return nullptr;
  return &entry;
}

const PathEntry* NameLookup::open(const PathEntry& folder, std::string_view spelling,
                                  bool angled) const {
  const DoxygenVersion version = model_.settings.version();
  if (version.atLeast(10, 0))
    if (const PathEntry* located = locate(folder, spelling))
      return openable(*located->folder, nameOf(spelling));
  if (const PathEntry* beside = angled ? nullptr : openable(folder, spelling))
    return beside;
  if (const PathEntry* here = openable(files_.probe(model_.settings.runFolder), spelling))
    return here;
  for (const PathEntry* searched : includePath_)
    if (const PathEntry* found = openable(*searched, spelling))
      return found;
  if (!version.atLeast(11, 0) && !model_.settings.includePathUnknown)
    return nullptr;
  const std::vector<uint32_t> found = matches(spelling);
  return found.size() == 1 ? openable(folder, model_.files[found.front()].path) : nullptr;
}

} // namespace incmap
