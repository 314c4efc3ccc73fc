#include "doxygen/model/NameLookup.h"

#include "doxygen/model/Inputs.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace incmap::inline doxygen {
namespace {

std::string_view folderWithSlash(std::string_view path) {
  return path.substr(0, path.find_last_of("/\\") + 1);
}

} // namespace

std::string_view withoutClimbing(std::string_view path) {
  while (path.starts_with("../"))
    path.remove_prefix(3);
  return path;
}

NameLookup::NameLookup(const IncludeLists& lists, const Settings& settings, FileCache& files)
    : lists_(lists), settings_(settings), files_(files) {
  for (const std::string& folder : settings_.includePath)
    includePath_.push_back(&files.probe(folder));
  std::unordered_map<std::string, EndingIndex<DocFileId>::Entries> folders;
  for (const DocFileId file : lists.files.ids()) {
    const InputFile& input = lists.files[file];
    const std::string& path = input.isExternal() ? input.displayPath : input.path;
    folders[settings.naming.namesakeKeyOf(path)].emplace_back(
        fmt::format("{}{}", input.isExternal() ? ":" : "", folderWithSlash(path)), file);
  }
  for (auto& [name, entries] : folders) {
    const bool areSeveral = entries.size() > 1;
    for (auto& [folder, file] : entries)
      if (areSeveral)
        folder = std::string(stripFolders(folder, settings.stripFromIncludePath));
    byBaseName_[name] = {areSeveral, EndingIndex<DocFileId>(std::move(entries))};
  }
  if (!settings_.inputsUnknown)
    return;
  EndingIndex<std::string>::Entries sources;
  for (const std::string& source : files.sources().files)
    sources.emplace_back(lowerCase(source), settings.naming.namesakeKeyOf(source));
  sources_ = EndingIndex<std::string>(std::move(sources));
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

std::pair<ptrdiff_t, std::string> NameLookup::rankOf(DocFileId file) const {
  const std::string& path = lists_.files[file].path;
  if (settings_.release().sortsNamesakes)
    return {0, lowerCase(path)};
  const auto input = std::ranges::find_if(
      settings_.input, [&](const std::string& each) { return isUnder(path, each); });
  return {path.empty() ? -1 : input - settings_.input.begin(), lowerCase(path)};
}

std::span<const DocFileId> NameLookup::matches(std::string_view name) const {
  const std::string clean = withoutDots(replaceAll(name, "\\", "/"));
  std::string_view wanted = folderWithSlash(clean);
  const auto namesakes = byBaseName_.find(settings_.naming.namesakeKeyOf(clean));
  if (namesakes == byBaseName_.end())
    return {};
  const auto& [areSeveral, byFolder] = namesakes->second;
  if (areSeveral)
    wanted = stripFolders(wanted, settings_.stripFromIncludePath);
  if (areSeveral && settings_.release().prefersExactFolder)
    if (const std::span<const DocFileId> exact = byFolder.equalTo(wanted); !exact.empty())
      return {std::ranges::min_element(exact, {}, [&](DocFileId each) { return rankOf(each); }), 1};
  return byFolder.endingWith(wanted);
}

DocFileId NameLookup::holderOf(DocFileId input) const {
  const InputFile& file = lists_.files[input];
  if (settings_.stripFromIncludePath.empty())
    return input;
  const std::span<const DocFileId> found = matches(file.path);
  const auto last =
      std::ranges::max_element(found, {}, [&](DocFileId each) { return rankOf(each); });
  if (last == found.end() || lists_.files[*last].isExternal())
    return input;
  return file.hasCaseTwin && lists_.hasCaseTwin(*last) ? input : *last;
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
  return link(includer, files_.probe(parentOf(includer)), spelling);
}

Outcomes NameLookup::link(std::string_view includer, const PathEntry& folder,
                          std::string_view spelling) const {
  const PathEntry* located = locate(folder, spelling);
  const bool beside = located != nullptr && located == &files_.probe(folder, spelling);
  std::string name(spelling); // As Doxygen has it, which does not resolve symlinks.
  if (located != nullptr)
    name = placeOf(*located, parentOf(includer), spelling);
  std::span<const DocFileId> found = matches(name);
  const bool crossesLink = located != nullptr && located->realPath != name;
  if (crossesLink && found.empty() && located->folder != nullptr)
    found = matches(joinPath(located->folder->realPath, nameOf(spelling)));
  const DocFileId target = found.size() == 1 ? found.front() : noId;
  const std::string clean = withoutDots(spelling);
  const std::string_view tail = withoutClimbing(clean);

  Outcomes outcomes(target);
  std::span<const DocFileId> others;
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
    outcomes.allowTargets({&target, 1});
  // A file that the docs do not know may be no input, or an input that graphs leave out.
  if (settings_.inputsUnknown && !settings_.docsShowEveryInput && target == noId &&
      (located != nullptr || isOnDisk(tail)))
    outcomes.allow({Outcome::Kind::LeftOutOfGraphs});

  if (!settings_.release().listsEachFileAlone && target == noId) {
    // Such graphs draw an includer for one of the files that an ambiguous name may mean.
    const bool isOpened = open(folder, spelling, /*angled=*/false) != nullptr;
    others = isOpened || !found.empty() ? matches(nameOf(spelling)) : std::span<const DocFileId>();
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
  return llvm::is_contained(sources_.endingWith(lowerCase(tail)),
                            settings_.naming.namesakeKeyOf(tail));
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
  const std::span<const DocFileId> found = matches(spelling);
  return found.size() == 1 ? openable(folder, lists_.files[found.front()].path) : nullptr;
}

} // namespace incmap::inline doxygen
