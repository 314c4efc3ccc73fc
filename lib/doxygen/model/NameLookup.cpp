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

NameLookup::NameLookup(const IncludeLists& lists, const Settings& settings, FileCache& files)
    : lists_(lists), settings_(settings), files_(files) {
  for (const std::string& folder : settings_.includePath)
    includePath_.push_back(&files.probe(folder));
  for (const DocFileId file : lists.files.ids()) {
    const InputFile& input = lists.files[file];
    const std::string location = input.isExternal() ? ":" + input.displayPath : input.path;
    byBaseName_[keyOf(nameOf(input.isExternal() ? input.displayPath : input.path))].push_back(
        {file, std::string(folderWithSlash(location))});
  }
  if (settings_.inputsUnknown)
    for (const std::string& source : files.tree().listSources(files.root()).files)
      sourcesByBaseName_.emplace(keyOf(nameOf(source)), source);
}

std::string NameLookup::keyOf(std::string_view baseName) const {
  return settings_.naming.caseSensitive ? std::string(baseName) : lowerCase(baseName);
}

const PathEntry* NameLookup::locate(const PathEntry& folder, std::string_view spelling) const {
  if (const PathEntry& beside = files_.probe(folder, spelling); beside.kind != PathKind::Absent)
    return &beside;
  if (settings_.searchesIncludes)
    for (const PathEntry* searched : includePath_)
      if (const PathEntry& found = files_.probe(*searched, spelling);
          found.kind != PathKind::Absent)
        return &found;
  return nullptr;
}

std::vector<DocFileId> NameLookup::matches(std::string_view name) const {
  const std::string clean = withoutDots(replaceAll(name, "\\", "/"));
  std::string_view wanted = folderWithSlash(clean);
  const auto namesakes = byBaseName_.find(keyOf(nameOf(clean)));
  if (namesakes == byBaseName_.end())
    return {};
  const bool several = namesakes->second.size() > 1;
  const std::vector<std::string>& stripped = settings_.stripFromIncludePath;
  if (several)
    wanted = stripFolders(wanted, stripped);

  std::vector<DocFileId> found;
  for (const auto& [file, whole] : namesakes->second) {
    const std::string_view folder =
        several && !stripped.empty() ? stripFolders(whole, stripped) : whole;
    if (several && folder == wanted && settings_.release().prefersExactFolder)
      return {file};
    if (folder.ends_with(wanted)) // As text: <ib/part.h> matches lib/part.h.
      found.push_back(file);
  }
  return found;
}

DocFileId NameLookup::holderOf(DocFileId input) const {
  const InputFile& file = lists_.files[input];
  if (settings_.stripFromIncludePath.empty() || file.hasCaseTwin)
    return input;
  const std::vector<DocFileId> found = matches(file.path);
  const auto last = std::ranges::max_element(
      found, {}, [&](DocFileId each) { return lowerCase(lists_.files[each].path); });
  return last != found.end() && !lists_.files[*last].isExternal() ? *last : input;
}

std::vector<std::string> NameLookup::placesFor(std::string_view folder,
                                               std::string_view spelling) const {
  std::vector<std::string> places{withoutDots(joinPath(folder, spelling))};
  for (const std::string& searched : settings_.includePath)
    places.push_back(withoutDots(joinPath(searched, spelling)));
  return places;
}

std::string NameLookup::placeOf(const PathEntry& located, std::string_view folder,
                                std::string_view spelling) const {
  for (std::string& place : placesFor(folder, spelling))
    if (place == located.realPath || &files_.probe(place) == &located)
      return std::move(place);
  return located.realPath;
}

Outcomes NameLookup::link(std::string_view includer, std::string_view spelling) const {
  const PathEntry& folder = files_.probe(parentOf(includer));
  const PathEntry* located = locate(folder, spelling);
  const bool beside = located != nullptr && located == &files_.probe(folder, spelling);
  std::string name(spelling); // As Doxygen has it, which does not resolve symlinks.
  if (located != nullptr)
    name = placeOf(*located, parentOf(includer), spelling);
  std::vector<DocFileId> found = matches(name);
  const bool crossesLink = located != nullptr && located->realPath != name;
  if (crossesLink && found.empty() && located->folder != nullptr)
    found = matches(joinPath(located->folder->realPath, nameOf(spelling)));
  const DocFileId target = found.size() == 1 ? found.front() : noId;
  const std::string clean = withoutDots(spelling);
  const std::string_view tail = withoutClimbing(clean);

  Outcomes outcomes(target);
  std::vector<DocFileId> others;
  if (crossesLink) { // Releases differ on which links they resolve.
    outcomes.correction = Outcomes::Correction::ToAnyFile;
    others = matches(located->realPath);
  }
  if (settings_.includePathUnknown && !beside) {
    outcomes.correction = Outcomes::Correction::ToAnyFile;
    if (target == noId)
      others = matches(tail);
  }
  const bool needsWindows = contains(spelling, "\\") && !settings_.release().takesBackslashForSlash;
  // STRIP_FROM_INC_PATH can make namesakes alike even to a name that was found on disk.
  const bool mayBeMistaken =
      settings_.inputsUnknown && found.size() == 1 && matches(nameOf(spelling)).size() > 1;
  if (lists_.isAmbiguous(target) || mayBeMistaken || (needsWindows && target != noId))
    others.push_back(target);
  // A file that the docs do not know may be no input, or an input that graphs leave out.
  if (settings_.inputsUnknown && target == noId && (located != nullptr || isOnDisk(tail)))
    outcomes.allow({Outcome::Kind::LeftOutOfGraphs});

  if (!settings_.release().listsEachFileAlone && target == noId) {
    // Such graphs draw an includer for one of the files that an ambiguous name may mean.
    const bool isOpened = open(folder, spelling, /*angled=*/false) != nullptr;
    others = isOpened || !found.empty() ? matches(nameOf(spelling)) : std::vector<DocFileId>();
    if (!others.empty())
      outcomes.correction = Outcomes::Correction::Never;
  }
  outcomes.allowTargets(others);
  return outcomes;
}

bool NameLookup::mayOpenOutsider(const PathEntry& folder, std::string_view spelling) const {
  return open(folder, spelling, /*angled=*/false) != nullptr ||
         (settings_.inputsUnknown && isOnDisk(withoutClimbing(withoutDots(spelling))));
}

bool NameLookup::isOnDisk(std::string_view tail) const {
  const auto [first, end] = sourcesByBaseName_.equal_range(keyOf(nameOf(tail)));
  return std::any_of(first, end, [&](const auto& source) {
    return lowerCase(source.second).ends_with(lowerCase(tail));
  });
}

const PathEntry* NameLookup::openable(const PathEntry& folder, std::string_view spelling) const {
  const PathEntry& entry = files_.probe(folder, spelling);
  if (entry.file == nullptr ||
      matchesDoxygenPattern(settings_.excludePatterns, entry.realPath, settings_))
    return nullptr;
  return &entry;
}

const PathEntry* NameLookup::open(const PathEntry& folder, std::string_view spelling,
                                  bool angled) const {
  if (settings_.release().opensTheLinkedFile)
    if (const PathEntry* located = locate(folder, spelling))
      return located->file != nullptr ? openable(*located->folder, nameOf(spelling)) : nullptr;
  if (const PathEntry* beside = angled ? nullptr : openable(folder, spelling))
    return beside;
  if (const PathEntry* here = openable(files_.probe(settings_.runFolder), spelling))
    return here;
  for (const PathEntry* searched : includePath_)
    if (const PathEntry* found = openable(*searched, spelling))
      return found;
  if (!settings_.release().opensUniqueInput && !settings_.includePathUnknown)
    return nullptr;
  const std::vector<DocFileId> found = matches(spelling);
  return found.size() == 1 ? openable(folder, lists_.files[found.front()].path) : nullptr;
}

} // namespace incmap
